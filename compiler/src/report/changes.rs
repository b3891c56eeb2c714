//! The page for a diff: the words of [`Notes`], with a bar for each percentage.

use askama::Template;
use askama::filters::HtmlSafe;

use super::page::{Page, Tab, html};
use crate::diff::{Group, Line, Notes};
use crate::output::listed;

const PRESENTATION: Tab = Tab { id: "presentation", label: "Presentation" };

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
    page.finish()
}

/// The left edge and the width of a line's bar, on a scale from -100% to +100%.
fn bar(line: &Line) -> Option<(f64, f64)> {
    let percent: f64 = line.percent.as_ref()?.strip_suffix('%')?.parse().ok()?;
    // The smallest change must still show.
    let width = percent.abs().clamp(2.0, 100.0);
    Some((if percent.is_sign_negative() { -width } else { 0.0 }, width))
}
