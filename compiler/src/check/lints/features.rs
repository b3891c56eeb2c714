//! Features that never go away, or that have nothing to be drawn with.

use tadb_schema::records::Feature;
use tadb_schema::{Field, Table};

use super::Rules;
use super::values::unknown_key;
use crate::base::listed;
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
    cycles(cx, rules);
}

/// The stock game misspells this key, and mods have copied that. It is known to be unread, which
/// keeps it out of the gameplay hash, but its author meant something by it.
fn misspelt_successors(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let (written, meant) = ("featurereclamamate", "featurereclamate");
    let features = rules.with_sections::<Feature>();
    for (_, section) in features.filter(|(it, _)| it.value(it.extra, written).is_some()) {
        if let Some(entry) = section.get(written) {
            unknown_key(cx, entry, section.get(meant).is_none().then_some(meant));
        }
    }
}

/// Reports each cycle of features that name one another by one key.
fn cycles(cx: &mut Checker<'_>, rules: Rules<'_>) {
    type Next = fn(&Feature) -> Option<u32>;
    let ways: [(&str, Next, &str); 3] = [
        ("featuredead", |it| it.featuredead.0.id(), "can never be destroyed"),
        ("featurereclamate", |it| it.featurereclamate.0.id(), "can be reclaimed without end"),
        ("featureburnt", |it| it.featureburnt.0.id(), "can burn without end"),
    ];
    let features = rules.pack.records::<Feature>();
    for (key, next, consequence) in ways {
        // Each feature has one successor, so a walk that comes back to itself has found a cycle.
        let next = |&at: &usize| next(&features[at]).map(|id| id as usize);
        let mut first_met_from = vec![usize::MAX; features.len()];
        for start in 0..features.len() {
            let mut at = Some(start);
            while let Some(new) = at.filter(|&it| first_met_from[it] == usize::MAX) {
                first_met_from[new] = start;
                at = next(&new);
            }
            if at.is_some_and(|it| first_met_from[it] == start) {
                let members = std::iter::successors(at, |it| next(it).filter(|&it| Some(it) != at));
                cycle(cx, rules, key, &Vec::from_iter(members), consequence);
            }
        }
    }
}

fn cycle(cx: &mut Checker<'_>, rules: Rules<'_>, key: &str, members: &[usize], consequence: &str) {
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
    let spans = members.iter().filter_map(|&it| rules.section(Table::Feature, it)?.get(key));
    let at = spans.map(KeyValue::value_span).min_by_key(|it| rules.game.file(it.file).in_base());
    let Some(at) = at else { return };
    cx.report(Level::note_if(!is_harmful), Code::WreckLoop, at, || {
        let mut names = members.iter().map(|&it| rules.pack.text(features[it].section));
        let first = names.next().unwrap_or_default();
        let way = match &*listed(names, 4) {
            "" => "is itself".to_owned(),
            others => format!("leads back to it through {others}"),
        };
        let consequence = if is_harmful { consequence } else { "never goes away" };
        Fault::new(format!("{first} {consequence}: its `{key}` {way}"))
            .help("name what is left of it, or delete the key")
    });
}
