//! The view of one record. Units, weapons, classes and sound categories share its form.

use askama::Template;
use rayon::prelude::*;
use tadb_runtime::{Table, Value, View};
use tadb_schema::Named;

use super::Input;
use super::cell::{Anchor, Cell};
use super::facts::{Facts, set_flags};
use super::listing::{Column, Listing};
use super::menus::Menu;
use super::page::{Tab, append};
use super::pictures::Tile;
use crate::base::capitalised;

#[derive(Template)]
#[template(path = "detail.html")]
pub(super) struct Detail<'a> {
    tab: Tab,
    anchor: Anchor<'a>,
    heading: Cell<'a>,
    pub(super) tile: Tile,
    /// Short facts under the heading. Empty ones are left out.
    pub(super) byline: Vec<Cell<'a>>,
    pub(super) warning: Option<&'static str>,
    /// The few numbers that a player looks for first. Empty ones are left out.
    pub(super) figures: Vec<(Column, Cell<'a>)>,
    /// A sentence on the figures.
    pub(super) lead: Option<String>,
    pub(super) weapons: Option<Listing<'a>>,
    pub(super) menu: Option<Menu<'a>>,
    panels: Vec<(&'static str, Vec<Set<'a>>)>,
    groups: Vec<(&'static str, Facts<'a>)>,
    flags: Vec<Cell<'a>>,
    folded: Vec<(&'static str, Facts<'a>)>,
}

/// What each key of a table means. The script shows it on that tab's records.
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
            heading: Cell::names("", heading),
            tile: Tile::Absent,
            byline: Vec::new(),
            warning: None,
            figures: Vec::new(),
            lead: None,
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
    pub(super) fn fields<T: Named>(
        &mut self,
        rules: &Input<'a>,
        record: View<'a, T>,
        groups: &[Group],
    ) {
        let row = record.row();
        self.flags = set_flags(row);
        let ends = groups.iter().skip(1).map(|group| group.1).chain([row.layout().fields.len()]);
        for (&(heading, start), end) in groups.iter().zip(ends) {
            let facts = Facts::of_fields(rules, row, start..end);
            self.groups.extend((!facts.is_empty()).then_some((heading, facts)));
        }
        for (key, heading) in [
            ("localised", "Other languages"),
            ("extra", "Keys that the original game does not read"),
            ("written", "Keys as written"),
        ] {
            if let Some(Value::List(pairs)) = row.get(key)
                && pairs.len() > 0
            {
                let mut facts = Facts::of_pairs(rules, pairs);
                if let (Some(compiled), "extra") = (rules.compiled, key) {
                    let read =
                        facts.0.iter_mut().filter(|it| compiled.engine_reads(T::TABLE, &it.0.text));
                    read.for_each(|(_, value)| value.aside = "read by this mod's engine".into());
                }
                self.folded.push((heading, facts));
            }
        }
    }
}

impl<'a> Set<'a> {
    pub(super) fn new(label: &'a str, members: impl IntoIterator<Item = Cell<'a>>) -> Self {
        Self { label: Cell::text(label), members: members.into_iter().collect() }
    }
}

/// The records that refer to one, in a set for each thing that it is to them.
pub(super) fn users<'a>(rules: &Input<'a>, table: Table, id: u32) -> Vec<Set<'a>> {
    let sets = rules.usage.by_relation(table, id).into_iter().map(|(relation, uses)| {
        let members = uses.iter().map(|it| match it.table {
            Table::Unit => Cell::unit_named(rules, it.name),
            _ => Cell::text(it.name),
        });
        Set { label: Cell::of(capitalised(relation)), members: members.collect() }
    });
    sets.collect()
}

/// `table`, and then a view of each record of a table.
pub(super) fn with_details<'a, T: Named>(
    rules: &Input<'a>,
    tab: Tab,
    table: impl FnOnce() -> String + Send,
    detail: impl Fn(&Input<'a>, View<'a, T>) -> Detail<'a> + Sync,
) -> Vec<String> {
    let add = |html, (position, record)| {
        let mut detail = detail(rules, View::new(rules.pack, record));
        detail.byline.extend(rules.origin(T::TABLE, position).map(Cell::of));
        append(html, &detail)
    };
    let records = rules.pack.records::<T>().par_iter().enumerate();
    let (table, mut views): (_, Vec<_>) =
        rayon::join(table, || records.fold_chunks(32, String::new, add).collect());
    views.insert(0, append(table, &Glossary(tab, T::TABLE)));
    views
}
