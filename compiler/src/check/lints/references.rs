//! Names that find nothing: whose fault that is, and what it costs.

use std::cell::OnceCell;

use foldhash::HashMap;
use tadb_schema::Table;

use super::{Rules, slots};
use crate::base::{FileId, Span, Suggester, listed, singular};
use crate::check::diagnostics::{Code, Fault, Level, Place};
use crate::check::{Checker, run_on};
use crate::input::game::Game;
use crate::rules::{Outcome, Role, table_of};

/// A name that finds nothing.
pub(super) struct Miss<'a> {
    pub(super) table: Table,
    pub(super) name: String,
    role: Role,
    /// The name of the record that holds it.
    pub(super) user: &'a str,
    /// The key that holds it, in lower case.
    pub(super) key: String,
    pub(super) span: Span,
}

pub(super) fn check(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let Rules { pack, game, .. } = rules;
    let mut misses = find_misses(rules);
    slots::check_replaced(cx, rules, &misses);

    misses.retain(|miss| !cx.is_lost(miss.table, &miss.name));
    let into_nothing: Vec<_> =
        misses.extract_if(.., |miss| pack.rows(miss.table).len() == 0).collect();
    missing_tables(cx, &into_nothing, misses.iter().any(|miss| !miss.is_idiom()));

    let suggesters: [OnceCell<Suggester<'_>>; Table::ALL.len()] = Default::default();
    let nearest = |miss: &Miss<'_>| {
        let names = || pack.rows(miss.table).map(|row| miss.table.name_of(row));
        let suggester = suggesters[miss.table as usize].get_or_init(|| Suggester::new(names()));
        // The name that is nearest to a missing `x_heap` is often its own user, `x_dead`.
        suggester.nearest(&miss.name).filter(|&it| miss.table != Table::Feature || it != miss.user)
    };
    let removed = OnceCell::new();
    for miss in &misses {
        let wants_hint = cx.wants_hint(miss.span);
        cx.report(Level::note_if(miss.is_idiom()), code_for(miss.table), miss.span, || {
            let folded = miss.name.to_ascii_lowercase();
            // A mod that hides a definition breaks its base's users, and is told so.
            let removed = game.file(miss.span.file).in_base().then(|| removed.get_or_init(|| removed_names(game)));
            match removed.and_then(|removed| removed.get(&(miss.table, folded.clone()))) {
                Some(&file) => {
                    let hider = game.file(file);
                    miss.words(rules, None)
                        .also(file, "")
                        .note(format!("{hider} hides the file that had it, and is never merged with it"))
                        .help("copy what is still needed from the hidden file; `tadb which` finds that")
                        .cause(hider.to_string())
                }
                None => {
                    let nearest = wants_hint.then(|| nearest(miss)).flatten();
                    miss.words(rules, nearest).suggest(nearest).cause(folded)
                }
            }
        });
    }
}

fn find_misses(rules: Rules<'_>) -> Vec<Miss<'_>> {
    let game = rules.game;
    let misses = rules.decisions.iter().filter_map(|decision| {
        let Outcome::Unresolved { table, user, role } = decision.outcome else { return None };
        let entry = game.field(decision.node);
        let (name, span) = match entry {
            Some(entry) if role == Role::DamageTarget => (entry.key(), entry.key_span()),
            Some(entry) if run_on::runs_on(entry) => return None,
            _ => game.text_of(decision.node),
        };
        let key = entry
            .filter(|_| role == Role::Value)
            .map(|it| game.quote(it.key()).to_ascii_lowercase());
        let (name, user) =
            (game.decode(name).into_owned(), user.map_or("", |user| rules.name(user)));
        Some(Miss { table, name, role, user, key: key.unwrap_or_default(), span })
    });
    misses.collect()
}

/// One warning for all the names that point into tables with no records.
fn missing_tables(cx: &mut Checker<'_>, misses: &[Miss<'_>], has_other_misses: bool) {
    let game = cx.game;
    let misses: Vec<_> = misses.iter().filter(|miss| !miss.is_idiom()).collect();
    let first = misses.iter().min_by_key(|miss| (game.file(miss.span.file).in_base(), miss.span));
    let Some(first) = first else { return };
    cx.warn(Code::MissingTable, Place::Span(first.span), || {
        let absent = Table::ALL.iter().filter(|&&table| misses.iter().any(|miss| miss.table == table));
        let absent = listed(absent.map(|table| table.name().replace('_', " ")), 6);
        Fault::new(format!("this looks like part of a game: it names {absent}, but has none"))
            .label("this finds nothing, for one")
            .note("such names are kept as text, and are not checked")
            .note_if(has_other_misses, "that game may also have the other names that find nothing")
            .help(match game.sources().bases() {
                [] => "give the game that it lies over with `--base PATH`, or with `base` in tadb.toml",
                _ => "the base has none either: check that `--base` names the game's own folder",
            })
    });
}

