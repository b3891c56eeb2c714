//! Invents `features/`: a wreck for each unit, and scenery in a folder for each world.

use super::{Writer, names};

const PER_FILE: u32 = 9;
const WORLDS: u32 = 16;

pub(super) fn write(out: &mut Writer) {
    let (wrecks, scenery) = (out.spec.units, out.spec.scaled(1367));
    for (file, first) in (0..).zip((0..wrecks).step_by(PER_FILE as usize)) {
        for number in (first..wrecks).take(PER_FILE as usize) {
            out.section(names::wreck(number), |out| wreck(out, number, scenery));
        }
        out.save(format_args!("features/corpses/{}.tdf", names::word(file)));
    }
    for (file, first) in (0..).zip((0..scenery).step_by(PER_FILE as usize)) {
        for number in (first..scenery).take(PER_FILE as usize) {
            out.section(names::scenery(number), |out| sprite(out, number, scenery));
        }
        out.save(format_args!("features/{}/{}.tdf", names::word(file % WORLDS), names::word(file)));
    }
}

fn wreck(out: &mut Writer, number: u32, scenery: u32) {
    common(out);
    out.key("object", names::wreck(number));
    out.ints("metal", 20..=3000);
    reclaimable(out, scenery);
}

fn sprite(out: &mut Writer, number: u32, scenery: u32) {
    common(out);
    let name = names::scenery(number);
    out.assets("filename", 90);
    out.key("seqname", &name);
    out.ints("animating animtrans shadtrans", 0..=1);
    if out.chance(70) {
        out.key("seqnameshad", format_args!("{name}shad"));
    }
    if out.chance(55) {
        out.ints("metal", 0..=250);
        reclaimable(out, scenery);
    } else {
        out.flags("indestructible");
    }
    if out.chance(8) {
        out.flags("flamable");
        out.ints("energy spreadchance sparktime burnmin burnmax", 4..=90);
        out.key("seqnameburn", format_args!("{name}burn"));
        out.refer_to_any("burnweapon", names::weapon, out.spec.weapons());
    }
}

fn common(out: &mut Writer) {
    out.assets("world category", WORLDS);
    out.prose("description", 14);
    out.ints("footprintx footprintz", 1..=6);
    out.ints("height hitdensity", 0..=100);
    out.ints("blocking", 0..=1);
    out.ints("damage", 50..=20_000);
}

fn reclaimable(out: &mut Writer, scenery: u32) {
    out.flags("reclaimable");
    out.refer_to_any("featuredead", names::scenery, scenery);
    out.refer_to_any("featurereclamate", names::scenery, scenery.min(4));
    out.assets("seqnamereclamate", 4);
}
