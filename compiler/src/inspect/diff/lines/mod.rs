//! One changed value in words: the author's units, the stored number beside them, a percentage.

mod menus;

use std::fmt;

use tadb_runtime::Pack;
use tadb_schema::records::{GamedataSection, Weapon};
use tadb_schema::{Array, Field, Row, Rows, Table, Type, Value};

use super::fields::section_paths;
use super::pairing::pair_up;
use super::{FieldChange, Name, RecordChange};
use crate::base::listed;
use crate::rules::keys::field_of;
use crate::rules::{DEFAULT_DAMAGE, Numeric, shown, stored};

/// One change to a record: `reloadtime 0.5 s -> 0.4 s (15 -> 12 ticks, -20%)`.
#[derive(Clone, Debug)]
pub struct Line {
    /// What changed, for authors: the key, or words such as `damage to Pyro (CORPYRO)`.
    pub key: String,
    /// The same for players: `Health`, `Damage to Pyro`.
    pub label: String,
    /// The value before, unless it was added.
    pub old: Option<String>,
    /// The value after, unless it was removed.
    pub new: Option<String>,
    /// The stored numbers, where they are not the author's.
    pub stored: Option<Stored>,
    /// The change as a share of the old value.
    pub percent: Option<Percent>,
    /// Whether it is a text in another language.
    pub is_translation: bool,
    /// Whether it is a key that the game does not read.
    pub is_unread: bool,
}

/// A change in percent. It displays as `-20%`, `+3.5%` or `-99.95%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Percent(pub f64);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Small changes keep enough digits not to read as none, and large cuts not to read as all.
        let left = 100.0 + self.0;
        let decimals = match self.0.abs() {
            ..10.0 => 1,
            _ if 0.0 < left && left < 1.0 => -left.log10().floor() as usize,
            _ => 0,
        };
        let digits = format!("{:+.decimals$}", self.0);
        write!(f, "{}%", digits.strip_suffix(".0").unwrap_or(&digits))
    }
}

/// Two stored numbers and their unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    /// The number before.
    pub old: String,
    /// The number after.
    pub new: String,
    /// `ticks`, `in 16.16`.
    pub unit: &'static str,
}

impl Line {
    /// The key of a change of `id`.
    pub(super) const SLOT: &str = "slot";

    fn new(change: &FieldChange<'_>, [old, new]: [Option<String>; 2]) -> Self {
        let (path, key) = (&change.path, key(&change.path));
        let is_labelled = !change.field.label.is_empty() && path == change.field.key;
        Self {
            label: if is_labelled { change.field.label.to_owned() } else { key.clone() },
            key,
            old,
            new,
            stored: None,
            percent: None,
            is_translation: path.starts_with("localised.") || path.starts_with("languages."),
            is_unread: change.is_unread,
        }
    }

    /// Says which unit the line is about, in the words for authors and in those for players.
    fn about(mut self, joiner: &str, unit: &Name) -> Self {
        self.key = format!("{}{joiner}{unit}", self.key);
        self.label = format!("{}{joiner}{}", self.label, unit.short());
        self
    }

    fn followed_by(self, words: &str) -> Self {
        Self { key: self.key + words, label: self.label + words, ..self }
    }

    /// A `label` and the values, with this `arrow` between them.
    pub fn values_after(&self, label: &str, arrow: &str) -> String {
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => format!("{label} {old} {arrow} {new}"),
            (None, Some(new)) => format!("{label} added: {new}"),
            (Some(old), None) => format!("{label} removed: {old}"),
            (None, None) => label.to_owned(),
        }
    }

    /// What goes in brackets after the values: `15 -> 12 ticks, -20%`.
    pub fn aside(&self) -> Option<String> {
        let stored = self.stored.as_ref().map(|it| format!("{} -> {} {}", it.old, it.new, it.unit));
        let parts: Vec<_> = stored.into_iter().chain(self.remark()).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    /// The part of that which means something to a player.
    pub fn remark(&self) -> Option<String> {
        let unread = self.is_unread.then(|| "not read by the original game".to_owned());
        unread.or_else(|| self.percent.map(|percent| percent.to_string()))
    }
}

