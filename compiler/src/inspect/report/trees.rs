//! The rest of `gamedata/`, as trees of sections that fold.
//!
//! Invariant: a tree is kept flat, so that no depth of nesting costs stack.

use askama::Template;
use tadb_runtime::records::{GamedataFile, HelpLine, LosTable};
use tadb_runtime::{Pack, Row, Table, View};

use super::Input;
use super::cell::Cell;
use super::facts::Facts;
use super::listing::Column::{Numbers, Words};
use super::listing::Listing;
use super::page::{Tab, html};
use super::search::Search;
use crate::base::counted;

pub(super) const TAB: Tab = Tab { id: "gamedata", label: "Other gamedata" };

/// A file with more sections than this gets a search box.
const FEW: usize = 24;

/// The tables whose records are each a section with a name and some keys.
const SECTION_TABLES: [(&str, Table); 6] = [
    ("allsound", Table::Sound),
    ("category", Table::CategoryDescription),
    ("meteor", Table::Meteor),
    ("sidedata", Table::General),
    ("translate", Table::Translation),
    ("version", Table::Version),
];

#[derive(Template)]
#[template(path = "trees.html")]
struct Trees<'a>(Vec<File<'a>>);

#[derive(Default)]
struct File<'a> {
    stem: &'a str,
    size: String,
    keys: Facts<'a>,
    /// Each section, followed by those within it.
    sections: Vec<Branch<'a>>,
    /// What stands for the sections where they would say too little or too much.
    summary: Option<Listing<'a>>,
    is_unread: bool,
}

struct Branch<'a> {
    name: Cell<'a>,
    keys: Facts<'a>,
    /// How many sections end after its keys: 0 if the next one lies within it.
    ends: u32,
}

pub(super) fn any(rules: &Input<'_>) -> bool {
    let tables = SECTION_TABLES.iter().map(|&(_, table)| table);
    let mut tables = tables.chain([Table::HelpLine, Table::LosTable, Table::GamedataFile]);
    tables.any(|table| rules.has(table))
}

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
    let pack = rules.pack;
    let tables = SECTION_TABLES.iter().filter_map(|&(stem, table)| of_table(rules, stem, table));
    let others = pack.all::<GamedataFile>().map(|file| of_tree(rules, file));
    let mut files: Vec<_> = tables.chain(help(pack)).chain(sight(pack)).chain(others).collect();
    files.sort_by_key(|file| file.stem);
    vec![html(&Trees(files))]
}

fn of_table<'a>(rules: &Input<'a>, stem: &'a str, table: Table) -> Option<File<'a>> {
    let section = |row: Row<'a>| Branch {
        name: Cell::text(table.name_of(row)),
        keys: Facts::of_record(rules, row, 1),
        ends: 1,
    };
    let sections: Vec<_> = rules.pack.rows(table).map(section).collect();
    let size = counted(sections.len(), "section");
    (!sections.is_empty()).then(|| File { stem, size, sections, ..File::default() })
}

fn of_tree<'a>(rules: &Input<'a>, file: View<'a, GamedataFile>) -> File<'a> {
    let stored = file.list(file.sections);
    let next_depths = stored.clone().skip(1).map(|next| next.depth).chain([0]);
    let mut open = 0;
    let sections = stored.zip(next_depths).map(|(section, next_depth)| {
        open += 1;
        let ends = open - next_depth.min(open);
        open -= ends;
        let name = Cell::text(section.text(section.section));
        let keys = Facts::of_record(rules, section.row(), section.row().layout().fields.len());
        Branch { name, keys, ends }
    });
    let sections: Vec<_> = sections.collect();
    let (size, keys) = (counted(sections.len(), "section"), Facts::of_record(rules, file.row(), 1));
    File { stem: file.text(file.file), size, keys, sections, summary: None, is_unread: true }
}

fn help<'a>(pack: &'a Pack<'a>) -> Option<File<'a>> {
    let lines = pack.all::<HelpLine>();
    let size = counted(lines.len(), "line");
    let rows =
        lines.map(|it| [it.line, it.key, it.description].map(|text| Cell::text(it.text(text))));
    summarised("help", size, Listing::new(["Line", "Key", "Description"].map(Words), rows))
}

/// `los.tdf` can hold a million points, of which only the shape means anything to a reader.
fn sight<'a>(pack: &'a Pack<'a>) -> Option<File<'a>> {
    let tables = pack.all::<LosTable>();
    let size = counted(tables.len(), "table");
    let rows = tables.map(|table| {
        let lengths = table.list(table.lines).map(|line| pack.list(line.points).len());
        [
            Cell::text(table.text(table.section)),
            Cell::of(lengths.len()),
            Cell::of(lengths.clone().sum::<usize>()),
            Cell::of(lengths.max().unwrap_or(0)),
        ]
    });
    let [lines, points] = ["Lines", "Points"].map(|title| Numbers(title, ""));
    let columns = [Words("Table"), lines, points, Numbers("Longest line", "cells")];
    summarised("los", size, Listing::new(columns, rows))
}

fn summarised<'a>(stem: &'a str, size: String, summary: Listing<'a>) -> Option<File<'a>> {
    (!summary.is_empty()).then(|| File { stem, size, summary: Some(summary), ..File::default() })
}
