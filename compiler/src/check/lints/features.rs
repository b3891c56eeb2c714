//! Features that never go away, or that have nothing to be drawn with.

use tadb_schema::Field;
use tadb_schema::records::Feature;

use super::Rules;
use crate::check::Checker;
use crate::check::diagnostics::{Code, Fault, Level};
use crate::rules::keys::field_of;
use crate::syntax::KeyValue;

/// An `object` with no value still makes a feature a 3D model.
pub(super) fn empty_object(cx: &mut Checker<'_>, entry: KeyValue<'_>, field: &Field) {
    let game = cx.game;
    if field.key == const { field_of::<Feature>("object") }.key {
        cx.warn(Code::EmptyObject, entry.key_span(), || {
            let name = game.quote(entry.section().name());
            Fault::new(format!(
                "the game exits when it loads {name}: it looks for a 3D model that has no name"
            ))
            .note("the key makes the feature a model, so its sprites are not read")
            .help("delete the key, or name a model")
        });
    }
}

pub(super) fn check(cx: &mut Checker<'_>, rules: Rules<'_>) {
    misspelt_successors(cx, rules);
    rings(cx, rules);
}

/// The stock game misspells this key, and mods have copied that. It is known to be unread, which
/// keeps it out of the gameplay hash, but its author meant something by it.
fn misspelt_successors(cx: &mut Checker<'_>, rules: Rules<'_>) {
    const KEYS: [&str; 2] = ["featurereclamamate", "featurereclamate"];
    for (_, section) in
        rules.with_sections::<Feature>().filter(|(it, _)| it.value(it.extra, KEYS[0]).is_some())
    {
        if let Some(entry) = section.get(KEYS[0]) {
            super::values::unknown_key(
                cx,
                entry,
                section.get(KEYS[1]).is_none().then_some(KEYS[1]),
            );
        }
    }
}

/// Reports each ring of features that one key leads round.
fn rings(cx: &mut Checker<'_>, rules: Rules<'_>) {
    type Next = fn(&Feature) -> Option<u32>;
    let ways: [(&str, Next, &str); 3] = [
        ("featuredead", |it| it.featuredead.0.id(), "can never be destroyed"),
        ("featurereclamate", |it| it.featurereclamate.0.id(), "can be reclaimed without end"),
        ("featureburnt", |it| it.featureburnt.0.id(), "can burn without end"),
    ];
    let features = rules.pack.records::<Feature>();
    for (key, next, consequence) in ways {
        // Each feature has one successor, so a walk that meets its own trail has found a ring.
        let mut first_met_from = vec![usize::MAX; features.len()];
        for start in 0..features.len() {
            let mut at = Some(start);
            while let Some(new) = at.filter(|&it| first_met_from[it] == usize::MAX) {
                first_met_from[new] = start;
                at = next(&features[new]).map(|id| id as usize);
            }
            if let Some(member) = at.filter(|&it| first_met_from[it] == start) {
                let step = |&it: &usize| {
                    next(&features[it]).map(|id| id as usize).filter(|&it| it != member)
                };
                ring(
                    cx,
                    rules,
                    key,
                    &Vec::from_iter(std::iter::successors(Some(member), step)),
                    consequence,
                );
            }
        }
    }
}

fn ring(cx: &mut Checker<'_>, rules: Rules<'_>, key: &str, members: &[usize], consequence: &str) {
    use tadb_runtime::FeatureFlag::{Blocking, Flamable, Indestructible, Reclaimable, Sprite};

    let features = rules.pack.records::<Feature>();
    // The stock game keeps its scars and smudges for ever in this way.
    let is_harmful = members.iter().map(|&it| &features[it]).all(|it| match key {
        "featuredead" => {
            !it.flags.has(Indestructible) && (it.flags.has(Blocking) || !it.flags.has(Sprite))
        }
        "featurereclamate" => it.flags.has(Reclaimable),
        _ => it.flags.has(Flamable),
    });
    let span =
        |&it: &usize| Some(rules.section(tadb_schema::Table::Feature, it)?.get(key)?.value_span());
    let Some(at) =
        members.iter().filter_map(span).min_by_key(|span| rules.game.file(span.file).in_base())
    else {
        return;
    };
    cx.report(Level::note_if(!is_harmful), Code::WreckLoop, at, || {
        let mut names = members.iter().map(|&it| rules.pack.text(features[it].section));
        let first = names.next().unwrap_or_default();
        let through = Some(crate::base::listed(names, 4)).filter(|it| !it.is_empty());
        let way = through
            .map_or("is itself".to_owned(), |others| format!("leads back to it through {others}"));
        let lead = if is_harmful {
            format!("{first} {consequence}")
        } else {
            format!("{first} never goes away")
        };
        Fault::new(format!("{lead}: its `{key}` {way}"))
            .help("name what is left of it, or delete the key")
    });
}
