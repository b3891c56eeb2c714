//! Tables, and the view that lets a reader search and sort one.

use askama::Template;
use askama::filters::HtmlSafe;

use super::cell::Cell;
use super::page::{Tab, html};

/// A column's heading, and how its cells align and sort.
#[derive(Clone, Copy)]
pub(super) enum Column {
    Words(&'static str),
    /// With the unit of the numbers, or `""`.
    Numbers(&'static str, &'static str),
}

#[derive(Template)]
#[template(path = "listing.html")]
pub(super) struct Listing<'a> {
    columns: Vec<Column>,
    /// Row after row.
    cells: Vec<Cell<'a>>,
}

impl HtmlSafe for Listing<'_> {}

impl<'a> Listing<'a> {
    pub(super) fn new<const N: usize>(
        columns: [Column; N],
        rows: impl IntoIterator<Item = [Cell<'a>; N]>,
    ) -> Self {
        Self { columns: columns.into(), cells: Vec::from_iter(rows).into_flattened() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The table as the view of a tab, under one sentence about it.
    pub(super) fn view(self, tab: Tab, lead: &'static str) -> String {
        html(&Index { tab, lead, listing: self })
    }
}

#[derive(Template)]
#[template(path = "index.html")]
struct Index<'a> {
    tab: Tab,
    lead: &'static str,
    listing: Listing<'a>,
}
