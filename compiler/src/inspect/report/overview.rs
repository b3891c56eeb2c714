//! The first view: counts, hashes and, from sources, the layers and the diagnostics.

use askama::Template;
use rayon::prelude::*;
use tadb_runtime::{Hashes, Table};

use super::page::{Tab, html};
use super::paths::Shortener;
use super::{Rules, features, movement, sides, sounds, units, weapons};
use crate::base::{counted, plural, printable, singular};
use crate::check::diagnostics;
use crate::check::diagnostics::{Diagnostic, Locator, Tally, groups};
use crate::compile::Compilation;

/// The overview is never deferred, so it must stay small however many faults there are.
const MOST_FINDINGS: usize = 500;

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
    sources: Option<FromSources<'a>>,
}

struct FromSources<'a> {
    files: String,
    profile: &'static str,
    /// Each layer's name, how many of its files are read, and whether it is of a base.
    layers: Vec<(String, String, bool)>,
    tally: Tally,
    findings: Vec<Finding<'a>>,
    /// How many diagnostics are counted but not shown.
    left_out: usize,
}

/// A group of diagnostics with one cause.
struct Finding<'a> {
    first: &'a Diagnostic,
    places: usize,
    message: String,
    excerpt: String,
}

pub(super) fn render(rules: &Rules<'_>) -> String {
    let counts =
        COUNTED.map(|(table, tab)| match (rules.pack.rows(table).len(), singular(table)) {
            (1, noun) => (1, noun.to_owned(), tab),
            (count, noun) => (count, plural(noun), tab),
        });
    let (hashes, sources) = (rules.pack.hashes(), rules.compiled.map(from_sources));
    html(&Overview { title: rules.title, counts, hashes, sources })
}

fn from_sources(compiled: &Compilation) -> FromSources<'_> {
    let (game, sources) = (&compiled.game, compiled.game.sources());
    let (locator, paths) = (Locator::new(game), Shortener::new(sources));
    let layers = sources.layers().iter().map(|layer| {
        let files = sources.files().iter().filter(|file| std::ptr::eq(file.layer(), &**layer));
        (paths.shorten(layer.to_string()), counted(files.count(), "file"), layer.in_base())
    });

    let groups = groups(compiled.diagnostics.listed());
    let findings = groups.par_iter().take(MOST_FINDINGS).map(|group| {
        let text = diagnostics::render(group, &locator, false);
        // The first line is the message, which heads the finding.
        let excerpt = text.split_once('\n').map_or("", |(_, excerpt)| excerpt);
        Finding {
            first: group[0],
            places: group.len(),
            message: paths.shorten(printable(&group[0].message).into_owned()),
            excerpt: paths.shorten(excerpt.to_owned()),
        }
    });
    let findings: Vec<_> = findings.collect();

    let tally = compiled.diagnostics.tally();
    let all = tally.errors + tally.denied + tally.warnings + tally.notes + tally.in_base;
    FromSources {
        files: counted(sources.files().len(), "file"),
        profile: game.settings().profile,
        layers: layers.collect(),
        tally,
        left_out: all - findings.iter().map(|finding| finding.places).sum::<usize>(),
        findings,
    }
}
