//! The page for a diff: a summary, one list of every changed record, and a view of each.

mod card;
mod others;
mod summary;

use askama::Template;
use askama::filters::HtmlSafe;
use rayon::prelude::*;
use tadb_runtime::Table;

use self::card::{Card, ChangedRecord, Extent};
use super::listing::SearchView;
use super::page::{Page, Tab, append, html};
use super::pictures::Pictures;
use super::search::Search;
use crate::base::{plural, singular};
use crate::compile::Compilation;
use crate::inspect::diff::Notes;

const TAB: Tab = Tab { id: "changes", label: "Changes" };

#[derive(Template)]
#[template(
    source = r#"<div data-items="20">{% for card in self.0 %}{{ card }}{% endfor %}</div>"#,
    ext = "html"
)]
struct Cards<'a>(Vec<Card<'a>>);

impl HtmlSafe for Cards<'_> {}

/// The page for the changes between two versions. Each unit's picture comes from the first of
/// `pictured` that has it, and with none of those the page has no pictures.
pub fn diff_page(title: &str, notes: &Notes, pictured: &[&Compilation]) -> String {
    let records = ChangedRecord::all(notes);
    let changed = records.iter().filter(|record| record.table == Table::Unit);
    let pictures = Pictures::new(pictured, changed.map(|unit| &*unit.item.name.id));
    let addresses = records.iter().map(|record| (record.table, &*record.item.name.id)).collect();
    let card = |record, extent| Card::new(record, extent, &pictures, &addresses);

    let mut views = Vec::new();
    let mut tabs = Vec::from_iter((!records.is_empty()).then_some(TAB));
    if !records.is_empty() {
        let add = |html, record| append(html, &card(record, Extent::Whole));
        let (list, each): (_, Vec<_>) = rayon::join(
            || list(records.iter().map(|record| card(record, Extent::Brief)).collect()),
            || records.par_iter().fold_chunks(32, String::new, add).collect(),
        );
        views.extend(std::iter::once(list).chain(each));
    }
    let others = others::views(notes);
    let overview = summary::render(title, notes, &records, &others, &pictures);
    for other in others {
        tabs.push(other.tab);
        views.push(other.html);
    }
    Page { title, tabs, overview, views, pictures: &pictures.style }.finish()
}

fn list(mut cards: Vec<Card<'_>>) -> String {
    let mut search = Search::with_filters(&[
        ("table", "All groups"),
        ("kind", "All kinds"),
        ("effect", "All effects"),
        ("side", "All sides"),
    ]);
    search.orders = &[("", "By group"), ("-size", "Largest change first"), ("0", "By name")];
    for Card { record, tags, .. } in &mut cards {
        search.tag(tags, "table", record.table.name(), plural(singular(record.table)));
        search.tag(tags, "kind", record.kind(), record.kind());
        record.effects().for_each(|effect| search.tag(tags, "effect", effect, effect));
        record.item.side.iter().for_each(|side| search.tag(tags, "side", side, side));
    }
    let lead = "Each record shows its largest changes here. Open it to see them all.";
    html(&SearchView { tab: TAB, lead, search, list: Cards(cards) })
}
