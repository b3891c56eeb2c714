//! What the computer player loses from its build lists, and other numbered keys that are dropped.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use tadb_schema::Table;

use super::repeats::packer_order;
use super::{OVERWRITES, Rules};
use crate::base::listed;
use crate::check::diagnostics::{Code, Fault, Level};
use crate::check::fix::{Change, Edit};
use crate::check::{Checker, run_on};
use crate::rules::{Decision, Outcome, Reason, is_retail_list};
use crate::syntax::{KeyValue, NodeId, Section, SectionId, number, numbered};

const CANBUILD: &str = "canbuild";

pub(super) fn check(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let (game, mut lists) = (rules.game, Lists { rules, built: HashMap::default() });
    let prefix = |it: &Decision| match it.outcome {
        Outcome::Dropped(Reason::PastGap { prefix, .. }) => Some(prefix),
        Outcome::Dropped(Reason::NotNumbered { .. }) => Some(CANBUILD),
        _ => None,
    };
    let is_one_gap = |a: &Decision, b: &Decision| {
        a.node.section == b.node.section && prefix(a).is_some() && prefix(a) == prefix(b)
    };
    for run in rules.decisions.runs(is_one_gap) {
        let node = run[0].node;
        match run[0].outcome {
            Outcome::Dropped(Reason::PastGap { missing, .. } | Reason::NotNumbered { missing }) => {
                let is_other = |it: &Decision| {
                    matches!(it.outcome, Outcome::Dropped(Reason::NotNumbered { .. }))
                };
                let keys: Vec<_> = run.iter().filter_map(|it| game.field(it.node)).collect();
                let (others, lost) = keys.split_at(run.partition_point(is_other));
                let lost = lists.misspelt_keys(cx, others, lost, missing);
                lists.gap(cx, lost, prefix(&run[0]).unwrap_or_default(), missing);
            }
            Outcome::Dropped(Reason::NotABuilder { unit, is_download }) => {
                not_a_builder(cx, rules, node, unit, is_download)
            }
            Outcome::Dropped(Reason::ListFull { builder, last_download, is_download }) => {
                lists.full(cx, node, rules.unit_name(builder), last_download, is_download);
            }
            Outcome::OverrunsList { builder } => overruns(cx, node, rules.unit_name(builder)),
            _ => {}
        }
    }
}

/// Says which units a builder's list lacks in the end.
struct Lists<'a> {
    rules: Rules<'a>,
    /// By the builder's id, the ids of the units in its list.
    built: HashMap<u32, HashSet<u32>>,
}

impl Lists<'_> {
    /// Whether the list of `builder` has the unit that `entry` names, from some other entry.
    fn has(&mut self, builder: &str, entry: KeyValue<'_>) -> bool {
        let Rules { pack, game, .. } = self.rules;
        let found = pack.unit(builder).zip(pack.unit(&game.decode(entry.value())));
        found.is_some_and(|(builder, unit)| {
            let ids = || builder.builds().map(|entry| entry.id.0).collect();
            self.built.entry(builder.id.0).or_insert_with(ids).contains(&unit.id.0)
        })
    }

    /// What it costs that these entries of one list are not read.
    fn loss(&mut self, entries: &[KeyValue<'_>]) -> String {
        let game = self.rules.game;
        let builder = game.quote(entries[0].section().name());
        let lost = entries.iter().filter(|&&it| !it.value().is_empty() && !self.has(&builder, it));
        match listed(lost.map(|entry| game.quote(entry.value())), 6) {
            none if none.is_empty() => {
                format!("part of [{builder}] is not read, though nothing is lost")
            }
            units => format!("the computer player's {builder} loses {units}"),
        }
    }

    /// Reports the keys of a list that are not `canbuild` and a number. One may be meant as the
    /// `missing` one, which accounts for those `lost` after it. Returns those not accounted for.
    fn misspelt_keys<'k, 'a>(
        &mut self,
        cx: &mut Checker<'_>,
        others: &[KeyValue<'a>],
        mut lost: &'k [KeyValue<'a>],
        missing: u32,
    ) -> &'k [KeyValue<'a>] {
        let (game, wanted) = (cx.game, format!("{CANBUILD}{missing}"));
        for &entry in others {
            let digits = entry.key().iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            let is_missing = number::int(&entry.key()[entry.key().len() - digits..]) as u32
                == missing
                || digits == 0 && run_on::is_misspelling(entry.key(), &wanted);
            let cut_off = if is_missing { std::mem::take(&mut lost) } else { &[] };
            cx.warn(Code::UnknownKey, entry.key_span(), || {
                let loss = self.loss(&[&[entry], cut_off].concat());
                Fault::new(format!("{loss}: the game does not read `{}`", game.quote(entry.key())))
                    .note_if(!cut_off.is_empty(), "it stops at the first number that is missing")
                    .help("the keys are `canbuild1`, `canbuild2` and so on, without a leading zero")
                    .suggest(is_missing.then_some(&wanted))
            });
        }
        lost
    }

    fn gap(&mut self, cx: &mut Checker<'_>, lost: &[KeyValue<'_>], prefix: &str, missing: u32) {
        let (game, wanted) = (cx.game, format!("{prefix}{missing}"));
        let Some(first) = lost.first().filter(|first| !run_on::swallows(first.section(), &wanted))
        else {
            return;
        };
        cx.warn(Code::NumberingGap, first.key_span(), || {
            let (loss, edits) = match prefix {
                CANBUILD => (self.loss(lost), renumbered(first.section(), lost, missing)),
                _ => {
                    let sounds = listed(lost.iter().map(|entry| game.quote(entry.value())), 6);
                    (format!("[{}] loses {sounds}", game.quote(first.section().name())), Vec::new())
                }
            };
            Fault::new(format!("{loss}: the game stops at the missing `{wanted}`"))
                .label("not read, nor any after it")
                .help("number the keys without a gap")
                .fix(Ok(edits))
        });
    }

    fn full(
        &mut self,
        cx: &mut Checker<'_>,
        at: NodeId,
        builder: &str,
        last_download: Option<SectionId>,
        is_download: bool,
    ) {
        let game = cx.game;
        let Some(entry) = game.field(at) else { return };
        let (limits, is_lost) = (game.settings().limits, !self.has(builder, entry));
        let overwrites = !is_download && is_retail_list(game.settings());
        cx.report(Level::note_if(!is_lost && !overwrites), Code::MenuFull, entry.value_span(), || {
            let (unit, room) = (game.quote(entry.value()), if is_download { limits.downloads } else { limits.build_list });
            let full = format!("is full at {room} entries");
            let fault = match (overwrites, is_lost) {
                (true, _) => Fault::new(format!("{unit} {OVERWRITES}: the computer player's list for {builder} {full}"))
                    .note("the pack leaves this entry out"),
                (_, true) => Fault::new(format!("the computer player's {builder} loses {unit}: its list {full}")),
                (_, false) => Fault::new(format!("this entry for {unit} is not needed: the list of {builder} {full}, and has it")),
            };
            fault.note_if(is_download, "a player's menu has no such limit").help(FEWER).cause(builder)
        });
        if let Some(kept) = last_download {
            let what = format!("entry for the list of {builder}");
            packer_order(cx, game.section(kept).span(), entry.value_span(), &what);
        }
    }
}

