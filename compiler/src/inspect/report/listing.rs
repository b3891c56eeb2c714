//! Tables, and the view that lets a reader search and sort one.

use askama::Template;
use askama::filters::HtmlSafe;
use tadb_schema::Field;

use super::cell::Cell;
use super::page::{Tab, html};
use super::search::Search;

/// A column's heading, and how its cells align and sort.
#[derive(Clone, Copy, Template)]
pub(super) enum Column {
    #[template(source = "{{ self.0 }}", ext = "html")]
    Words(&'static str),
    /// With the unit of the numbers, or `""`.
    #[template(
        source = "{{ self.0 }}{% if !self.1.is_empty() %} <small>{{ self.1 }}</small>{% endif %}",
        ext = "html"
    )]
    Numbers(&'static str, &'static str),
}

impl HtmlSafe for Column {}

impl Column {
    /// The column of a field's numbers.
    pub(super) const fn of(field: &Field) -> Self {
        Self::Numbers(field.label, field.unit)
    }
}

#[derive(Template)]
#[template(path = "listing.html")]
pub(super) struct Listing<'a> {
    columns: Vec<Column>,
    /// Row after row.
    cells: Vec<Cell<'a>>,
    /// What [`Search::tag`] made for each row, if the table has filters.
    pub(super) tags: Vec<String>,
}

impl HtmlSafe for Listing<'_> {}

impl<'a> Listing<'a> {
    pub(super) fn new<const N: usize>(
        columns: [Column; N],
        rows: impl IntoIterator<Item = [Cell<'a>; N]>,
    ) -> Self {
        let cells = Vec::from_iter(rows).into_flattened();
        Self { columns: columns.into(), cells, tags: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The table as the view of a tab, under one sentence about it.
    pub(super) fn view(self, tab: Tab, lead: &'static str, search: Search) -> String {
        html(&SearchView { tab, lead, search, list: self })
    }
}

/// The view of a tab that holds one list.
#[derive(Template)]
#[template(path = "search_view.html")]
pub(super) struct SearchView<T: HtmlSafe> {
    pub(super) tab: Tab,
    pub(super) lead: &'static str,
    pub(super) search: Search,
    pub(super) list: T,
}
