//! Keys of units and weapons that do nothing, or that spoil the unit, without some other key.

use tadb_schema::{Field, Row, Table, Value};

use super::Rules;
use crate::base::listed;
use crate::check::diagnostics::{Code, Fault, Level};
use crate::check::{Checker, run_on};
use crate::rules::Numeric;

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
        for &(key, needs, consequence) in companions {
            let (key, needs): (_, Vec<_>) =
                (field(key), needs.iter().map(|key| field(key)).collect());
            for (row, section) in rules.rows_with_sections(table) {
                if !is_set(row, key)
                    || needs.iter().any(|needed| is_set(row, needed))
                    || is_unused(row, key, &fired)
                {
                    continue;
                }
                // A companion that is written but misread has been reported as that.
                let is_reported = |needed: &&Field| match section.get(needed.key) {
                    Some(entry) => {
                        !entry.value().iter().all(|byte| b"0.".contains(byte))
                            || entry.value().is_empty()
                    }
                    None => run_on::is_swallowed_or_misspelt(section, needed.key),
                };
                let is_harmless = consequence.is_empty();
                let Some(entry) =
                    section.get(key.key).filter(|_| is_harmless || !needs.iter().any(is_reported))
                else {
                    continue;
                };
                cx.report(
                    Level::note_if(is_harmless),
                    Code::MissingCompanion,
                    entry.key_span(),
                    || {
                        let needed = listed(needs.iter().map(|it| format!("`{}`", it.key)), 4)
                            .replace(" and ", " or ");
                        let (name, key) = (table.name_of(row), key.key);
                        let fault = match is_harmless {
                            true => Fault::new(format!(
                                "`{key}` of {name} does nothing without {needed}"
                            )),
                            false => {
                                Fault::new(format!("{name} {consequence}: `{key}` needs {needed}"))
                            }
                        };
                        fault.help(format!("set {needed}, or delete `{key}`")).cause(key)
                    },
                );
            }
        }
    }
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
