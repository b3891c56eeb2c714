//! Names that find nothing: whose fault that is, and what it costs.

use std::borrow::Cow;
use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use tadb_schema::records::{Side, Weapon};
use tadb_schema::{RawRef, Table, Type};

use super::syntax::table_of;
use super::{Rules, slips, slots};
use crate::base::FileId;
use crate::base::Span;
use crate::base::Suggester;
use crate::base::listed;
use crate::check::diagnostics::{Code, Fault, Level, Place, Sink};
use crate::input::game::Game;
use crate::rules::Filled;
use crate::syntax::Document;

/// A name that finds nothing.
pub(super) struct Miss<'a> {
    table: Table,
    name: Cow<'a, str>,
    /// The name of the record that holds it.
    pub(super) user: &'a str,
    /// The key that holds it, or one of the roles below.
    pub(super) key: &'static str,
    pub(super) span: Span,
}

const TARGET: &str = "damage target";
const BUILDER: &str = "builder of a menu";
const BUTTON: &str = "entry of a menu";

pub(super) fn check(sink: &mut Sink<'_>, rules: Rules<'_>, filled: &Filled<'_>) {
    let pack = rules.pack;
    let mut misses = find_misses(rules, filled);
    report_replaced(sink, rules, filled, &misses);

    let lost: HashSet<_> = sink.take_lost().into_iter().collect();
    misses.retain(|miss| {
        lost.is_empty() || !lost.contains(&(miss.table, miss.name.to_ascii_lowercase()))
    });
    let into_nothing: Vec<_> =
        misses.extract_if(.., |miss| pack.rows(miss.table).len() == 0).collect();
    missing_tables(sink, &into_nothing, misses.iter().any(|miss| !miss.is_idiom()));

    let suggesters: [OnceCell<Suggester<'_>>; Table::ALL.len()] = Default::default();
    let nearest = |miss: &Miss<'_>| {
        let names = || pack.rows(miss.table).map(|row| miss.table.name_of(row));
        let suggester = suggesters[miss.table as usize].get_or_init(|| Suggester::new(names()));
        // A wreck that lacks its heap is nearest to itself.
        suggester
            .nearest(&miss.name)
            .filter(|&name| miss.table != Table::Feature || name != miss.user)
    };
    let (game, lists_base, removed) = (sink.game, sink.lists_base(), OnceCell::new());
    for miss in &misses {
        sink.report(Level::note_if(miss.is_idiom()), code_for(miss.table), miss.span, || {
            let (folded, in_base) =
                (miss.name.to_ascii_lowercase(), game.file(miss.span.file).in_base());
            // A mod that hides a definition breaks its base's users, and is told so.
            let removed = in_base.then(|| removed.get_or_init(|| removed_names(game)));
            match removed.and_then(|removed| removed.get(&(miss.table, folded.clone()))) {
                Some(&file) => miss
                    .words()
                    .also(file, "")
                    .note(format!("{} hides the file that had it", game.file(file))),
                None if in_base && !lists_base => miss.words(),
                None => miss.words().suggest(nearest(miss)),
            }
            .cause(folded)
        });
    }
}

fn find_misses<'a>(rules: Rules<'a>, filled: &'a Filled<'_>) -> Vec<Miss<'a>> {
    let (pack, game) = (rules.pack, rules.game);
    let mut misses = Vec::new();
    for &owner in Table::ALL {
        for field in owner.layout().fields {
            let Type::Ref(table) = field.ty else { continue };
            for (position, row) in pack.rows(owner).enumerate() {
                let target: RawRef = row.read_at(field.offset);
                if target.id().is_none() && !target.name.is_empty() {
                    let entry =
                        rules.section(owner, position).and_then(|section| section.get(field.key));
                    let (name, user) = (row.text(target.name).into(), owner.name_of(row));
                    let span = entry
                        .filter(|&entry| !slips::runs_on(entry))
                        .map(|entry| entry.value_span());
                    misses.extend(span.map(|span| Miss {
                        table,
                        name,
                        user,
                        key: field.key,
                        span,
                    }));
                }
            }
        }
    }

    let unit = |name, user, key, span| Miss { table: Table::Unit, name, user, key, span };
    for (side, section) in
        rules.with_sections::<Side>().filter(|(side, _)| side.commander().is_none())
    {
        let entry = section
            .get("commander")
            .filter(|&entry| !entry.value().is_empty() && !slips::runs_on(entry));
        misses.extend(entry.map(|entry| {
            unit(side.text(side.commander).into(), side.name(), "commander", entry.value_span())
        }));
    }
    for (weapon, section) in rules.with_sections::<Weapon>() {
        if weapon.list(weapon.damage).skip(1).any(|line| line.unit.0 == 0) {
            let lines = section.section("DAMAGE").into_iter().flat_map(|damage| damage.entries());
            let targets = lines
                .filter(|line| !line.is_stray())
                .map(|line| (game.decode(line.key()), line.key_span()));
            let unknown = targets.filter(|(name, _)| {
                !name.eq_ignore_ascii_case("default") && pack.unit(name).is_none()
            });
            misses.extend(unknown.map(|(name, span)| unit(name, weapon.section(), TARGET, span)));
        }
    }
    for miss in filled
        .menu_misses
        .iter()
        .filter(|miss| slips::swallowed_key(miss.name.as_bytes()).is_none())
    {
        let (user, key) =
            miss.builder.as_deref().map_or(("", BUILDER), |builder| (builder, BUTTON));
        misses.push(unit(miss.name.as_str().into(), user, key, miss.span));
    }
    misses
}

