//! Takes a record apart into single values, each with the key that would set it.

use tadb_schema::{Field, Row, Rows, Table, Value};

use super::{Subject, written};
use crate::rules::{shown, shown_with_stored};
use crate::syntax::{KeyValue, Section};

/// One stored value.
pub(super) struct Fact<'a> {
    /// What it is called: `range`, `damage.default`, `logo.x1`.
    pub(super) name: String,
    /// The field that holds it among others, if one does.
    pub(super) list: &'static str,
    pub(super) value: String,
    pub(super) source: Source<'a>,
}

pub(super) enum Source<'a> {
    /// One of the record's own fields.
    Field(&'static Field),
    /// A key of the record's section, or of a section within it.
    Key { within: Option<String>, key: String },
    /// These lines, of which the last counts.
    Lines(Vec<KeyValue<'a>>),
    /// Lines that add nothing, and the words that say so.
    Unused(Vec<KeyValue<'a>>, &'static str),
}

impl<'a> Fact<'a> {
    pub(super) fn new(
        list: &'static str,
        name: impl Into<String>,
        value: impl Into<String>,
        source: Source<'a>,
    ) -> Self {
        Self { name: name.into(), list, value: value.into(), source }
    }

    fn of_key(
        list: &'static str,
        within: Option<&str>,
        key: &str,
        value: impl Into<String>,
    ) -> Self {
        let name = within.map_or_else(|| key.to_owned(), |within| format!("{within}.{key}"));
        Self::new(
            list,
            name,
            value,
            Source::Key { within: within.map(str::to_owned), key: key.to_owned() },
        )
    }

    /// Whether `key` is its list, its name within that list, or either end of its name.
    pub(super) fn answers_to(&self, key: &str) -> bool {
        let (first, last) = self.name.rsplit_once('.').unwrap_or_default();
        let in_list = format!("{}.{}", self.list, self.name);
        [self.list, &in_list, first, last]
            .iter()
            .any(|name| !name.is_empty() && name.eq_ignore_ascii_case(key))
    }
}

impl<'a> Subject<'a> {
    pub(super) fn facts(&self) -> Vec<Fact<'a>> {
        let mut facts = Vec::new();
        for (field, value) in self.row.fields() {
            match value {
                Value::List(rows) if field.reader.is_none() => {
                    let before = facts.len();
                    self.members(field.key, rows, &mut facts);
                    if facts.len() == before {
                        facts.push(Fact::new("", field.key, "", Source::Unused(Vec::new(), "")));
                    }
                }
                Value::Record(hud) => {
                    for (rectangle, corners) in hud.fields() {
                        let Value::Record(corners) = corners else { continue };
                        facts.extend(corners.fields().map(|(corner, value)| {
                            Fact::of_key(
                                field.key,
                                Some(rectangle.key),
                                corner.key,
                                shown(corner, &value),
                            )
                        }));
                    }
                }
                _ => {
                    let source = match self.table {
                        Table::HelpLine => {
                            Source::Key { within: None, key: text(self.row, "line") }
                        }
                        _ => Source::Field(field),
                    };
                    facts.push(Fact::new("", field.key, shown_with_stored(field, &value), source));
                }
            }
        }
        facts
    }

    fn members(&self, list: &'static str, rows: Rows<'a>, facts: &mut Vec<Fact<'a>>) {
        match list {
            "builds" => facts.extend(self.menu(rows)),
            "damage" => facts.extend(rows.map(|line| {
                Fact::of_key(list, Some(list), &text(line, "name"), text(line, "amount"))
            })),
            "lines" => facts.extend(rows.map(|line| {
                Fact::of_key(
                    list,
                    None,
                    &format!("line{}", text(line, "line")),
                    text(line, "points"),
                )
            })),
            "events" => rows.for_each(|event| self.variants(event, facts)),
            "languages" => facts.extend(rows.map(|pair| self.translation(pair))),
            "sections" => self.tree(rows, facts),
            "extra" => facts.extend(rows.map(|pair| {
                // A key that is set aside has a field of its name too.
                let (key, value) = (text(pair, "key"), text(pair, "value"));
                let name =
                    if self.row.get(&key).is_some() { format!("extra.{key}") } else { key.clone() };
                Fact::new(
                    list,
                    name,
                    format!("{value} (kept, but not read by the game)"),
                    Source::Key { within: None, key },
                )
            })),
            _ => facts.extend(
                rows.map(|pair| Fact::of_key(list, None, &text(pair, "key"), text(pair, "value"))),
            ),
        }
    }

    /// The sounds of one event, which start at its bare key if there is one.
    fn variants(&self, event: Row<'a>, facts: &mut Vec<Fact<'a>>) {
        let name = text(event, "event");
        let has_bare = self.section.is_some_and(|section| section.get(&name).is_some());
        for (n, variant) in (u32::from(!has_bare)..).zip(rows(event, "variants")) {
            let key = if n == 0 { name.clone() } else { format!("{name}{n}") };
            facts.push(Fact::of_key("events", None, &key, text(variant, "sound")));
            let caption = Some(text(variant, "text")).filter(|caption| !caption.is_empty());
            facts.extend(
                caption.map(|caption| Fact::of_key("events", None, &format!("{key}text"), caption)),
            );
        }
    }

    /// Every section of the English counts, unless its last value for the language is empty.
    fn translation(&self, pair: Row<'a>) -> Fact<'a> {
        let language = text(pair, "key");
        let sections = self.game.gamedata("translate").into_iter().flat_map(Section::sections);
        let repeats =
            sections.filter(|other| self.section.is_some_and(|own| own.name() == other.name()));
        let lines = repeats.map(|section| written(self.game, section, &language));
        let lines = lines.filter(|lines| lines.last().is_some_and(|last| !last.value().is_empty()));
        let lines = Source::Lines(lines.flatten().collect());
        Fact::new("languages", language, text(pair, "value"), lines)
    }

    /// The keys of a file with no table of its own. Its sections are stored in file order.
    fn tree(&self, stored: Rows<'a>, facts: &mut Vec<Fact<'a>>) {
        let mut open = Vec::from_iter(self.section.map(Section::sections));
        let sections = std::iter::from_fn(|| {
            loop {
                if let Some(section) = open.last_mut()?.next() {
                    open.push(section.sections());
                    return Some(section);
                }
                open.pop();
            }
        });
        for (row, section) in stored.zip(sections) {
            facts.extend(rows(row, "keys").map(|pair| {
                let key = text(pair, "key");
                let lines = Source::Lines(written(self.game, section, &key));
                Fact::new(
                    "sections",
                    format!("{}.{key}", text(row, "section")),
                    text(pair, "value"),
                    lines,
                )
            }));
        }
    }

    /// An answer for a key that the record does not store: the damage to a unit that has no line
    /// of its own, or a key that is written and dropped.
    pub(super) fn unlisted_fact(&self, key: &str) -> Option<Fact<'a>> {
        let folded = key.to_ascii_lowercase();
        let target = folded.strip_prefix("damage.").unwrap_or(&folded);
        if self.table == Table::Weapon && self.pack.unit(target).is_some() {
            let default = rows(self.row, "damage").next()?;
            let fact = Fact::of_key("damage", Some("damage"), "default", text(default, "amount"));
            return Some(Fact { name: format!("damage.{target}"), ..fact });
        }
        let lines =
            Some(written(self.game, self.section?, key)).filter(|lines| !lines.is_empty())?;
        Some(Fact::new("", folded, "(not stored)", Source::Unused(lines, ", which has no effect")))
    }
}

/// One field of `row`, as it is shown.
pub(super) fn text(row: Row<'_>, key: &str) -> String {
    row.layout().field(key).map(|field| shown(field, &row.value(field))).unwrap_or_default()
}

/// The members of one list of `row`.
pub(super) fn rows<'a>(row: Row<'a>, key: &str) -> impl Iterator<Item = Row<'a>> + use<'a> {
    let list = if let Some(Value::List(rows)) = row.get(key) { Some(rows) } else { None };
    list.into_iter().flatten()
}