/// The two packs, in which the units that a change names are looked up.
pub(super) struct Wording<'a> {
    pub(super) old: Option<&'a Pack<'a>>,
    pub(super) new: Option<&'a Pack<'a>>,
}

impl Wording<'_> {
    pub(super) fn lines(&self, record: &RecordChange<'_>, change: &FieldChange<'_>) -> Vec<Line> {
        if let (Some(Value::List(old)), Some(Value::List(new))) = (&change.old, &change.new) {
            match change.field.ty {
                Type::List(Array::MenuButton) => return self.menu(change, [old, new]),
                Type::List(Array::BuildEntry) => return self.build_list(change, [old, new]),
                Type::List(Array::Token) => return words(change, [old, new]),
                _ => {}
            }
        }
        match change.path.strip_prefix("damage.") {
            Some(target) => vec![self.damage(record, change, target)],
            None => vec![self.plain(change, [&change.old, &change.new])],
        }
    }

    fn plain(&self, change: &FieldChange<'_>, [old, new]: [&Option<Value<'_>>; 2]) -> Line {
        let field = change.field;
        let values = [(old, self.old), (new, self.new)]
            .map(|(value, pack)| value.as_ref().map(|value| in_words(field, value, pack)));
        let mut line = Line::new(change, values);
        if let (Some(old), Some(new)) = (old, new) {
            let [before, after] = [old, new].map(|value| stored(field, value.number()?));
            line.stored =
                before.zip(after).map(|((old, unit), (new, _))| Stored { old, new, unit });
            line.percent = percent(change, old, new);
        }
        line
    }

    /// A target without a line of its own takes the default, so that is what it had or has.
    fn damage(&self, record: &RecordChange<'_>, change: &FieldChange<'_>, target: &str) -> Line {
        let list = const { field_of::<Weapon>("damage") };
        let named = |line| Line { key: list.key.into(), label: list.label.into(), ..line };
        if target == DEFAULT_DAMAGE {
            return named(self.plain(change, [&change.old, &change.new]));
        }
        let default = |weapon: Option<Row<'_>>| match weapon?.value(list) {
            Value::List(lines) => lines.get(0)?.value(change.field).number(),
            _ => None,
        };
        let [old, new] =
            [(&change.old, record.old), (&change.new, record.new)].map(|(own, weapon)| {
                own.clone().or_else(|| Some(Value::Int(default(weapon)?.whole())))
            });
        let mut line = named(self.plain(change, [&old, &new])).about(" to ", &self.unit(target));
        for (own, words) in [(&change.old, &mut line.old), (&change.new, &mut line.new)] {
            if let (None, Some(words)) = (own, words) {
                words.insert_str(0, "default ");
            }
        }
        line
    }

    pub(super) fn unit(&self, name: &str) -> Name {
        match [self.new, self.old].into_iter().find_map(|pack| pack?.unit(name)) {
            Some(unit) => Name::new(Table::Unit, unit.unitname(), Some(unit.row())),
            None => Name::new(Table::Unit, name, None),
        }
    }
}

/// A set of words, as those that came and those that went.
fn words(change: &FieldChange<'_>, lists: [&Rows<'_>; 2]) -> Vec<Line> {
    let [old, new] = lists.map(|it| Vec::from_iter(it.clone().map(|row| row.text(row.read_at(0)))));
    let matches = pair_up(&old, &new);
    let only = |in_new: bool| {
        let alone =
            matches.iter().filter(|it| it.new.is_some() == in_new && it.old.is_some() != in_new);
        Some(listed(alone.map(|it| it.latest(&old, &new)), usize::MAX)).filter(|it| !it.is_empty())
    };
    let sides = [[None, only(true)], [only(false), None]].into_iter();
    let sides = sides.filter(|values| values.iter().any(Option::is_some));
    sides.map(|values| Line::new(change, values)).collect()
}