/// A replaced weapon is reported once, with its users, who then stay silent.
fn report_replaced(
    sink: &mut Sink<'_>,
    rules: Rules<'_>,
    filled: &Filled<'_>,
    misses: &[Miss<'_>],
) {
    if filled.replaced.is_empty() {
        return;
    }
    let mut users: HashMap<String, Vec<&Miss<'_>>> = HashMap::default();
    for miss in misses.iter().filter(|miss| miss.table == Table::Weapon) {
        users.entry(miss.name.to_ascii_lowercase()).or_default().push(miss);
    }
    let free = slots::free_weapon_slots(rules.pack, rules.game.settings().limits.weapons);
    for rivals in filled.replaced.chunk_by(|a, b| a.slot == b.slot) {
        let winners_id = slots::id_of(rivals[0].winner);
        for replaced in rivals {
            let users =
                users.remove(&rules.game.decode(replaced.loser.name()).to_ascii_lowercase());
            slots::replaced(
                sink,
                rules.pack,
                &free,
                replaced,
                winners_id,
                &users.unwrap_or_default(),
            );
            sink.lose(Table::Weapon, replaced.loser.name());
        }
    }
}

/// One warning for all the names that point into tables with no records.
fn missing_tables(sink: &mut Sink<'_>, misses: &[Miss<'_>], has_other_misses: bool) {
    let game = sink.game;
    let misses: Vec<_> = misses.iter().filter(|miss| !miss.is_idiom()).collect();
    let Some(first) =
        misses.iter().min_by_key(|miss| (game.file(miss.span.file).in_base(), miss.span))
    else {
        return;
    };
    sink.warn(Code::MissingTable, Place::Span(first.span), || {
        let absent =
            Table::ALL.iter().filter(|&&table| misses.iter().any(|miss| miss.table == table));
        let absent = listed(absent.map(|table| table.name().replace('_', " ")), 6);
        let fault =
            Fault::new(format!("this looks like part of a game: it names {absent}, but has none"));
        let fault = fault
            .label("this finds nothing, for one")
            .note("such names are kept as text, and are not checked")
            .note_if(has_other_misses, "that game may also have the other names that find nothing");
        match game.sources().bases() {
            [] => fault.help(
                "give the game that it lies over with `--base PATH`, or with `base` in tadb.toml",
            ),
            _ => fault
                .help("the base has none either: check that `--base` names the game's own folder"),
        }
    });
}

/// The names that base files define, with the source's file that hides each.
fn removed_names(game: &Game) -> HashMap<(Table, String), FileId> {
    let mut removed = HashMap::default();
    for id in game.sources().ids().filter(|&id| !game.file(id).in_base()) {
        let Some(table) = table_of(game, id) else { continue };
        // A hidden copy that cannot be read only makes the blame less exact.
        for copy in
            game.sources().hidden(id).iter().filter_map(|copy| game.sources().read_copy(copy).ok())
        {
            for section in Document::parse(id, copy.bytes).root().sections() {
                let name = section
                    .get(table.name_key())
                    .filter(|_| matches!(table, Table::Unit | Table::MovementClass));
                removed.insert(
                    (
                        table,
                        game.decode(name.map_or(section.name(), |it| it.value()))
                            .to_ascii_lowercase(),
                    ),
                    id,
                );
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
        match self.key {
            TARGET => true,
            BUILDER => self.name.eq_ignore_ascii_case("blank"),
            "soundcategory" => self.name.eq_ignore_ascii_case("none"),
            _ => false,
        }
    }

    fn words(&self) -> Fault {
        const SLOT_ZERO: &str = "the original executable uses the weapon in slot 0";
        const FATAL: &str = "the original executable may fail to load the game";
        let Self { user, key, name, .. } = self;
        let (consequence, retail) = match *key {
            TARGET => (format!("this damage of [{user}] applies to nothing"), ""),
            BUILDER => ("no builder gets this menu".to_owned(), ""),
            BUTTON => (format!("{user} loses a menu entry"), ""),
            "commander" => (format!("the side {user} has no commander"), ""),
            "explodeas" => (format!("{user} dies without a blast"), SLOT_ZERO),
            "selfdestructas" => (format!("{user} destroys itself without a blast"), SLOT_ZERO),
            "movementclass" => {
                (format!("{user} moves by its own keys and the game's defaults"), "")
            }
            "soundcategory" => {
                (format!("{user} is silent"), "the original executable gives it the first category")
            }
            "corpse" => (format!("{user} leaves no wreck"), FATAL),
            _ if self.table == Table::Feature => (format!("{user} has no `{key}`"), FATAL),
            _ => (
                format!("{user} has no `{key}`"),
                if key.starts_with("weapon") { SLOT_ZERO } else { "" },
            ),
        };
        let kind = crate::base::singular(self.table);
        Fault::new(format!("{consequence}: there is no {kind} `{name}`"))
            .note_if(!retail.is_empty(), retail)
    }
}
