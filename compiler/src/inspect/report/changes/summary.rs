//! The first view of a diff: the verdict, a link to each group, and the largest changes.

use std::collections::BTreeMap;

use askama::Template;

use super::TAB;
use super::card::{Change, ChangedRecord};
use super::others::OtherView;
use crate::base::{capitalised, plural, singular};
use crate::inspect::diff::{Notes, Scope};
use crate::inspect::report::cell::Cell;
use crate::inspect::report::page::html;
use crate::inspect::report::pictures::Pictures;

/// How many records each list of the largest changes names.
const LARGEST: usize = 8;

#[derive(Template)]
#[template(path = "summary.html")]
struct Summary<'a> {
    title: &'a str,
    notes: &'a Notes,
    groups: Vec<Group>,
    others: &'a [OtherView],
    largest: [(&'static str, Vec<(Cell<'a>, Change<'a>)>); 3],
}

/// The records of one table.
struct Group {
    table: &'static str,
    title: String,
    /// How many of each kind affect play.
    gameplay: BTreeMap<&'static str, usize>,
    presentation: usize,
}

pub(super) fn render(
    title: &str,
    notes: &Notes,
    records: &[ChangedRecord<'_>],
    others: &[OtherView],
    pictures: &Pictures<'_>,
) -> String {
    let groups = records.chunk_by(|a, b| a.table == b.table).map(|records| {
        let (table, mut gameplay) = (records[0].table, BTreeMap::new());
        for record in records.iter().filter(|record| record.affects_play) {
            *gameplay.entry(record.kind()).or_default() += 1;
        }
        let effects = records.iter().flat_map(ChangedRecord::effects);
        let presentation = effects.filter(|&effect| effect == "presentation").count();
        let title = capitalised(&plural(singular(table)));
        Group { table: table.name(), title, gameplay, presentation }
    });

    // Values that are cut to nothing would crowd out every other cut.
    let lists = [
        ("Largest increases", 0.0..f64::INFINITY),
        ("Largest cuts", (-100.0_f64).next_up()..0.0),
        ("Cut to zero", -100.0..(-100.0_f64).next_up()),
    ];
    let largest = lists.map(|(title, percentages)| {
        let each = records.iter().filter(|record| record.affects_play).filter_map(|record| {
            let lines = record.item.lines.iter().rev();
            let sized = lines.filter_map(|line| Some((line.percent?.0, line)));
            let sized = sized
                .filter(|it| percentages.contains(&it.0))
                .map(|(it, line)| (it.abs(), record, line));
            sized.max_by(|a, b| a.0.total_cmp(&b.0))
        });
        let mut each: Vec<_> = each.collect();
        each.sort_by(|a, b| b.0.total_cmp(&a.0));
        let first = each.into_iter().take(LARGEST);
        (title, first.map(|(_, record, line)| (record.link(pictures), Change(line))).collect())
    });
    html(&Summary { title, notes, groups: groups.collect(), others, largest })
}
