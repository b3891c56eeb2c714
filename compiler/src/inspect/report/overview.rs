//! The first view: counts, hashes and, from sources, the layers and what the diagnostics come to.

use askama::Template;
use foldhash::HashMap;
use tadb_runtime::{Hashes, Table};

use super::diagnostics::{self, Summary};
use super::page::{Tab, html};
use super::paths::Shortener;
use super::{Input, features, movement, sides, sounds, units, weapons};
use crate::base::{counted, plural, singular};
use crate::compile::Compilation;

const COUNTED: [(Table, Tab); 6] = [
    (Table::Unit, units::TAB),
    (Table::Weapon, weapons::TAB),
    (Table::Side, sides::TAB),
    (Table::MovementClass, movement::TAB),
    (Table::SoundCategory, sounds::TAB),
    (Table::Feature, features::TAB),
];

#[derive(Template)]
#[template(path = "overview.html")]
struct Overview<'a> {
    title: &'a str,
    /// How many records of a table there are, what they are called, and where they are shown.
    counts: [(usize, String, Tab); COUNTED.len()],
    hashes: Hashes,
    sources: Option<FromSources>,
    has_units: bool,
    lists_diagnostics: bool,
}

struct FromSources {
    files: String,
    profile: &'static str,
    /// Each layer's name, how many of its files are read, and whether it is of a base.
    layers: Vec<(String, String, bool)>,
    diagnostics: Summary,
}

pub(super) fn render(rules: &Input<'_>) -> String {
    let counts =
        COUNTED.map(|(table, tab)| match (rules.pack.rows(table).len(), singular(table)) {
            (1, noun) => (1, noun.to_owned(), tab),
            (count, noun) => (count, plural(noun), tab),
        });
    html(&Overview {
        title: rules.title,
        counts,
        hashes: rules.pack.hashes(),
        sources: rules.compiled.map(from_sources),
        has_units: rules.pack.units().len() > 0,
        lists_diagnostics: diagnostics::any(rules),
    })
}

fn from_sources(compiled: &Compilation) -> FromSources {
    let sources = compiled.game.sources();
    let (paths, mut files) = (Shortener::new(&[compiled]), HashMap::<_, usize>::default());
    for file in sources.files() {
        *files.entry(std::ptr::from_ref(file.layer())).or_default() += 1;
    }
    let layers = sources.layers().iter().map(|layer| {
        let count = files.get(&std::ptr::from_ref(&**layer)).copied().unwrap_or(0);
        (paths.shorten(layer.to_string()), counted(count, "rule file"), layer.in_base())
    });
    FromSources {
        files: counted(sources.files().len(), "file"),
        profile: sources.settings().profile,
        layers: layers.collect(),
        diagnostics: Summary::new(compiled),
    }
}
