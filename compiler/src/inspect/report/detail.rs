//! The view of one record. Units, weapons, classes and sound categories share its form.

use askama::Template;
use rayon::prelude::*;
use tadb_runtime::{Row, Table, Value, View};
use tadb_schema::Named;

use super::Rules;
use super::cell::{Anchor, Cell};
use super::facts::{Facts, raised_flags};
use super::listing::Listing;
use super::menus::Menu;
use super::page::{Tab, append};

#[derive(Template)]
#[template(path = "detail.html")]
pub(super) struct Detail<'a> {
    tab: Tab,
    anchor: Anchor<'a>,
    heading: Cell<'a>,
    /// Short facts under the heading. Empty ones are left out.
    pub(super) byline: Vec<Cell<'a>>,
    pub(super) warning: Option<&'static str>,
    /// The few numbers that a player looks for first. Empty ones are left out.
    pub(super) figures: Vec<(&'static str, Cell<'a>)>,
    pub(super) weapons: Option<Listing<'a>>,
    pub(super) menu: Option<Menu<'a>>,
    panels: Vec<(&'static str, Vec<Set<'a>>)>,
    groups: Vec<(&'static str, Facts<'a>)>,
    flags: Vec<&'static str>,
    folded: Vec<(&'static str, Facts<'a>)>,
}

/// What each key of a table means. The script lends the words to that tab's records.
#[derive(Template)]
#[template(path = "glossary.html")]
struct Glossary(Tab, Table);

/// Some names under a label.
pub(super) struct Set<'a> {
    pub(super) label: Cell<'a>,
    pub(super) members: Vec<Cell<'a>>,
}

/// The heading of a run of fields, and the number of its first field.
pub(super) type Group = (&'static str, usize);

impl<'a> Detail<'a> {
    pub(super) fn new(tab: Tab, anchor: Anchor<'a>, heading: &'a str) -> Self {
        Self {
            tab,
            anchor,
            heading: Cell::text(heading),
            byline: Vec::new(),
            warning: None,
            figures: Vec::new(),
            weapons: None,
            menu: None,
            panels: Vec::new(),
            groups: Vec::new(),
            flags: Vec::new(),
            folded: Vec::new(),
        }
    }

    /// Adds the sets that have members, if any has.
    pub(super) fn panel(&mut self, heading: &'static str, sets: impl IntoIterator<Item = Set<'a>>) {
        let sets: Vec<_> = sets.into_iter().filter(|set| !set.members.is_empty()).collect();
        self.panels.extend((!sets.is_empty()).then_some((heading, sets)));
    }

    /// Adds the record's fields. Each group runs up to the next, so that a new field finds one.
    pub(super) fn fields(&mut self, row: Row<'a>, groups: &[Group]) {
        self.flags = raised_flags(row);
        let ends = groups.iter().skip(1).map(|group| group.1).chain([row.layout().fields.len()]);
        for (&(heading, start), end) in groups.iter().zip(ends) {
            let facts = Facts::of_fields(row, start..end);
            self.groups.extend((!facts.is_empty()).then_some((heading, facts)));
        }
        for (key, heading) in
            [("localised", "Other languages"), ("extra", "Keys that TA 3.1c does not use in play")]
        {
            if let Some(Value::List(pairs)) = row.get(key)
                && pairs.len() > 0
            {
                self.folded.push((heading, Facts::of_pairs(pairs)));
            }
        }
    }
}

impl<'a> Set<'a> {
    pub(super) fn new(label: &'a str, members: impl IntoIterator<Item = Cell<'a>>) -> Self {
        Self { label: Cell::text(label), members: members.into_iter().collect() }
    }
}

/// The records that refer to one, in a set for each key that does.
pub(super) fn users<'a>(rules: &Rules<'a>, table: Table, id: u32) -> Vec<Set<'a>> {
    let mut uses = rules.usage.of(table, id).to_vec();
    uses.sort_by_key(|it| (it.table, it.key));
    let sets = uses.chunk_by(|a, b| a.key == b.key).map(|uses| {
        let members = uses.iter().map(|it| match it.table {
            Table::Unit => Cell::link(it.name, Anchor::Unit(it.name)),
            _ => Cell::text(it.name),
        });
        Set::new(uses[0].key, members)
    });
    sets.collect()
}

/// `index`, and then a view of each record of a table.
pub(super) fn with_details<'a, T: Named>(
    rules: &Rules<'a>,
    tab: Tab,
    index: impl FnOnce() -> String + Send,
    detail: impl Fn(&Rules<'a>, View<'a, T>) -> Detail<'a> + Sync,
) -> Vec<String> {
    let add = |html, (position, record)| {
        let mut detail = detail(rules, View::new(rules.pack, record));
        detail.byline.extend(rules.origin(T::TABLE, position).map(Cell::of));
        append(html, &detail)
    };
    let records = rules.pack.records::<T>().par_iter().enumerate();
    let (index, mut views): (_, Vec<_>) =
        rayon::join(index, || records.fold_chunks(32, String::new, add).collect());
    views.insert(0, append(index, &Glossary(tab, T::TABLE)));
    views
}
