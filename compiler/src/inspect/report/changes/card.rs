//! One changed record: briefly in the list, and whole in a view of its own.

use askama::Template;
use askama::filters::HtmlSafe;
use foldhash::{HashMap, HashSet};
use tadb_runtime::Table;

use super::TAB;
use crate::base::{capitalised, counted, singular};
use crate::inspect::diff::{Item, Kind, Line, Name, Notes};
use crate::inspect::report::cell::{Anchor, Cell};
use crate::inspect::report::pictures::Pictures;

/// The most lines of a brief card: of the record's own, and of each other part.
const BRIEF_LINES: (usize, usize) = (6, 3);

/// All that the notes say of one record.
pub(super) struct ChangedRecord<'a> {
    pub(super) table: Table,
    /// Its item under gameplay or, without one, under presentation.
    pub(super) item: &'a Item,
    pub(super) affects_play: bool,
    /// Whether play changes only through its weapons and class.
    is_only_affected: bool,
    presentation: Option<&'a Item>,
}

impl<'a> ChangedRecord<'a> {
    /// Every record once, table by table, with units first.
    pub(super) fn all(notes: &'a Notes) -> Vec<Self> {
        let new = |table, item, is_only_affected| Self {
            table,
            item,
            affects_play: true,
            is_only_affected,
            presentation: None,
        };
        let direct = notes
            .gameplay
            .iter()
            .flat_map(|group| group.items.iter().map(move |item| new(group.table, item, false)));
        let affected = notes.affected_units.iter().map(|item| new(Table::Unit, item, true));
        let mut records: Vec<_> = direct.chain(affected).collect();

        let positions: HashMap<_, _> =
            records.iter().zip(0..).map(|(it, at)| ((it.table, &it.item.name.id), at)).collect();
        for group in &notes.presentation {
            for item in &group.items {
                let at = positions.get(&(group.table, &item.name.id)).copied();
                let at = at.unwrap_or_else(|| {
                    records.push(Self { affects_play: false, ..new(group.table, item, false) });
                    records.len() - 1
                });
                records[at].presentation = Some(item);
            }
        }
        records.sort_by_key(|it| {
            (it.table != Table::Unit, it.table, !it.affects_play, it.item.kind != Kind::Changed)
        });
        records
    }

    /// `added`, `removed`, `changed`, or `affected` for a unit that is only reached by changes.
    pub(super) fn kind(&self) -> &'static str {
        if self.is_only_affected { "affected" } else { self.item.kind.name() }
    }

    /// `gameplay`, `presentation`, or both.
    pub(super) fn effects(&self) -> impl Iterator<Item = &'static str> + use<> {
        let gameplay = self.affects_play.then_some("gameplay");
        gameplay.into_iter().chain(self.presentation.map(|_| "presentation"))
    }

    /// Its names, as a link to its view.
    pub(super) fn link(&self, pictures: &Pictures<'_>) -> Cell<'a> {
        let mut cell = link(self.table, &self.item.name);
        if self.table == Table::Unit {
            cell.tile = pictures.tile(&self.item.name.id);
        }
        cell
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Brief,
    Whole,
}

#[derive(Template)]
#[template(path = "card.html")]
pub(super) struct Card<'a> {
    pub(super) record: &'a ChangedRecord<'a>,
    extent: Extent,
    heading: Cell<'a>,
    /// What [`Search::tag`](crate::inspect::report::search::Search::tag) made for it.
    pub(super) tags: String,
    parts: Vec<LineGroup<'a>>,
    /// The lines that a brief card only names, so that a search finds them.
    left_out: Vec<&'a Line>,
    users: Vec<(&'static str, Vec<Cell<'a>>)>,
}

impl HtmlSafe for Card<'_> {}

struct LineGroup<'a> {
    /// What the lines are about, unless that is the record's own play.
    heading: Option<(&'static str, Cell<'a>)>,
    lines: Vec<Change<'a>>,
    /// How many more lines the record that the heading leads to has.
    more: usize,
}

#[derive(Template)]
#[template(path = "line.html")]
pub(super) struct Change<'a>(pub(super) &'a Line);

impl HtmlSafe for Change<'_> {}

impl<'a> Card<'a> {
    /// `addresses` are the records that have a view.
    pub(super) fn new(
        record: &'a ChangedRecord<'a>,
        extent: Extent,
        pictures: &Pictures<'_>,
        addresses: &HashSet<(Table, &str)>,
    ) -> Self {
        let (own, other) =
            if extent == Extent::Brief { BRIEF_LINES } else { (usize::MAX, usize::MAX) };
        let (lines, mut left_out) = largest(&record.item.lines, own);
        let mut parts = vec![LineGroup { heading: None, lines, more: 0 }];
        for change in &record.item.indirect {
            let heading = Some((singular(change.table), link(change.table, &change.name)));
            let (lines, rest) = largest(&change.lines, other);
            parts.push(LineGroup { heading, lines, more: change.more + rest.len() });
        }
        if let Some(item) = record.presentation.filter(|_| record.affects_play) {
            let (lines, rest) = largest(&item.lines, other);
            parts.push(LineGroup {
                heading: Some(("presentation", Cell::default())),
                lines,
                more: 0,
            });
            left_out.extend(rest);
        }

        let user = |name: &'a Name| {
            let cell = link(Table::Unit, name);
            let has_view = extent == Extent::Whole && addresses.contains(&(Table::Unit, &name.id));
            Cell { link: cell.link.filter(|_| has_view), ..cell }
        };
        let users = record.item.users.iter();
        let users = users.map(|(relation, units)| (*relation, units.iter().map(user).collect()));
        let (heading, users) = (record.link(pictures), users.collect());
        Self { record, extent, heading, tags: String::new(), parts, left_out, users }
    }

    /// The greatest percentage that it shows, up or down, in so far as it affects play.
    fn size(&self) -> Option<f64> {
        let parts = self.parts.iter().take(1 + self.record.item.indirect.len());
        let sizes = parts.flat_map(|part| &part.lines).filter_map(|line| line.0.percent);
        sizes.map(|it| it.0.abs()).reduce(f64::max).filter(|_| self.record.affects_play)
    }
}

impl Change<'_> {
    /// The left edge and the width of its bar, on a scale from -100% to +100%.
    fn bar(&self) -> Option<(f64, f64)> {
        let percent = self.0.percent?.0;
        // The smallest change must still show.
        let width = percent.abs().round().clamp(2.0, 100.0);
        Some((if percent < 0.0 { -width } else { 0.0 }, width))
    }
}

fn link(table: Table, name: &Name) -> Cell<'_> {
    let names = Cell::names(name.display.as_deref().unwrap_or_default(), &name.id);
    Cell { link: Some(Anchor::Named(table, &name.id)), ..names }
}

/// The `most` lines with the largest changes, in their own order, and the rest.
fn largest(lines: &[Line], most: usize) -> (Vec<Change<'_>>, Vec<&Line>) {
    let size = |at: usize| lines[at].percent.map_or(0.0, |percent| percent.0.abs());
    let mut order: Vec<_> = (0..lines.len()).collect();
    if most < lines.len() {
        order.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
        order[..most].sort_unstable();
    }
    let (kept, rest) = order.split_at(most.min(lines.len()));
    let kept = kept.iter().map(|&at| Change(&lines[at]));
    (kept.collect(), rest.iter().map(|&at| &lines[at]).collect())
}
