//! Properties that hold for every key of every table, with values drawn from a fixed seed.

use tadb::diff::{Diff, Kind};
use tadb::internals::{Dump, Notes, Scope, no_effect};
use tadb::{Compilation, Levels, Request};
use tadb_runtime::{Pack, Table};
use tadb_schema::records::Hud;
use tadb_schema::{Effect, Field, Reader, Record, Type};
use tadb_tests::Fixture;

/// A file that makes one record of `table`, with `@` where the last key of its section goes.
fn template(table: Table) -> (&'static str, &'static str) {
    match table {
        Table::Weapon => (
            "weapons/w.tdf",
            "[W]{id=200;explosiongaf=a;explosionart=a;waterexplosiongaf=a;waterexplosionart=a;\
             lavaexplosiongaf=a;lavaexplosionart=a;@}",
        ),
        Table::MovementClass => ("gamedata/moveinfo.tdf", "[CLASS0]{name=M;@}"),
        Table::Unit => ("units/u.fbi", "[UNITINFO]{unitname=U;footprintx=1;footprintz=1;@}"),
        Table::Side => ("gamedata/sidedata.tdf", "[SIDE0]{name=S;@<HUD>}"),
        Table::SoundCategory => ("gamedata/sound.tdf", "[S]{@}"),
        Table::Feature => ("features/f.tdf", "[F]{@}"),
        Table::UnresolvedMenu => ("gamedata/sidedata.tdf", "[CANBUILD]{[B]{@}}"),
        Table::Sound => ("gamedata/allsound.tdf", "[S]{sound=a;@}"),
        Table::CategoryDescription => ("gamedata/category.tdf", "[C]{@}"),
        Table::LosTable => ("gamedata/los.tdf", "[TABLEINFO]{numtables=1;}[TABLE1]{numlines=1;@}"),
        Table::Meteor => ("gamedata/meteor.tdf", "[Default]{@}"),
        Table::Translation => ("gamedata/translate.tdf", "[T]{@}"),
        Table::HelpLine => ("gamedata/help.tdf", "[Help]{@}"),
        Table::General => ("gamedata/sidedata.tdf", "[GENERAL]{@}"),
        Table::Version => ("gamedata/version.tdf", "[Version]{@}"),
        Table::GamedataFile => ("gamedata/other.tdf", "[A]{[B]{@}}"),
    }
}

fn compile(table: Table, keys: &str) -> (Compilation, Pack<'static>) {
    let ((path, text), folder) = (template(table), Fixture::new());
    folder.file(path, text.replace('@', keys));
    let mut compiled = tadb::compile(&Request::new(folder.root()), &Levels::default()).unwrap();
    let pack = compiled.pack.take().unwrap();
    (compiled, pack)
}

/// Writes two values at the `@` of `place`, and expects a change at `path`.
fn check(table: Table, place: &str, [a, b]: [&str; 2], path: &str, affects_play: bool) {
    let [before, after] = [a, b].map(|value| place.replace('@', value));
    let about = format!("{} with {before} and {after}", table.name());
    let [old, new] = [&before, &after].map(|keys| compile(table, keys));
    let diff = Diff::new(&old.1, &new.1);
    assert!(!diff.is_equal(), "{about}");
    assert_eq!(diff.is_gameplay_equal(), !affects_play, "{about}");
    if path == table.name_key() {
        let kinds: Vec<_> = diff.records.iter().map(|record| record.kind).collect();
        assert_eq!(kinds, [Kind::Added, Kind::Removed], "{about}");
    } else {
        let found = diff.records[0].fields.iter().find(|change| change.path == path);
        assert_eq!(found.map(|change| change.affects_play), Some(affects_play), "{about}");
    }
    let notes = Notes::new(&diff, Scope::Everything);
    assert_eq!(
        [notes.gameplay.is_empty(), notes.parts().count() > 0],
        [!affects_play, true],
        "{about}"
    );
    assert_eq!(no_effect((&old.0, &old.1), (&new.0, &new.1)), [], "{about}");

    let dump = serde_json::to_string(&Dump { pack: &new.1, tables: Table::ALL }).unwrap();
    super::scheme::assert_recomputes(&dump, &new.1);

    // Other text for the same rules: the old value stays, above the new one.
    let same = compile(table, &place.replacen('@', &format!("{a}; /**/ {}={b}", key_of(place)), 1));
    assert_eq!(same.1.hashes(), new.1.hashes(), "{about}");
    assert!(same.1.as_bytes() == new.1.as_bytes(), "{about}");
    assert_eq!(no_effect((&new.0, &new.1), (&same.0, &same.1)).len(), 1, "{about}");
}

fn key_of(place: &str) -> String {
    place.split(['{', '=']).rev().nth(1).unwrap().to_ascii_uppercase()
}

/// Two texts that `field` stores differently.
fn values(field: &Field, random: &mut fastrand::Rng) -> [String; 2] {
    match (field.ty, field.reader) {
        (Type::Flag(_), _) => ["0", "1"].map(String::from),
        (_, Some(Reader::Text | Reader::Words)) => ["o", "c"].map(String::from),
        _ if field.width < 8 => ["1", "2"].map(String::from),
        _ => [random.u8(1..40), random.u8(70..110)].map(|n| n.to_string()),
    }
}

#[test]
fn each_key_changes_the_hashes_it_should_and_shows_as_its_field() {
    let mut random = fastrand::Rng::with_seed(5);
    for &table in Table::ALL {
        let (layout, plays) = (table.layout(), table.layout().effect == Effect::Play);
        for field in layout.fields.iter().filter(|field| field.reader.is_some()) {
            let ([a, b], place) = (values(field, &mut random), format!("{}=@;", field.key));
            check(table, &place, [&a, &b], field.key, plays && field.effect == Effect::Play);
        }
        let unread = layout.inert_keys.iter().map(|&key| (key, false));
        for (key, plays) in unread.chain(layout.field("extra").map(|_| ("unheard", plays))) {
            check(table, &format!("{key}=@;"), ["o", "c"], &format!("extra.{key}"), plays);
        }
    }
}

#[test]
fn so_does_each_key_of_a_list_or_an_inner_section() {
    for (table, place, path, affects_play) in [
        (Table::Weapon, "[DAMAGE]{default=@;}", "damage.default", true),
        (Table::Weapon, "[DAMAGE]{BOT=@;}", "damage.bot", true),
        (Table::Unit, "GermanName=@;", "localised.germanname", false),
        (Table::SoundCategory, "ok1=@;", "events.ok", false),
        (Table::UnresolvedMenu, "canbuild1=@;", "builds", true),
        (Table::Translation, "French=@;", "languages.french", false),
        (Table::HelpLine, "line0=@;", "key", false),
        (Table::GamedataFile, "k=@;", "sections.A.B.keys.k", true),
    ] {
        check(table, place, ["1", "2"], path, affects_play);
    }
    check(Table::LosTable, "line1=@;", ["1,0,1", "1,-1,2"], "lines.1", true);
    for (rect, corner) in Hud::LAYOUT.fields.iter().zip(["x1", "y1", "x2", "y2"].iter().cycle()) {
        let (place, path) =
            (format!("[{}]{{{corner}=@;}}", rect.key), format!("hud.{}.{corner}", rect.key));
        check(Table::Side, &place, ["1", "-2"], &path, false);
    }
}
