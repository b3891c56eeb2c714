//! The diagnostics: what they come to, and a view of each with its excerpt.

use askama::Template;
use rayon::prelude::*;

use super::Input;
use super::page::{Tab, html};
use super::paths::Shortener;
use super::search::Search;
use crate::base::{counted, listed};
use crate::check::diagnostics::{Diagnostic, Locator, groups, render};
use crate::compile::Compilation;

pub(super) const TAB: Tab = Tab { id: "diagnostics", label: "Diagnostics" };

/// What the diagnostics come to.
pub(super) struct Summary {
    /// Whether everything was checked, and nothing was found or allowed.
    pub(super) is_clean: bool,
    pub(super) text: String,
}

impl Summary {
    pub(super) fn new(compiled: &Compilation) -> Self {
        let (diagnostics, tally) = (&compiled.diagnostics, compiled.diagnostics.tally());
        let is_all_checked = diagnostics.allowed() == 0 && diagnostics.files_checked();
        let is_clean = is_all_checked && !tally.has_findings() && tally.in_base == 0;

        let own = [
            (tally.errors + tally.denied, "error"),
            (tally.warnings, "warning"),
            (tally.notes, "note"),
        ];
        let own = own.into_iter().filter(|&(count, noun)| count > 0 || noun == "warning");
        let own = listed(own.map(|(count, noun)| counted(count, noun)), usize::MAX);
        let mut sentences = vec![format!("This source has {own}.")];
        if is_clean {
            sentences.push("The game loads what the files say.".to_owned());
        }
        if diagnostics.allowed() > 0 {
            let allowed = counted(diagnostics.allowed(), "other diagnostic");
            sentences.push(format!("Its settings allow, and so hide, {allowed}."));
        }
        if tally.in_base > 0 {
            let own = counted(tally.in_base, "diagnostic");
            sentences.push(format!("The base has {own} of its own besides."));
        }
        if !diagnostics.files_checked() {
            let unchecked = "Models, scripts, pictures and sounds were not checked, since the \
                             game's own files are in no layer.";
            sentences.push(unchecked.to_owned());
        }
        let all = tally.errors + tally.denied + tally.warnings + tally.notes + tally.in_base;
        if all > diagnostics.listed().len() + diagnostics.left_out() {
            sentences.push(
                "Only a page made with --all lists notes and the base's diagnostics.".to_owned(),
            );
        }
        if diagnostics.left_out() > 0 {
            let count = diagnostics.left_out();
            sentences.push(format!("Left out, since their codes have so many: {count}."));
        }
        Self { is_clean, text: sentences.join(" ") }
    }
}

#[derive(Template)]
#[template(path = "diagnostics.html")]
struct View<'a> {
    summary: Summary,
    search: Search,
    /// Each with its tags.
    findings: Vec<(DiagnosticGroup<'a>, String)>,
}

/// A group of diagnostics with one cause.
struct DiagnosticGroup<'a> {
    first: &'a Diagnostic,
    message: String,
    excerpt: String,
    /// Where each of the others is.
    places: Vec<String>,
}

pub(super) fn any(rules: &Input<'_>) -> bool {
    rules.compiled.is_some_and(|compiled| !compiled.diagnostics.listed().is_empty())
}

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
    let Some(compiled) = rules.compiled else { return Vec::new() };
    let (locator, paths) = (compiled.locator(), Shortener::new(&[compiled]));
    let groups = groups(compiled.diagnostics.listed());
    let findings: Vec<_> = groups.par_iter().map(|it| finding(it, &locator, &paths)).collect();

    let mut search = Search::with_filters(&[("level", "All levels"), ("code", "All codes")]);
    let findings = findings.into_iter().map(|finding| {
        let (level, code) = (finding.first.level.name(), finding.first.code.name());
        let mut tags = String::new();
        search.tag(&mut tags, "level", level, level);
        search.tag(&mut tags, "code", code, code);
        (finding, tags)
    });
    let findings = findings.collect();
    vec![html(&View { summary: Summary::new(compiled), search, findings })]
}

fn finding<'a>(
    group: &[&'a Diagnostic],
    locator: &Locator<'_>,
    paths: &Shortener,
) -> DiagnosticGroup<'a> {
    // The message heads the finding. Without it, the title that is cut off takes just one line.
    let mut untitled = Diagnostic { message: String::new(), ..group[0].clone() };
    // Once wrapped, a path with a space in it would no longer be found.
    for text in untitled.notes.iter_mut().chain(&mut untitled.help) {
        *text = paths.shorten(std::mem::take(text));
    }
    let text = render(&[&untitled], locator, false);
    let places = group[1..].iter().filter_map(|other| locator.locate(&other.at.place));
    DiagnosticGroup {
        first: group[0],
        message: paths.shorten(group[0].message.clone()),
        excerpt: paths.shorten(text.split_once('\n').map_or("", |(_, rest)| rest).to_owned()),
        places: places.map(|place| paths.shorten(place.to_string())).collect(),
    }
}
