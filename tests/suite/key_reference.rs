//! Writes `docs/keys.md` from the field tables, and keeps it current.

use std::fmt::Write;

use tadb_schema::records::*;
use tadb_schema::{Effect, Field, Keys, Layout, Reader, Record, Scale, Type};
use tadb_tests::assert_current;

const INTRODUCTION: &str = "\
# Keys

<!-- Generated from schema/src/records by tests/suite/key_reference.rs. -->

Every key that the game reads, and every field that tadb works out from them. A key is also the
field's name in `tadb dump`, in Rust and in C. [The rules](rules.md) say how text becomes a number.

A number that does not fit keeps its low bits, and a text is cut to its bytes. A default applies
only to a key that is absent; where none is given it is zero or empty. **Play** marks what the
[gameplay hash](hashes.md) covers. The meanings are a guide from the community's knowledge of the
game: tadb stores the values and does not act on them.
";

const SECTIONS: &[(&str, &Layout)] = &[
    ("Weapons: `weapons/*.tdf`", Weapon::LAYOUT),
    ("Units: `units/*.fbi`", Unit::LAYOUT),
    ("Movement classes: `gamedata/moveinfo.tdf`", MovementClass::LAYOUT),
    ("Features: `features/**/*.tdf`", Feature::LAYOUT),
    ("Sides: `gamedata/sidedata.tdf`", Side::LAYOUT),
    ("`[GENERAL]` in `gamedata/sidedata.tdf`", General::LAYOUT),
    ("Download entries: `download/*.tdf`", DownloadEntry::LAYOUT),
    ("Menu buttons: `guis/*.gui` and download entries", MenuButton::LAYOUT),
    ("Sound categories: `gamedata/sound.tdf`", SoundCategory::LAYOUT),
    ("Interface sounds: `gamedata/allsound.tdf`", Sound::LAYOUT),
    ("Category descriptions: `gamedata/category.tdf`", CategoryDescription::LAYOUT),
    ("Sight tables: `gamedata/los.tdf`", LosTable::LAYOUT),
    ("Meteors: `gamedata/meteor.tdf`", Meteor::LAYOUT),
    ("Translations: `gamedata/translate.tdf`", Translation::LAYOUT),
    ("Help: `gamedata/help.tdf`", HelpLine::LAYOUT),
    ("Version: `gamedata/version.tdf`", Version::LAYOUT),
    ("Other files of `gamedata/`", GamedataFile::LAYOUT),
];

#[test]
fn the_key_reference_is_current() -> std::fmt::Result {
    let mut page = INTRODUCTION.to_owned();
    for (title, layout) in SECTIONS {
        writeln!(page, "\n## {title}\n")?;
        writeln!(
            page,
            "| Key | Written as | Stored as | Default | Play | Meaning |\n|---|---|---|---|---|---|"
        )?;
        for field in layout.fields {
            assert!(!field.doc.is_empty(), "{}.{} has no doc comment", layout.name, field.key);
            let default = if field.default.is_empty() { field.default_from } else { field.default };
            let (key, meaning) = (field.key, field.doc.replace('|', "\\|"));
            let play = play(layout, field);
            writeln!(
                page,
                "| `{key}` | {} | {} | {default} | {play} | {meaning} |",
                written_as(field),
                stored_as(field)
            )?;
        }
        if !layout.inert_keys.is_empty() {
            writeln!(
                page,
                "\nKept in `extra` and known not to affect play: {}.",
                quoted(layout.inert_keys.iter().copied())
            )?;
        }
    }
    let keys = |fields: &[Field]| quoted(fields.iter().map(|field| field.key));
    writeln!(
        page,
        "\n## HUD rectangles\n\nEach has {}: {}.",
        keys(Rect::LAYOUT.fields),
        keys(Hud::LAYOUT.fields)
    )?;
    writeln!(page, "\n## Sound events\n\n{}.", keys(SoundEvent::FIELDS))?;
    assert_current("docs/keys.md", page);
    Ok(())
}

fn quoted<'a>(keys: impl Iterator<Item = &'a str>) -> String {
    keys.map(|key| format!("`{key}`")).collect::<Vec<_>>().join(", ")
}

fn written_as(field: &Field) -> String {
    let kind = match (field.reader, field.ty) {
        (None, _) => "(derived)",
        (_, Type::Flag(_)) => "0 or 1",
        (_, Type::Ref(_)) => "name",
        (Some(Reader::Int), _) => "integer",
        (Some(Reader::Float | Reader::Scaled(_)), _) => "decimal",
        (Some(Reader::Text), _) => "text",
        (Some(Reader::Words), _) => "words",
    };
    if field.unit.is_empty() { kind.to_owned() } else { format!("{kind}, {}", field.unit) }
}

fn stored_as(field: &Field) -> String {
    let number = match field.ty {
        Type::U8 if field.width < 8 => return format!("{} bits", field.width),
        Type::U8 => "u8",
        Type::I16 => "i16",
        Type::U16 => "u16",
        Type::I32 => "i32",
        Type::U32 => "u32",
        Type::F32 => "f32",
        Type::Flag(_) | Type::Flags(_) => "flag",
        Type::Text if field.width == usize::MAX => "text",
        Type::Text => return format!("{} bytes", field.width),
        Type::Ref(table) => return format!("one of `{}`", table.name()),
        Type::List(_) => "list",
        Type::Record(_) => "record",
    };
    match field.reader {
        Some(Reader::Scaled(Scale::Fixed)) => "16.16".to_owned(),
        Some(Reader::Scaled(scale)) => format!("{number} {}", scale.stored_unit()),
        _ => number.to_owned(),
    }
}

fn play(layout: &Layout, field: &Field) -> &'static str {
    match (layout.effect, field.effect, field.key) {
        (Effect::Play, Effect::Play, "extra") => "unknown keys",
        (Effect::Play, Effect::Play, "written") => "keys that do",
        (Effect::Play, _, _) if !field.plays_with.is_empty() => "with a timed sequence",
        (Effect::Play, Effect::Play, _) => "yes",
        _ => "",
    }
}
