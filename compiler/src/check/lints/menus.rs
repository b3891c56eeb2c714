//! Download entries and buttons that a player does not get.

use foldhash::{HashMap, HashSet};
use tadb_schema::records::Unit;

use super::repeats::packer_order;
use super::{OVERWRITES, Rules};
use crate::check::diagnostics::{Code, Fault, Level};
use crate::check::{Checker, run_on};
use crate::input::settings::Folder;
use crate::rules::Outcome::Dropped;
use crate::rules::{ENTRIES_TO_A_FILE, Outcome, Reason, keys_for_button};
use crate::syntax::{NodeId, Section};

pub(super) fn sixth_entry(cx: &mut Checker<'_>, section: Section<'_>) {
    let game = cx.game;
    cx.warn(Code::DownloadNotRead, section.span(), || {
        let name = game.quote(section.name());
        Fault::new(format!(
            "[{name}] {OVERWRITES}: a download file has room for {ENTRIES_TO_A_FILE} entries"
        ))
        .note("the pack leaves it out")
        .help("move it to another file")
        .cause(section.id().file.index().to_string())
    });
}

/// A download entry without one of its two names.
pub(super) fn void_entry(cx: &mut Checker<'_>, section: Section<'_>, key: &str) {
    if !run_on::is_swallowed_or_misspelt(section, key) {
        let game = cx.game;
        cx.warn(Code::DownloadNotRead, section.span(), || {
            let (name, key) = (game.quote(section.name()), key.to_ascii_uppercase());
            Fault::new(format!("the game fills [{name}] from stale memory: it has no `{key}`"))
                .note("the pack leaves it out")
                .help(format!("add `{key}`, or remove the section"))
        });
    }
}

pub(super) fn check(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let mut buttons = FreeButtons { rules, free: HashMap::default(), moved: HashSet::default() };
    for decision in rules.decisions.iter() {
        let at = decision.node;
        match decision.outcome {
            Dropped(Reason::ButtonTaken { builder, by, page, button, is_other_unit: true }) => {
                clash(cx, &mut buttons, builder, [at, by], (page, button));
            }
            Dropped(Reason::NoPage { builder }) => no_page(cx, &mut buttons, builder, at),
            Outcome::NoSuchButton { builder, page, button } => {
                no_such_button(cx, &mut buttons, builder, at, (page, button))
            }
            _ => {}
        }
    }
    unreachable_units(cx, rules);
}

/// Hands out each builder's free buttons, so that following all the advice makes no new clash.
struct FreeButtons<'a> {
    rules: Rules<'a>,
    free: HashMap<u32, Box<dyn Iterator<Item = (u32, u8)> + 'a>>,
    /// The entries that the author has been told to move.
    moved: HashSet<NodeId>,
}

impl FreeButtons<'_> {
    fn next_free(&mut self, builder: u32) -> String {
        let menus = &self.rules.decisions.menus;
        let all = || Box::new(menus.free_buttons(builder as usize)) as _;
        let free = self.free.entry(builder).or_insert_with(all);
        let Some((page, button)) = free.next() else { return "no button is free".to_owned() };
        let keys =
            keys_for_button(page, button).map(|(key, value)| format!("{key}={value};")).join(" ");
        match menus.page(builder as usize, page) {
            Some(_) => format!("`{keys}` is free"),
            None => format!("try `{keys}`, and give the game's pages with `--base` to be sure"),
        }
    }
}

