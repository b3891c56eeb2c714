//! Chooses which weapons and download entries give way, and where they go.
//!
//! Invariant: only sections of added archives move. The game's own keep their places, and among
//! added ones so does the one that has the place now.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use tadb_runtime::{Table, Value};

use super::{Install, archive_name, folded_path};
use crate::base::FileId;
use crate::check::diagnostics::Place;
use crate::check::lints::free_weapon_slots;
use crate::compile::Compilation;
use crate::input::settings::Folder;
use crate::inspect::diff::{Diff, Kind};
use crate::rules::{Outcome, Reason, RecordId, keys_for_button, name_of};
use crate::syntax::{NodeId, Section};

/// A weapon or a unit, and its new place.
pub(super) struct Move<'a> {
    /// Its name, in lower case.
    name: String,
    /// The sections that put it in the old place. Several archives may each have one.
    pub(super) sections: Vec<Section<'a>>,
    to: NewPlace,
    /// What moves from where to where.
    pub(super) words: String,
}

enum NewPlace {
    Slot(u32),
    /// The builder is given by its position.
    Button {
        builder: u32,
        page: u32,
        button: u8,
    },
}

/// The moves, and why others cannot be made.
#[derive(Default)]
pub(super) struct Plan<'a> {
    pub(super) moves: Vec<Move<'a>>,
    pub(super) obstacles: Vec<String>,
}

/// A section that asks for a place, and the name of what it would put there.
#[derive(Clone, Copy)]
struct Claim<'a> {
    name: &'a [u8],
    section: Section<'a>,
}

impl Move<'_> {
    /// The keys to set in each section.
    pub(super) fn values(&self) -> Vec<(&'static str, u32)> {
        match self.to {
            NewPlace::Slot(slot) => vec![("ID", slot)],
            NewPlace::Button { page, button, .. } => keys_for_button(page, button).into(),
        }
    }

    fn has_worked(&self, after: &Install<'_>) -> bool {
        match self.to {
            NewPlace::Slot(slot) => {
                after.pack.weapon(&*self.name).is_some_and(|it| it.id.0 == slot)
            }
            NewPlace::Button { builder, page, button } => {
                let buttons = after.compiled.decisions.menus.buttons(builder as usize);
                let found =
                    buttons.binary_search_by_key(&(page, button.into()), |it| (it.page, it.button));
                found.is_ok_and(|at| {
                    after.folded(after.compiled.game.text_of(buttons[at].at).0) == self.name
                })
            }
        }
    }
}

