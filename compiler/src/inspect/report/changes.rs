//! The page for a diff: the words of [`Notes`], with a bar for each percentage.

use askama::Template;
use askama::filters::HtmlSafe;

use super::cell::Cell;
use super::listing::Column::Words;
use super::listing::Listing;
use super::page::{Page, Tab, html};
use crate::base::counted;
use crate::inspect::diff::{Group, Line, Notes};
use crate::inspect::no_effect::IneffectiveEdit;

const PRESENTATION: Tab = Tab { id: "presentation", label: "Presentation" };
const NO_EFFECT: Tab = Tab { id: "no-effect", label: "No effect" };

/// A group with more records than this gets a search box.
const FEW: usize = 8;

#[derive(Template)]
#[template(path = "diff.html")]
struct Overview<'a> {
    title: &'a str,
    notes: &'a Notes,
    gameplay: Changes<'a>,
}

#[derive(Template)]
#[template(path = "presentation.html")]
struct Presentation<'a>(Changes<'a>);

#[derive(Template)]
#[template(path = "changes.html")]
struct Changes<'a>(&'a [Group]);

impl HtmlSafe for Changes<'_> {}

/// The page for the changes between two versions.
pub fn of_diff(title: &str, notes: &Notes) -> String {
    let overview = html(&Overview { title, notes, gameplay: Changes(&notes.gameplay) });
    let mut page = Page { title, tabs: Vec::new(), overview, views: Vec::new() };
    if !notes.presentation.is_empty() {
        page.tabs.push(PRESENTATION);
        page.views.push(html(&Presentation(Changes(&notes.presentation))));
    }
    if !notes.no_effect.is_empty() {
        page.tabs.push(NO_EFFECT);
        page.views.push(idle_edits(&notes.no_effect));
    }
    page.finish()
}

fn idle_edits(edits: &[IneffectiveEdit]) -> String {
    let rows = edits.iter().map(|it| [Cell::of(it.place()), Cell::of(it), Cell::text(&it.reason)]);
    Listing::new([Words("Where"), Words("Edit"), Words("Why nothing came of it")], rows)
        .view(NO_EFFECT, "Changes to the files that the game does not notice.")
}

/// The left edge and the width of a line's bar, on a scale from -100% to +100%.
fn bar(line: &Line) -> Option<(f64, f64)> {
    let percent: f64 = line.percent?.0.round();
    // The smallest change must still show.
    let width = percent.abs().clamp(2.0, 100.0);
    Some((if percent.is_sign_negative() { -width } else { 0.0 }, width))
}