/// A path as authors know it, without the names of the lists that tadb keeps it in.
fn key(path: &str) -> String {
    match path.split_once('.') {
        Some(("extra" | "localised" | "languages" | "events" | "keys", key)) => key.to_owned(),
        Some(("sections", rest)) => rest.replacen(".keys.", ".", 1),
        Some(("lines", number)) => format!("line{number}"),
        _ if path == "id" => Line::SLOT.into(),
        _ if path == "sections" => "order of sections".into(),
        _ => path.to_owned(),
    }
}

fn in_words(field: &Field, value: &Value<'_>, pack: Option<&Pack<'_>>) -> String {
    match (value, field.ty) {
        (Value::Text(text), _) => format!("\"{text}\""),
        (&Value::Ref { table: Table::Weapon, id: Some(_), name }, _) => {
            Name::new(Table::Weapon, name, pack.and_then(|pack| Some(pack.weapon(name)?.row())))
                .to_string()
        }
        (Value::List(sections), Type::List(Array::GamedataSection)) => {
            section_paths(sections).join(", ")
        }
        (Value::Record(row), Type::List(Array::GamedataSection)) => {
            let GamedataSection { section, .. } = row.read_at(0);
            let keys = row.fields().last().map(|(field, keys)| shown(field, &keys));
            format!("[{}] {}", row.text(section), keys.unwrap_or_default()).trim_end().to_owned()
        }
        (Value::List(variants), Type::List(Array::SoundVariant)) => {
            let variant = |row: Row<'_>| {
                let tadb_schema::records::SoundVariant { sound, text, .. } = row.read_at(0);
                let sound =
                    Some(row.text(sound)).filter(|it| !it.is_empty()).unwrap_or("(silence)");
                match row.text(text) {
                    "" => sound.to_owned(),
                    caption => format!("{sound} \"{caption}\""),
                }
            };
            variants.clone().map(variant).collect::<Vec<_>>().join(", ")
        }
        _ => shown(field, value),
    }
}

/// The change as a share of the old number, where both are amounts of one sign.
fn percent(change: &FieldChange<'_>, old: &Value<'_>, new: &Value<'_>) -> Option<Percent> {
    let field = change.field;
    let is_amount = !field.code && !matches!(field.ty, Type::Flag(_));
    let (old, new) = (old.amount(field)?, new.amount(field)?);
    let percent = (new - old) / old * 100.0;
    // A cut that leaves something must stay short of all, however little is left.
    let percent = if new > 0.0 { percent.max(-99.999_999) } else { percent };
    (is_amount && old > 0.0 && new >= 0.0 && percent.abs() >= 0.1).then_some(Percent(percent))
}

/// What a new unit or weapon is, in a line.
pub(super) fn summary(row: Row<'_>) -> Option<String> {
    let keys: &[&str] = match row.layout().name {
        "Unit" => &["description", "buildcostmetal", "buildcostenergy", "maxdamage"],
        "Weapon" => &["damage", "range", "reloadtime"],
        _ => return None,
    };
    let parts = keys.iter().filter_map(|&key| {
        let field = row.layout().field(key)?;
        match row.value(field) {
            Value::Text("") | Value::Int(0) => None,
            Value::Text(text) => Some(text.to_owned()),
            Value::List(lines) => {
                let (amount, value) = lines.get(0)?.fields().last()?;
                Some(format!("{} {}", field.label, shown(amount, &value)))
            }
            value => Some(format!("{} {}", field.label, shown(field, &value))),
        }
    });
    Some(parts.collect::<Vec<_>>().join(", ")).filter(|summary| !summary.is_empty())
}

#[test]
fn a_percentage_never_reads_as_all_or_none_unless_it_is() {
    assert_eq!(
        [-100.0, -99.954, -99.6, -20.0, -5.44, 5.0, 39_900.0].map(|it| Percent(it).to_string()),
        ["-100%", "-99.95%", "-99.6%", "-20%", "-5.4%", "+5%", "+39900%"]
    );
}
