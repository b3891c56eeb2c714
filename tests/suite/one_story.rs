//! `check`, `why` and `diff` tell one story about any edit.
//!
//! A small game is edited at random, one line at a time, with the faults that modders make. What
//! each command says of a line is held against what deleting that line does to the pack.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use tadb::diagnostics::Code;
use tadb::internals::{Subject, no_effect};
use tadb::{Compilation, Files, Levels, Request};
use tadb_runtime::{Pack, Table};
use tadb_tests::expand;

type Game = BTreeMap<&'static str, Vec<String>>;

/// Each file, and further lines that an edit may put in it. A `|` ends a line.
const FILES: &[(&str, &str, &str)] = &[
    (
        "weapons/w.tdf",
        "[GUN]{|ID=1;|range=9;|reloadtime=0.35;|explosiongaf=fx;|explosionart=a;|[DAMAGE]{|default=5;|tank=7;|}|}|[AXE]{|ID=2;|range=3;|}",
        "ID=1;|ID=2;|ID=999;|range=9;|range=32767;|reloadtime=0.36;|turret=2;|explosiongaf=;|default=0;|default=5.5;|TANK=8;|[DAMAGE]{}|[DAMAGE]{lab=1;}|}[BOW]{",
    ),
    (
        "units/tank.fbi",
        "[UNITINFO]{|<C>|UnitName=TANK;|MovementClass=TRACKS;|MaxSlope=20;|MaxVelocity=2;|Weapon1=GUN;|Corpse=hulk;|}",
        "MaxSlope=30;|BadSlope=3;|MovementClass=NONE;|MoveRate1=4;|MaxVelocity=3;|Weapon1=gun;|Builder=1;|Downloadable=1;|CloakCost=1;|MinCloakDistance=80;|BMcode=1;|YardMap=o;|GermanName=P;|ObjectName=TANK;",
    ),
    (
        "units/lab.fbi",
        "[UNITINFO]{|<C>|UnitName=LAB;|Builder=1;|}",
        "Builder=0;|UnitName=TANK;|UnitName=;",
    ),
    (
        "gamedata/moveinfo.tdf",
        "[CLASS0]{|Name=TRACKS;|MaxSlope=32;|MaxWaterSlope=9;|}",
        "MaxSlope=40;|BadSlope=4;|Name=LEGS;|}[CLASS0]{|}[CLASS32]{|}[CLASS1]{",
    ),
    (
        "gamedata/sidedata.tdf",
        "[SIDE0]{name=A;<HUD>}|[CANBUILD]{|[LAB]{|canbuild1=TANK;|canbuild2=LAB;|canbuild3=TANK;|}|[TANK]{|canbuild1=LAB;|}|}",
        "canbuild2=;|canbuild2=GONE;|canbuild4=LAB;|canbuild5=TANK;|canbuild1=tank;|conbuild4=LAB;|[SIDE1]{}|[SIDE2]{<HUD>}|[LAB]{}|[CANBUILD]{}",
    ),
    (
        "download/a.tdf",
        "[A]{|UNITMENU=LAB;|MENU=3;|BUTTON=0;|UNITNAME=TANK;|}|[B]{}|[C]{}|[D]{}|[E]{|UNITMENU=LAB;|MENU=3;|UNITNAME=LAB;|}",
        "MENU=1;|MENU=2;|BUTTON=1;|UNITMENU=TANK;|UNITMENU=;|UNITNAME=LAB;|UNITNAME=GONE;|[F]{}|[G]{UNITMENU=LAB;MENU=3;UNITNAME=TANK;}|note=1;",
    ),
    (
        "gamedata/sound.tdf",
        "[VOICE]{|ok1=a;|ok2=b;|ok2text=B;|}",
        "ok=z;|ok3=c;|ok4=d;|ok1=;|ok5text=E;|}[VOICE]{",
    ),
    (
        "features/f.tdf",
        "[hulk]{|object=h;|metal=5;|filename=t;|}|[tree]{|filename=t;|seqname=s;|}",
        "object=;|metal=65541;|seqname=s;|[HULK]{metal=9;}|autoreclaimable=1;",
    ),
    (
        "gamedata/translate.tdf",
        "[Go]{|French=a;|}|[Go]{|German=b;|}",
        "French=;|French=c;|German=b;",
    ),
    (
        "gamedata/los.tdf",
        "[TABLEINFO]{|numtables=1;|}|[TABLE1]{|numlines=1;|line1=1,0,1;|}",
        "numtables=2;|numlines=2;|line2=1,1,1;|line1=0;|[TABLE2]{numlines=1;}",
    ),
];

