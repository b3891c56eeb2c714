//! Decides whether an edit had no effect, and says why.
//!
//! Invariant: either the game reads it in neither version, or it stores the same in both.

use std::cell::{OnceCell, RefCell};

use foldhash::{HashMap, HashSet};
use tadb_schema::records::{Damage, HelpLine, Movement, Rect, SoundEvent};
use tadb_schema::{Field, Keys, Reader, Record, Row, Table, Value};

use super::edits::{Edited, KeyEdit};
use super::roles::{Role, Version};
use super::{Both, latest, menus};
use crate::inspect::diff::fields;
use crate::rules::keys::field_of;
use crate::rules::value::{cut, is_cut, read_number};
use crate::rules::{Numeric, shown, stored};
use crate::syntax::numbered;

const SAME: &str = "the game stores the same either way";
const UNKNOWN: &str = "the game does not read this key";

/// Keys that can change a second field while their own stays as it was.
const SIDE_EFFECTS: [(&str, &str); 8] = [
    ("maxslope", "badslope"),
    ("object", "sprite"),
    ("explosiongaf", "extra.explosionart"),
    ("explosionart", "extra.explosiongaf"),
    ("waterexplosiongaf", "extra.waterexplosionart"),
    ("waterexplosionart", "extra.waterexplosiongaf"),
    ("lavaexplosiongaf", "extra.lavaexplosionart"),
    ("lavaexplosionart", "extra.lavaexplosiongaf"),
];

/// Judges the edits to one section.
pub(super) struct Judge<'a, 'b> {
    versions: &'b [Version<'a>; 2],
    edited: &'b Edited<'a>,
    roles: Both<Role<'a>>,
    /// The paths of the fields that differ in the section's record.
    changed: OnceCell<HashSet<String>>,
    /// By version and prefix, the first number that no key has.
    gaps: RefCell<HashMap<(usize, &'static str), u32>>,
}

impl<'a, 'b> Judge<'a, 'b> {
    pub(super) fn new(versions: &'b [Version<'a>; 2], edited: &'b Edited<'a>) -> Self {
        let roles = [0, 1].map(|side| Some(versions[side].role(edited.trails[side].as_ref()?)));
        Self { versions, edited, roles, changed: OnceCell::new(), gaps: RefCell::default() }
    }

    pub(super) fn role(&self, side: usize) -> Option<&Role<'a>> {
        self.roles[side].as_ref()
    }

    /// Why adding or removing the whole section changed nothing.
    pub(super) fn section(&self) -> Option<String> {
        // A side that does not load takes all the others with it.
        let [had_sides, has_sides] = self.versions.each_ref().map(|it| it.pack.sides().len() > 0);
        let (side, trail) = latest(&self.edited.trails).filter(|_| self.edited.keys.is_empty())?;
        let is_side = self.versions[side].game.is_gamedata(trail.root.id().file, "sidedata");
        match self.role(side)? {
            Role::Unread(reason) if !is_side || had_sides == has_sides => Some(reason.clone()),
            Role::Download => self.download(),
            _ => None,
        }
    }

    /// Why an edit to one of the section's keys changed nothing.
    pub(super) fn key(&self, edit: &KeyEdit<'a>) -> Option<String> {
        let (side, entry) = latest(&edit.entries)?;
        let key = self.versions[side].game.decode(entry.key()).to_ascii_lowercase();
        let unread = [0, 1].map(|side| self.why_unread(side, &key));
        if (0..2).all(|side| self.roles[side].is_none() || unread[side].is_some()) {
            return latest(&unread).map(|(_, reason)| reason.clone());
        }
        if entry.is_stray() {
            return Some("stray text has run into this key, so the game does not know it".into());
        }
        if edit.is_overwritten {
            return Some("the key is set again further down, and the last one wins".into());
        }
        match self.roles.each_ref().map(Option::as_ref) {
            [Some(Role::Record { row: old, .. }), Some(Role::Record { table, row, prefix })] => {
                let changed = self.changed.get_or_init(|| {
                    fields::compare(*table, *old, *row).into_iter().map(|it| it.path).collect()
                });
                let mut paths = self.paths(*table, prefix, &key, entry.key()).into_iter();
                (!paths.any(|path| changed.contains(&path)))
                    .then(|| why_same(*table, *row, prefix, &key, edit))
            }
            [Some(Role::Menu(_)), Some(Role::Menu(builder))] => {
                menus::canbuild(self.versions, builder, numbered(entry.key(), "canbuild")?, edit)
            }
            [Some(Role::Download), Some(Role::Download)] => self.download(),
            [Some(Role::Help), Some(Role::Help)] => {
                let [old, new] = self
                    .versions
                    .each_ref()
                    .map(|it| it.pack.find::<HelpLine>(&key).map(|it| it.hashes()));
                (old == new).then(|| why_same_text(const { field_of::<HelpLine>("line") }, edit))
            }
            [Some(Role::SightTables), Some(Role::SightTables)] => {
                let [old, new] =
                    self.versions.each_ref().map(|it| it.pack.rows(Table::LosTable).len());
                (old == new).then(|| SAME.into())
            }
            _ => None,
        }
    }

    fn download(&self) -> Option<String> {
        let (side, trail) = latest(&self.edited.trails)?;
        let files = self.edited.trails.iter().flatten().map(|trail| trail.root);
        menus::download(self.versions, files, (side, trail.section()))
    }

    /// Why the game would not read `key` in one version of the section, whether or not it is there.
    fn why_unread(&self, side: usize, key: &str) -> Option<String> {
        let number = |prefix| numbered(key.as_bytes(), prefix);
        match self.role(side)? {
            Role::Unread(reason) => Some(reason.clone()),
            Role::Menu(_) if let Some(n @ 1..) = number("canbuild") => {
                self.past_gap(side, "canbuild", n)
            }
            Role::Help if number("line").is_some() => None,
            Role::SightTables if key == "numtables" => None,
            Role::Menus | Role::Menu(_) | Role::Help | Role::SightTables => Some(UNKNOWN.into()),
            Role::Record { table: Table::Unit, row, .. } => {
                let Value::Ref { id: Some(_), name, .. } = row.get("movementclass")? else {
                    return None;
                };
                (Movement::LAYOUT.field(key).is_some()
                    || matches!(key, "badslope" | "badwaterslope"))
                .then(|| format!("it is overridden by the movement class {name}"))
            }
            Role::Record { table: Table::SoundCategory, .. } => {
                let event = event_of(key)?;
                let variant = key.strip_suffix("text").unwrap_or(key);
                self.past_gap(side, event, numbered(variant.as_bytes(), event)?)
            }
            Role::Record { table: Table::LosTable, row, .. } => {
                let lines = row.get("numlines")?.number()?.whole();
                (i64::from(number("line")?) > lines).then(|| "the line lies past `numlines`".into())
            }
            Role::Record { .. } | Role::Download | Role::Kept => None,
        }
    }

    fn past_gap(&self, side: usize, prefix: &'static str, n: u32) -> Option<String> {
        let section = self.edited.trails[side].as_ref()?.section();
        let gap = *self.gaps.borrow_mut().entry((side, prefix)).or_insert_with(|| {
            let taken: HashSet<_> =
                section.entries().filter_map(|it| numbered(it.key(), prefix)).collect();
            (1..).find(|n| !taken.contains(n)).unwrap_or_default()
        });
        (n > gap)
            .then(|| format!("it lies past a gap: the game stops at the missing `{prefix}{gap}`"))
    }

    /// Every field that a key of a record's section can change.
    fn paths(&self, table: Table, prefix: &str, key: &str, written: &[u8]) -> Vec<String> {
        if prefix == "damage." {
            let target = cut(written, const { field_of::<Damage>("name").width });
            return vec![format!(
                "{prefix}{}",
                self.versions[1].game.decode(&target).to_ascii_lowercase()
            )];
        }
        let lists =
            [prefix, "extra.", "localised.", "languages."].map(|list| format!("{list}{key}"));
        let other = match table {
            Table::SoundCategory => event_of(key).map(|event| format!("events.{event}")),
            Table::LosTable => numbered(written, "line").map(|n| format!("lines.{n}")),
            _ => SIDE_EFFECTS.iter().find(|it| it.0 == key).map(|it| it.1.to_owned()),
        };
        lists.into_iter().chain(other).collect()
    }
}