/// The names that base files define, with the source's file that hides each.
fn removed_names(game: &Game) -> HashMap<(Table, String), FileId> {
    let mut removed = HashMap::default();
    for id in game.sources().ids().filter(|&id| !game.file(id).in_base()) {
        let Some(table) = table_of(game, id) else { continue };
        let is_named_by_key = matches!(table, Table::Unit | Table::MovementClass);
        for (_, copy) in game.load_hidden(id) {
            for section in copy.root().sections() {
                let name = section.get(table.name_key()).filter(|_| is_named_by_key);
                let name = game.decode(name.map_or(section.name(), |it| it.value()));
                removed.insert((table, name.to_ascii_lowercase()), id);
            }
        }
    }
    removed
}

fn code_for(table: Table) -> Code {
    match table {
        Table::Weapon => Code::UnknownWeapon,
        Table::MovementClass => Code::UnknownMovementClass,
        Table::SoundCategory => Code::UnknownSoundCategory,
        Table::Feature => Code::UnknownFeature,
        _ => Code::UnknownUnit,
    }
}

impl Miss<'_> {
    /// Whether released mods write this on purpose.
    fn is_idiom(&self) -> bool {
        match self.role {
            Role::DamageTarget => true,
            Role::ListBuilder | Role::DownloadBuilder => self.name.eq_ignore_ascii_case("blank"),
            _ => self.table == Table::SoundCategory && self.name.eq_ignore_ascii_case("none"),
        }
    }

    /// `nearest` is the name that may have been meant.
    fn words(&self, rules: Rules<'_>, nearest: Option<&str>) -> Fault {
        let Self { user, key, table, .. } = self;
        let is_listed_anyway = || {
            let found = nearest.and_then(|name| rules.pack.unit(name)).zip(rules.pack.unit(*user));
            found.is_some_and(|(unit, builder)| builder.builds().any(|entry| entry.id == unit.id))
        };
        let consequence = match (self.role, table, &**key) {
            (Role::DamageTarget, ..) => format!("this damage of [{user}] applies to nothing"),
            (Role::ListBuilder, ..) => "no builder gets this list".to_owned(),
            (Role::DownloadBuilder, ..) => "no builder gets this button".to_owned(),
            (Role::ListEntry, ..) if is_listed_anyway() => {
                format!("this entry adds nothing to the list of {user}")
            }
            (Role::ListEntry, ..) => format!("the computer player's {user} loses an entry"),
            (Role::Button, ..) => format!("this button of {user} builds nothing"),
            (_, Table::Unit, _) => format!("the side {user} has no commander"),
            (_, Table::MovementClass, _) => {
                format!("{user} moves by its own keys and the game's defaults")
            }
            (_, Table::SoundCategory, _) => match self.name.parse::<u16>() {
                Ok(number @ 1..) => format!("{user} gets the sounds of category number {number}"),
                _ => format!("{user} gets the sounds of the first category"),
            },
            (_, Table::Feature, "corpse") => {
                format!("the game exits when it loads the wreck of {user}")
            }
            (_, Table::Feature, _) => {
                format!("the game exits when it loads {user}, for its `{key}`")
            }
            (.., "explodeas") => format!("{user} dies with the blast in slot 0"),
            (.., "selfdestructas") => format!("{user} destroys itself with the blast in slot 0"),
            _ => format!("{user} has no `{key}`"),
        };
        let differs = matches!(table, Table::SoundCategory | Table::Feature)
            || consequence.ends_with("slot 0");
        let (kind, name) = (singular(*table), rules.game.quote(&rules.game.encode(&self.name)));
        Fault::new(format!("{consequence}: there is no {kind} `{name}`"))
            .note_if(differs, &format!("the pack holds no {kind} here"))
    }
}
