//! `sql` with a `SELECT`, and `dump` to a file.

use serde_json::json;
use tadb_tests::read_tree;

use super::{TANK, rows, small_mod};

#[test]
fn columns_are_keys_in_the_authors_units_from_sources_or_a_pack() {
    let game = small_mod();
    game.tadb(["build", "mod", "-o", "p.tadb"]).success();
    for source in ["mod", "p.tadb"] {
        let statement =
            "SELECT u.name, w.name, weapon1, weapon2, weaponvelocity, reloadtime, beamweapon,
            maxslope, category, u.dps, maxdamage / buildcostmetal AS value
            FROM units u JOIN weapons w ON section = weapon1 WHERE unitname = 'tank'";
        assert_eq!(
            rows(&game, source, statement),
            json!([{
                "name": "Tank", "name#2": "Ray", "weapon1": "RAY", "weapon2": null,
                "weaponvelocity": 188, "reloadtime": 10.0 / 30.0, "beamweapon": 1, "maxslope": 12,
                "category": "GROUND TANK", "dps": 90, "value": 3.35,
            }])
        );
    }
}

#[test]
fn lists_are_tables_of_their_own() {
    let game = small_mod();
    for (statement, expected) in [
        (
            "SELECT unit, amount FROM damage WHERE weapon = 'RAY'",
            json!([{ "unit": "default", "amount": 30 }, { "unit": "lab", "amount": 5 }]),
        ),
        (
            "SELECT builder, page, button, builds FROM MENUS JOIN categories USING (unit)
             WHERE category = 'ground'",
            json!([{ "builder": "LAB", "page": 1, "button": 0, "builds": 1 }]),
        ),
        (
            "SELECT section, metal, maxslope FROM features, movement_classes",
            json!([{ "section": "rock", "metal": 7, "maxslope": 12 }]),
        ),
        (
            "SELECT key FROM units, json_each(extra) WHERE builder AND key = 'copyright'",
            json!([{ "key": "copyright" }]),
        ),
    ] {
        assert_eq!(rows(&game, "mod", statement), expected, "{statement}");
    }
}

#[test]
fn a_column_has_its_values_however_a_statement_reaches_it() {
    let game = small_mod();
    assert_eq!(rows(&game, "mod", "SELECT * FROM features")[0]["metal"], 7);
    for (from, count) in [
        ("units", 2),
        ("units JOIN movement_classes USING (maxslope)", 1),
        ("units NATURAL JOIN (SELECT 335 AS maxdamage)", 1),
        ("(SELECT * FROM weapons) WHERE beamweapon", 1),
    ] {
        let statement = format!("SELECT count(*) AS n FROM {from}");
        assert_eq!(rows(&game, "mod", &statement), json!([{ "n": count }]), "{statement}");
    }
}

#[test]
fn no_column_hides_another_in_json() {
    let answer = rows(&small_mod(), "mod", "SELECT 1 AS 'a#2', 2 AS a, 3 AS a");
    assert_eq!(answer, json!([{ "a#2": 1, "a": 2, "a#3": 3 }]));
}

#[test]
fn a_mods_text_stays_text_in_every_format() {
    let game = small_mod();
    game.edit(TANK, "Name=Tank", "Name=@a|*b*\x1b[2J");
    let statement = "SELECT name, -1.0 / 3 AS n FROM units WHERE unitname = 'TANK'";
    let print = |format| game.tadb(["sql", "mod", statement, "--format", format]).success().stdout;
    assert_eq!(print("text"), "  name             n\n  @a|*b*␛[2J  -0.333\n");
    assert_eq!(print("csv"), "name,n\n'@a|*b*␛[2J,-0.3333333333333333\n");
    let markdown = print("md");
    assert!(markdown.starts_with("| name | n |\n| --- | --: |\n"), "{markdown}");
    assert!(markdown.contains(r"a\|\*b\*␛\[2J"), "{markdown}");
}

#[test]
fn without_a_statement_it_lists_the_tables_with_examples_that_run() {
    let game = small_mod();
    let run =
        game.tadb(["sql", "mod"]).success().stdout_has("movement_classes: ").stdout_has("dps*");
    let examples: Vec<_> = run.stdout.lines().filter_map(|line| line.split('"').nth(1)).collect();
    assert_eq!(examples.len(), 4);
    for example in examples {
        game.tadb(["sql", "mod", example]).success();
    }
    game.tadb(["sql", "SELECT 1"]).exits(2).stderr_has("comes after SRC");
}

#[test]
fn any_other_statement_gets_a_clear_error_and_writes_nothing() {
    let game = small_mod();
    let before = read_tree(game.root());
    let only = "only a SELECT or an UPDATE";
    for (statement, error) in [
        ("DELETE FROM units", only),
        ("INSERT INTO units (name) VALUES ('x')", only),
        ("DROP TABLE units", only),
        ("ATTACH 'other.sqlite' AS other", only),
        ("VACUUM INTO 'copy.sqlite'", only),
        ("PRAGMA page_size", only),
        ("EXPLAIN UPDATE units SET name = 'x'", only),
        ("", "empty"),
        ("SELECT 1; SELECT 2", "one statement"),
        ("SELECT maxdamge FROM units", "did you mean `maxdamage`"),
        ("SELECT \"maxdamge\" FROM units", "no such column"),
        ("UPDATE weapons SET relaodtime = 1", "did you mean `reloadtime`"),
        ("SELECT * FROM unit", "did you mean `units`"),
        ("SELECT FROM", "syntax error"),
        ("UPDATE units SET dps = 1", "units.dps cannot be set"),
        ("UPDATE units SET id = 7", "units.id cannot be set"),
        ("UPDATE units SET armed = 1", "derived"),
        ("UPDATE units SET rowid = 9", "derived"),
        ("UPDATE movement_classes SET id = 9", "derived"),
        ("UPDATE menus SET page = 2", "derived"),
        ("SELECT 1", "--write is for an UPDATE"),
    ] {
        game.tadb(["sql", "mod", statement, "--write"]).exits(2).stderr_has(error);
    }
    assert_eq!(read_tree(game.root()), before);
}

#[test]
fn a_dump_replaces_only_an_earlier_dump_in_its_format() {
    let game = small_mod();
    let formats = ["json", "csv", "sqlite"];
    let dump = |format, path| game.tadb(["dump", "mod", "--format", format, "-o", path]);
    for format in formats {
        dump(format, format).success();
        let first = game.read(format);
        dump(format, format).success();
        assert_eq!(game.read(format), first);
    }
    assert_eq!(game.read("csv"), game.tadb(["dump", "mod", "--format", "csv"]).stdout.as_bytes());
    let database = game.read("sqlite");
    let has = |text: &str| database.windows(text.len()).any(|it| it == text.as_bytes());
    assert!(["SQLite format 3", "CREATE TABLE menus", "GROUND TANK"].into_iter().all(has));

    game.file("notes", "id,name\n1,mine\n");
    let before = read_tree(game.root());
    for (format, other) in formats.into_iter().zip(["csv", "sqlite", "json"]) {
        dump(format, other).exits(2).stderr_has("--force");
        dump(format, "notes").exits(2);
    }
    game.tadb(["dump", "mod", "-o", TANK, "--force"]).exits(2).stderr_has("one of the inputs");
    assert_eq!(read_tree(game.root()), before);
    game.tadb(["dump", "mod", "-o", "notes", "--force"]).success();
    assert_eq!(game.read("notes"), game.read("json"));
}