/// The event that a key of `sound.tdf` starts with.
fn event_of(key: &str) -> Option<&'static str> {
    let events = SoundEvent::FIELDS.iter().map(|event| event.key);
    events.filter(|event| key.starts_with(event)).max_by_key(|event| event.len())
}

/// Why a key of a record came out the same from both texts.
fn why_same(table: Table, row: Row<'_>, prefix: &str, key: &str, edit: &KeyEdit<'_>) -> String {
    let read = |field| {
        let text = latest(&edit.entries).map_or(&[][..], |(_, entry)| entry.value());
        Value::Int(read_number(field, text).number.whole())
    };
    let own = |key| row.layout().field(key).filter(|field| field.reader.is_some());
    let (field, value) = match (prefix, table) {
        ("", Table::Translation) => {
            return "a later section sets this language, or both are empty".into();
        }
        ("", Table::Unit) if own(key).is_none() => {
            let text = ["name", "description"].into_iter().find(|text| key.ends_with(text));
            return text.and_then(own).map_or(SAME.into(), |field| why_same_text(field, edit));
        }
        ("", _) => match own(key) {
            Some(field) => (field, row.value(field)),
            None => return SAME.into(),
        },
        ("damage.", _) => (field_of::<Damage>("amount"), read(field_of::<Damage>("amount"))),
        _ => match Rect::LAYOUT.field(key) {
            Some(corner) => (corner, read(corner)),
            None => return UNKNOWN.into(),
        },
    };
    match (&value, value.number()) {
        (Value::Flag(on), _) => format!("it is {} either way", if *on { "on" } else { "off" }),
        (_, Some(number)) => match stored(field, number) {
            Some((number, unit)) => format!("the game stores {number} {unit} either way"),
            None => format!("the game stores {} either way", shown(field, &value)),
        },
        (Value::Ref { id: Some(_), name, .. }, _) => format!("it finds {name} either way"),
        _ => why_same_text(field, edit),
    }
}

fn why_same_text(field: &Field, edit: &KeyEdit<'_>) -> String {
    if edit.entries.iter().flatten().any(|entry| is_cut(entry.value(), field.width)) {
        format!("the text is cut: the game keeps only the first {} bytes", field.width)
    } else if field.reader == Some(Reader::Words) {
        "it is the same set of words either way".into()
    } else {
        SAME.into()
    }
}
