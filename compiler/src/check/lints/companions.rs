//! Keys of units and weapons that do nothing, or that spoil the unit, without some other key.

use rayon::prelude::*;
use tadb_schema::{Field, Row, Table, Value};

use super::Rules;
use crate::base::listed;
use crate::check::diagnostics::{Code, Fault, Level};
use crate::check::{Checker, run_on};
use crate::rules::Numeric;
use crate::syntax::{KeyValue, Section};

/// A key, those of which it needs one, and what happens without. With no consequence, the key
/// merely does nothing, which is a note.
type Companion = (&'static str, &'static [&'static str], &'static str);

const OF_WEAPONS: &[Companion] = &[
    ("rendertype", &["model"], "has no model to draw its shot with"),
    ("guidance", &["turnrate"], "cannot steer"),
    ("interceptor", &["coverage"], "protects no area"),
    ("twophase", &["flighttime", "weapontimer"], "has no time for its phases"),
    ("selfprop", &["weaponvelocity", "startvelocity"], "has shots that do not move"),
    ("ballistic", &["weaponvelocity"], ""),
    ("tracks", &["guidance"], ""),
    ("turnrate", &["guidance"], ""),
    ("cruise", &["guidance"], ""),
    ("weaponacceleration", &["selfprop"], ""),
    ("flighttime", &["twophase"], ""),
    ("coverage", &["interceptor"], ""),
    ("burstrate", &["burst"], ""),
    ("edgeeffectiveness", &["areaofeffect"], ""),
    ("smokedelay", &["smoketrail"], ""),
    ("shakemagnitude", &["shakeduration"], ""),
    ("shakeduration", &["shakemagnitude"], ""),
    ("propeller", &["model"], ""),
];

const OF_UNITS: &[Companion] = &[
    ("canload", &["transportsize"], "can carry no unit"),
    ("canfly", &["cruisealt"], "does not leave the ground"),
    ("maxvelocity", &["acceleration"], "never starts to move"),
    ("init_cloaked", &["cloakcost"], ""),
    ("isfeature", &["corpse"], "vanishes once it is built"),
    ("candgun", &["weapon3"], "has no D-gun to fire"),
    ("kamikaze", &["kamikazedistance"], ""),
    ("extractsmetal", &["activatewhenbuilt", "onoffable"], "is never switched on"),
    ("makesmetal", &["activatewhenbuilt", "onoffable"], "is never switched on"),
    ("builder", &["workertime"], ""),
    ("cloakcostmoving", &["cloakcost"], ""),
    ("mincloakdistance", &["cloakcost"], ""),
    ("kamikazedistance", &["kamikaze"], ""),
    ("transportcapacity", &["canload"], ""),
    ("transportsize", &["canload"], ""),
    ("builddistance", &["builder", "canreclamate", "cancapture", "canresurrect"], ""),
    ("hoverattack", &["canfly"], ""),
    ("attackrunlength", &["canfly"], ""),
    ("cruisealt", &["canfly"], ""),
    ("wsec_badtargetcategory", &["weapon2"], ""),
    ("wspe_badtargetcategory", &["weapon3"], ""),
];

/// The values of `rendertype` that draw a 3D model.
const DRAWS_MODEL: [i64; 3] = [1, 3, 6];

pub(super) fn check(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let fired = super::weapons::fired_slots(rules);
    for (table, companions) in [(Table::Weapon, OF_WEAPONS), (Table::Unit, OF_UNITS)] {
        let field = |key| table.layout().field(key).expect("a companion is a key of its table");
        let fields = |&(key, needs, _): &Companion| {
            (field(key), Vec::from_iter(needs.iter().map(|it| field(it))))
        };
        let fields: Vec<_> = companions.iter().map(fields).collect();
        let records: Vec<_> = rules.rows_with_sections(table).collect();
        let lacking = records.par_iter().flat_map_iter(|&(row, section)| {
            let fired = &fired;
            let lacks = move |(key, needs): &(&Field, Vec<&Field>)| {
                is_set(row, key)
                    && !needs.iter().any(|it| is_set(row, it))
                    && !is_unused(row, key, fired)
            };
            fields
                .iter()
                .enumerate()
                .filter(move |(_, it)| lacks(it))
                .map(move |(number, _)| (number, row, section))
        });
        let mut lacking: Vec<_> = lacking.collect();
        lacking.sort_by_key(|&(number, ..)| number);
        for (number, row, section) in lacking {
            report(cx, companions[number], table.name_of(row), section);
        }
    }
}

/// The record `name` has `key`, and none of the keys that it `needs`.
fn report(
    cx: &mut Checker<'_>,
    (key, needs, consequence): Companion,
    name: &str,
    section: Section<'_>,
) {
    // A companion that is written but misread has been reported as that.
    let is_reported = |needed: &&str| match section.get(needed).map(KeyValue::value) {
        Some(value) => value.is_empty() || !value.iter().all(|byte| b"0.".contains(byte)),
        None => run_on::is_swallowed_or_misspelt(section, needed),
    };
    let is_harmless = consequence.is_empty();
    let entry = section.get(key).filter(|_| is_harmless || !needs.iter().any(is_reported));
    let Some(entry) = entry else { return };
    cx.report(Level::note_if(is_harmless), Code::MissingCompanion, entry.key_span(), || {
        let needed = listed(needs.iter().map(|it| format!("`{it}`")), 4).replace(" and ", " or ");
        let fault = Fault::new(match consequence {
            "" => format!("`{key}` of {name} does nothing without {needed}"),
            _ => format!("{name} {consequence}: `{key}` needs {needed}"),
        });
        fault.help(format!("set {needed}, or delete `{key}`")).cause(key)
    });
}

/// Whether the field asks for anything.
fn is_set(row: Row<'_>, field: &Field) -> bool {
    match row.value(field) {
        Value::Int(kind) if field.key == "rendertype" => DRAWS_MODEL.contains(&kind),
        Value::Text(text) => !text.is_empty() && !text.eq_ignore_ascii_case(field.default),
        Value::Ref { name, .. } => !name.is_empty(),
        Value::Float(number) => number != 0.0,
        value => value.number().is_some_and(|number| number.whole() != 0),
    }
}

/// Whether the record never does what the key is for. Mods use weapons that no unit fires as
/// effects, and units that take no orders as upgrades.
fn is_unused(row: Row<'_>, key: &Field, fired: &[bool]) -> bool {
    match (row.field("id"), row.field("canmove")) {
        (_, Some(Value::Flag(can_move))) => {
            matches!(key.key, "maxvelocity" | "canfly") && !can_move
        }
        (Some(Value::Int(slot)), _) => {
            slot == 0 || key.key != "rendertype" && !fired[slot as usize]
        }
        _ => false,
    }
}