fn clash(
    cx: &mut Checker<'_>,
    buttons: &mut FreeButtons<'_>,
    builder: u32,
    [loser, winner]: [NodeId; 2],
    (page, button): (u8, u8),
) {
    let (game, name) = (cx.game, buttons.rules.unit_name(builder));
    let [(lost, lost_at), (shown, shown_at)] = [loser, winner].map(|node| game.text_of(node));
    let is_download = game.file(lost_at.file).folder() == Folder::Download;
    // The fault is shown where the author can mend it.
    let mut places = [(shown_at, "this takes the button"), (lost_at, "this loses it")];
    let is_in_base = game.file(shown_at.file).in_base() && !game.file(lost_at.file).in_base();
    if (is_in_base || !buttons.moved.insert(winner)) && is_download {
        places.reverse();
    }
    cx.warn(Code::ButtonClash, places[0].0, || {
        let [lost, shown] = [lost, shown].map(|name| game.quote(name));
        Fault::new(format!(
            "{name} shows {shown} in place of {lost}: both are on page {page}, button {button}"
        ))
        .label(places[0].1)
        .also(places[1].0, places[1].1)
        .help(format!("move this entry: {}", buttons.next_free(builder)))
    });
    if is_download {
        packer_order(cx, shown_at, lost_at, &format!("entry for the menu of {name}"));
    }
}

fn no_page(cx: &mut Checker<'_>, buttons: &mut FreeButtons<'_>, builder: u32, at: NodeId) {
    let (game, name) = (cx.game, buttons.rules.unit_name(builder));
    let (entry, (unit, span)) = (game.section(at.section), game.text_of(at));
    let key = entry.get("menu");
    if key.is_none() && run_on::is_swallowed_or_misspelt(entry, "menu") {
        return;
    }
    // Mods leave both keys out to add a unit to the computer player's list alone.
    let is_meant = key.or(entry.get("button")).is_none();
    let place = key.map_or(span, |it| it.value_span());
    cx.report(Level::note_if(is_meant), Code::NoSuchButton, place, || {
        let unit = game.quote(unit);
        Fault::new(format!("{name} shows no button for {unit}: this entry is on no page"))
            .note("`MENU=2` is the first page")
            .help(buttons.next_free(builder))
    });
}

fn no_such_button(
    cx: &mut Checker<'_>,
    buttons: &mut FreeButtons<'_>,
    builder: u32,
    at: NodeId,
    (page, button): (u8, u8),
) {
    let (game, rules) = (cx.game, buttons.rules);
    let (name, (unit, span)) = (rules.unit_name(builder), game.text_of(at));
    let file = rules.decisions.menus.page(builder as usize, page.into());
    let key = game.section(at.section).get(if file.is_some() { "button" } else { "menu" });
    cx.warn(Code::NoSuchButton, key.map_or(span, |it| it.value_span()), || {
        let (unit, place) = (game.quote(unit), format!("page {page} of {name}"));
        let fault = match file.map(|file| (file.file, file.gadget(button))) {
            Some((_, Some(gadget))) => {
                let (taken, span) = game.text_of(gadget.at);
                let why = format!("on {place}, button {button} is not for a unit");
                Fault::new(format!("{unit} takes the place of `{}`: {why}", game.quote(taken)))
                    .also(span, "this is lost")
            }
            Some((file, None)) => {
                Fault::new(format!("{unit} {OVERWRITES}: {place} has no button {button}"))
                    .also(file, "")
            }
            None => Fault::new(format!(
                "{unit} has no button: there is no {place}, and its side has no page for downloads"
            )),
        };
        fault.help(buttons.next_free(builder))
    });
}

fn unreachable_units(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let pack = rules.pack;
    let buttons = pack.units().flat_map(|unit| unit.list(unit.menu));
    let mut reached: HashSet<_> = buttons.map(|it| it.id.0).collect();
    // Part of a game may well have its menus in another part.
    if pack.sides().len() == 0 || reached.is_empty() {
        return;
    }
    reached.extend(pack.sides().filter_map(|side| Some(side.commander()?.id.0)));
    for (unit, section) in rules.with_sections::<Unit>().filter(|it| !reached.contains(&it.0.id.0))
    {
        cx.report(Level::Note, Code::UnreachableUnit, section.span(), || {
            Fault::new(format!("no player can build {}: it is on no menu", unit.unitname()))
                .help("give it a button, with a page or a download entry; `tadb slots` lists the free ones")
        });
    }
}