fn compile(game: &Game) -> (Compilation, Pack<'static>) {
    let mut files = Files::new();
    for (path, lines) in game {
        files.add(path, expand(&lines.join("\n")));
    }
    let request = Request { files: Some(files), ..Request::new("") };
    let mut compiled =
        tadb::compile(&request, &Levels { list_all: true, ..Levels::default() }).unwrap();
    let pack = compiled.pack.take().unwrap();
    (compiled, pack)
}

/// Adds, deletes or replaces one line, or takes its `;` away.
fn edited(game: &Game, random: &mut Rng) -> Game {
    let ((path, _, others), mut game) = (random.choice(FILES).unwrap(), game.clone());
    let other = random.choice(Vec::from_iter(others.split('|'))).unwrap().to_owned();
    let lines = game.get_mut(path).unwrap();
    let at = random.usize(..lines.len());
    match random.u8(..10) {
        0 if lines[at].ends_with(';') => _ = lines[at].pop(),
        1 | 2 if lines[at].ends_with(';') => _ = lines.remove(at),
        3 | 4 if lines[at].ends_with(';') => lines[at] = other,
        _ => lines.insert(at + 1, other),
    }
    game
}

/// The lines that `why` gives as the source of any value.
fn sources(compiled: &Compilation, pack: &Pack<'_>) -> BTreeSet<(String, usize)> {
    let records = Table::ALL
        .iter()
        .flat_map(|&table| pack.rows(table).enumerate().map(move |it| (table, it)));
    let values = records
        .flat_map(|(table, (at, row))| Subject::new(compiled, pack, table, at, row).trace_all());
    let steps = values.flat_map(|value| value.trace.from).filter(|step| step.words.contains('='));
    steps
        .filter_map(|step| step.at)
        .map(|(file, line)| (file.replace('\\', "/"), line.unwrap()))
        .collect()
}

/// The lines of which `check` says that nothing of them is stored.
fn lines_called_lost(compiled: &Compilation) -> Vec<(Code, String, usize)> {
    let locator = compiled.locator();
    let lost = compiled.diagnostics.listed().iter().filter_map(|it| {
        let place = match it.code {
            Code::DuplicateKey => &it.related[0].place,
            Code::OverriddenByClass | Code::NumberingGap => &it.at.place,
            _ => return None,
        };
        let location = locator.locate(place)?;
        Some((it.code, location.file.replace('\\', "/"), location.position?.0))
    });
    lost.collect()
}

#[test]
fn check_why_and_diff_agree_on_random_edits() {
    let start: Game =
        FILES.iter().map(|it| (it.0, it.1.split('|').map(str::to_owned).collect())).collect();
    let (mut random, mut seen) = (Rng::with_seed(13), [0; 3]);
    for _ in 0..40 {
        let (mut before, mut old) = (start.clone(), compile(&start));
        for _ in 0..10 {
            let after = edited(&before, &mut random);
            let new = compile(&after);
            let changed = before.keys().find(|path| before[*path] != after[*path]);
            let about = changed.map(|path| format!("{:?}\nto {:?}", before[path], after[path]));

            // One edit to one key or section either changes the rules or has no effect, never both.
            let listed = no_effect((&old.0, &old.1), (&new.0, &new.1));
            let words = |game: &Game| {
                game.values().flatten().flat_map(|it| it.matches(['=', '[', '}'])).count()
            };
            let is_one_edit = words(&before).abs_diff(words(&after)) <= 1
                && changed.is_some_and(|path| before[path].len() != after[path].len());
            if is_one_edit && !listed.is_empty() {
                assert_eq!(old.1.hashes(), new.1.hashes(), "{listed:#?} of {}", about.unwrap());
                seen[0] += 1;
            }
            (before, old) = (after, new);
        }

        let (game, (compiled, pack)) = (before, old);
        let sources = sources(&compiled, &pack);
        for (code, path, line) in lines_called_lost(&compiled) {
            let text = &game[&*path][line - 1];
            if text.matches('=').count() != 1 || !text.ends_with(';') {
                continue;
            }
            let about = format!("{code} at {path}:{line} of {:?}", game[&*path]);
            assert!(!sources.contains(&(path.clone(), line)), "why takes the line of {about}");
            let mut without = game.clone();
            without.get_mut(&*path).unwrap().remove(line - 1);
            let other = compile(&without);
            assert_eq!(other.1.hashes(), pack.hashes(), "the pack needs the line of {about}");
            // Another line of the same text may have taken its place, and then nothing was edited.
            if game[&*path].iter().filter(|it| it.eq_ignore_ascii_case(text)).count() == 1 {
                assert!(
                    !no_effect((&compiled, &pack), (&other.0, &other.1)).is_empty(),
                    "diff misses {about}"
                );
            }
            seen[1] += 1;
        }
        seen[2] += sources.len();
    }
    assert!(seen.iter().all(|&count| count > 30), "too few cases of some kind: {seen:?}");
}
