//! Invents `gamedata/`. What does not grow with a mod comes from the example mod.

use super::{Writer, names, units};

pub(super) const CLASSES: u32 = 15;
pub(super) const LANGUAGES: [&str; 4] = ["French", "German", "Italian", "Spanish"];

macro_rules! example {
    ($file:literal) => {
        ($file, include_str!(concat!("../../../../examples/mod-v1/", $file)))
    };
}

pub(super) fn write(out: &mut Writer) {
    for (path, text) in [
        example!("gamedata/allsound.tdf"),
        example!("gamedata/category.tdf"),
        example!("gamedata/help.tdf"),
        example!("gamedata/version.tdf"),
        example!("gamedata/weather.tdf"),
    ] {
        out.line(text);
        out.save(path);
    }
    sides(out);
    classes(out);
    sounds(out);
    translations(out);
    lines_of_sight(out);

    let (path, meteor) = example!("gamedata/meteor.tdf");
    out.line(meteor.replace("HAILSTONE", &names::weapon(0)));
    out.save(path);
}

fn sides(out: &mut Writer) {
    let (path, text) = example!("gamedata/sidedata.tdf");
    let (sides, _) = text.split_once("\n[CANBUILD]").expect("the example mod has menus");
    out.line(sides.replace("EMBCHIEF", &names::unit(0)).replace("TIDCHIEF", &names::unit(1)));
    out.section("CANBUILD", units::canbuild);
    out.save(path);
}

fn classes(out: &mut Writer) {
    for number in 0..CLASSES {
        out.section(format_args!("CLASS{number}"), |out| {
            out.key("Name", names::class(number));
            out.ints("FootprintX FootprintZ", 2..=5);
            out.ints("MaxWaterDepth MaxSlope", 10..=100);
        });
    }
    out.save("gamedata/moveinfo.tdf");
}

fn sounds(out: &mut Writer) {
    for number in 0..out.spec.sound_categories() {
        out.section(names::sound_category(number), |out| {
            out.assets("select1 ok1 arrived1 cant1 underattack canceldestruct", 200);
            out.assets("count5 count4 count3 count2 count1 count0", 6);
            if out.chance(20) {
                out.assets("select2 build repair", 200);
                out.prose("cant1text", 24);
            }
            if out.fault(25) {
                out.assets("ok3", 200);
            }
        });
    }
    out.save("gamedata/sound.tdf");
}

fn translations(out: &mut Writer) {
    for number in 0..out.spec.scaled(900) {
        let length = out.rng.usize(8..=52);
        let english = format!("{} {}", names::word(number), out.phrase(length));
        out.section(english, |out| {
            LANGUAGES.iter().for_each(|language| out.prose(language, length));
        });
    }
    out.save("gamedata/translate.tdf");
}

fn lines_of_sight(out: &mut Writer) {
    const TABLES: u32 = 12;
    out.section("TABLEINFO", |out| out.key("numtables", TABLES));
    for radius in 1..=TABLES {
        out.section(format_args!("TABLE{radius}"), |out| {
            out.key("numlines", radius + 1);
            for line in 0..=radius {
                let cells = (1..=radius).map(|y| format!(", {}, {y}", y * line / radius));
                let cells: String = cells.collect();
                out.key(format_args!("line{}", line + 1), format_args!("{radius}{cells}"));
            }
        });
    }
    out.save("gamedata/los.tdf");
}