const FEWER: &str =
    "remove an entry or, for a patched engine, raise `build_list` under [limits] in tadb.toml";

fn overruns(cx: &mut Checker<'_>, at: NodeId, builder: &str) {
    let (game, (unit, span)) = (cx.game, cx.game.text_of(at));
    cx.warn(Code::MenuFull, span, || {
        let (unit, room) = (game.quote(unit), game.settings().limits.build_list);
        Fault::new(format!("{unit} {OVERWRITES}: the computer player's list for {builder} has room for {room} entries"))
            .note("the game adds one download entry too many, and so does the pack")
            .help(FEWER)
    });
}

/// The edits that close the gap. A list that may hold the missing key in some other form (misspelt,
/// swallowed, or under a number given twice) gets none.
fn renumbered(list: Section<'_>, lost: &[KeyValue<'_>], missing: u32) -> Vec<Edit> {
    if list.entries().count() + 1 != missing as usize + lost.len()
        || list.odd_entries().next().is_some()
    {
        return Vec::new();
    }
    let edit = |(entry, to): (&KeyValue<'_>, u32)| {
        let (key, from) = (entry.key_span().range(), numbered(entry.key(), CANBUILD)?);
        let (range, bytes) = (key.start + CANBUILD.len()..key.end, to.to_string().into_bytes());
        Some(Edit { range, bytes, change: Change::Renumber { from, to } })
    };
    lost.iter().zip(missing..).filter_map(edit).collect()
}

fn not_a_builder(cx: &mut Checker<'_>, rules: Rules<'_>, at: NodeId, unit: u32, is_download: bool) {
    let (game, name) = (cx.game, rules.unit_name(unit));
    let Some(section) = rules.section(Table::Unit, unit as usize) else { return };
    if !is_download && game.section(at.section).entries().next().is_none() {
        return;
    }
    // A download entry is only a note, so its unit's keys are looked at only if it is listed.
    let flag = OnceCell::new();
    let flag = || *flag.get_or_init(|| section.get("builder"));
    // `Builder=2` and `Builder=true` have been reported as what they read as.
    let is_misread = |key: KeyValue<'_>| !key.value().iter().all(|byte| b"0.".contains(byte));
    if !is_download
        && flag().map_or_else(|| run_on::is_swallowed_or_misspelt(section, "builder"), is_misread)
    {
        return;
    }
    let is_meant = is_download || flag().is_some_and(|key| key.value() == b"0");
    cx.report(Level::note_if(is_meant), Code::NotABuilder, game.text_of(at).1, || {
        Fault::new(format!("the computer player builds nothing with {name}: it is not a builder"))
            .also(flag().map_or(section.span(), KeyValue::value_span), "this needs `Builder=1;`")
            .note_if(is_download, "a player gets the button all the same")
            .cause(name)
    });
}