impl<'a> Install<'a> {
    /// What to move, leaving the `frozen` files as they are.
    pub(super) fn plan(&self, frozen: &BTreeSet<FileId>) -> Plan<'a> {
        let (game, added) = (&self.compiled.game, &self.added);
        let may_move = |section: Section<'_>| {
            let (id, file) = (section.id().file, game.file(section.id().file));
            matches!(file.folder(), Folder::Weapons | Folder::Download)
                && archive_name(file.layer()).is_some_and(|name| added.contains(&name))
                && !frozen.contains(&id)
        };
        let mut plan = Plan::default();
        self.move_weapons(&mut plan, &may_move);
        self.move_buttons(&mut plan, &may_move);
        for file in frozen.iter().map(|&id| game.file(id)) {
            let why = "a move there would cause another conflict";
            plan.obstacles.push(format!("{file} is left as it is: {why}"));
        }
        plan
    }

    fn move_weapons(&self, plan: &mut Plan<'a>, may_move: &dyn Fn(Section<'_>) -> bool) {
        let Compilation { game, decisions, .. } = self.compiled;
        let claim = |id| Claim { name: game.section(id).name(), section: game.section(id) };
        let (mut by_slot, mut giving_way) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for it in decisions.replaced() {
            by_slot.entry(it.slot).or_insert_with(|| vec![claim(it.winner)]).push(claim(it.loser));
        }
        let copies = copied_weapons(self.compiled);
        for (slot, claims) in by_slot {
            let (staying, others) = self.split(&claims, may_move);
            let is_copy = |it: &Claim<'_>| id_of(it.section).is_some_and(|id| copies.contains(&id));
            let mut names = HashSet::default();
            let mut namesakes =
                staying.iter().filter(|it| !is_copy(it) && !names.insert(self.folded(it.name)));
            plan.obstacles.extend(namesakes.next().map(|it| self.name_is_taken(it.name)));
            giving_way.extend(others.into_iter().map(|claims| (slot.to_string(), claims)));
        }
        for it in decisions.iter() {
            if let Outcome::Dropped(Reason::NoSlot { id: Some(id) }) = it.outcome
                && may_move(game.section(it.node.section))
            {
                giving_way.push((game.quote(game.text_of(id).0), vec![claim(it.node.section)]));
            }
        }

        let free = free_weapon_slots(self.pack, game.settings().limits.weapons);
        let (mut free, mut moved) = (free.into_iter().flatten(), HashSet::default());
        for (from, claims) in giving_way {
            let (name, shown) = (self.folded(claims[0].name), game.quote(claims[0].name));
            let is_elsewhere =
                self.pack.weapon(&*name).is_some_and(|it| it.id.0.to_string() != from);
            if is_elsewhere || !moved.insert(name.clone()) {
                plan.obstacles.push(self.name_is_taken(claims[0].name));
            } else if let Some(slot) = free.next() {
                let words = format!("weapon {shown} from ID {from} to {slot}");
                plan.moves.push(self.new_move(name, &claims, NewPlace::Slot(slot), &words));
            } else {
                plan.obstacles.push(format!("weapon {shown}: no ID is free"));
            }
        }
    }

    fn move_buttons(&self, plan: &mut Plan<'a>, may_move: &dyn Fn(Section<'_>) -> bool) {
        let Compilation { game, decisions, .. } = self.compiled;
        let claim =
            |at: NodeId| Claim { name: game.text_of(at).0, section: game.section(at.section) };
        // For each place: whether it is no unit's button at all, and who asks for it.
        let mut by_place = BTreeMap::<_, (bool, Vec<_>)>::new();
        for it in decisions.iter() {
            match it.outcome {
                Outcome::Dropped(Reason::ButtonTaken { builder, by, page, button, .. }) => {
                    let (_, claims) = by_place.entry((builder, page, button)).or_default();
                    claims.extend(claims.is_empty().then(|| claim(by)));
                    claims.push(claim(it.node));
                }
                Outcome::NoSuchButton { builder, page, button } => {
                    let (is_void, claims) = by_place.entry((builder, page, button)).or_default();
                    *is_void = true;
                    claims.push(claim(it.node));
                }
                _ => {}
            }
        }

        let mut free = HashMap::default();
        for ((builder, old_page, old_button), (is_void, claims)) in by_place {
            let giving_way = match is_void {
                true => self.by_name(claims.into_iter().filter(|it| may_move(it.section))),
                false => self.split(&claims, may_move).1,
            };
            let owner = name_of(self.pack, RecordId { table: Table::Unit, position: builder });
            let free = free
                .entry(builder)
                .or_insert_with(|| decisions.menus.free_buttons(builder as usize));
            for claims in giving_way {
                let unit = format!("unit {} in the menu of {owner}", game.quote(claims[0].name));
                let Some((page, button)) = free.next() else {
                    plan.obstacles.push(format!("{unit}: no button is free"));
                    continue;
                };
                let words = format!(
                    "{unit} from page {old_page}, button {old_button} to page {page}, button {button}"
                );
                let to = NewPlace::Button { builder, page, button };
                plan.moves.push(self.new_move(self.folded(claims[0].name), &claims, to, &words));
            }
        }
    }

    /// Of the claims to one place, which start with the one that has it: those that stay, and by
    /// name those that give way.
    fn split(
        &self,
        claims: &[Claim<'a>],
        may_move: &dyn Fn(Section<'_>) -> bool,
    ) -> (Vec<Claim<'a>>, Vec<Vec<Claim<'a>>>) {
        let fixed = claims.iter().filter(|it| !may_move(it.section));
        let mut names: HashSet<_> = fixed.map(|it| self.folded(it.name)).collect();
        if names.is_empty() {
            names.insert(self.folded(claims[0].name));
        }
        let (staying, others): (Vec<_>, Vec<_>) =
            claims.iter().partition(|it| names.contains(&self.folded(it.name)));
        (staying, self.by_name(others))
    }

    fn by_name(&self, claims: impl IntoIterator<Item = Claim<'a>>) -> Vec<Vec<Claim<'a>>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for claim in claims {
            groups.entry(self.folded(claim.name)).or_default().push(claim);
        }
        groups.into_values().collect()
    }

    fn new_move(&self, name: String, claims: &[Claim<'a>], to: NewPlace, words: &str) -> Move<'a> {
        let mut sections: Vec<_> = claims.iter().map(|it| it.section).collect();
        sections.sort_by_key(|it| it.span());
        sections.dedup_by_key(|it| it.span());
        let archive = archive_name(self.compiled.game.file(sections[0].id().file).layer());
        Move { name, sections, to, words: format!("{}: {words}", archive.unwrap_or_default()) }
    }

    fn name_is_taken(&self, name: &[u8]) -> String {
        let name = self.compiled.game.quote(name);
        format!(
            "weapon {name}: another has its name, and units find only one of them whatever the IDs"
        )
    }

    fn folded(&self, name: &[u8]) -> String {
        self.compiled.game.decode(name).to_ascii_lowercase()
    }

    /// The paths of the files whose moves failed `after` them, or whose other weapons changed.
    pub(super) fn side_effects(&self, moves: &[Move<'_>], after: &Install<'_>) -> Vec<String> {
        let Compilation { game, decisions, .. } = self.compiled;
        let failed = moves.iter().filter(|it| !it.has_worked(after));
        let failed = failed.flat_map(|it| &it.sections).map(|section| section.id().file);

        let moved = moves.iter().filter(|it| matches!(it.to, NewPlace::Slot(_)));
        let moved: HashSet<_> = moved.map(|it| &it.name).collect();
        let positions: HashMap<_, _> =
            self.pack.weapons().map(|it| i64::from(it.id.0)).zip(0..).collect();
        let changes = Diff::new(self.pack, after.pack).records.into_iter().filter(|it| {
            it.table == Table::Weapon
                && it.kind != Kind::Added
                && !moved.contains(&it.name.to_ascii_lowercase())
        });
        let changed = changes.filter_map(|it| match it.old?.field("id")? {
            Value::Int(slot) => Some(decisions.of(Table::Weapon, positions[&slot])?.file),
            _ => None,
        });
        failed.chain(changed).map(|file| folded_path(game.file(file))).collect()
    }
}

/// The `ID` of each replaced weapon that says just what its replacement does. Unit packs ship the
/// weapons that they share.
pub(super) fn copied_weapons(Compilation { game, decisions, .. }: &Compilation) -> BTreeSet<Place> {
    let mut winners = HashMap::default();
    let copies = decisions.replaced().filter(|it| {
        let winner = winners.entry(it.slot).or_insert_with(|| bare_text(game.section(it.winner)));
        *winner == bare_text(game.section(it.loser))
    });
    copies.filter_map(|it| id_of(game.section(it.loser))).collect()
}

fn id_of(weapon: Section<'_>) -> Option<Place> {
    Some(weapon.get("id")?.value_span().into())
}

/// The name and the text of a section, less its spacing, comments and letter case.
fn bare_text(section: Section<'_>) -> Vec<u8> {
    let text = section.name().iter().chain(b"]").chain(section.body());
    text.filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_lowercase).collect()
}
