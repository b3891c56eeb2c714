//! Changes to a player's build menu and to the computer player's list, entry by entry.

use tadb_schema::{Row, Rows, Value};

use super::{Line, Wording};
use crate::base::listed;
use crate::inspect::diff::pairing::{pair_names, pair_up};
use crate::inspect::diff::{FieldChange, Name};
use crate::rules::Numeric;
use crate::rules::value::Number;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MenuEntry<'a> {
    unit: &'a str,
    page: i64,
    button: i64,
    is_download: bool,
}

/// A unit with its old and its new entry, which differ.
type Moved<'a> = (Name, Option<MenuEntry<'a>>, Option<MenuEntry<'a>>);

impl Wording<'_> {
    /// A line for each button that came, went or moved.
    pub(super) fn menu(&self, change: &FieldChange<'_>, lists: [&Rows<'_>; 2]) -> Vec<Line> {
        let moves = self.moves(lists);
        if moves.is_empty() {
            let line = Line::new(change, [None, None]);
            return vec![line.followed_by(": the buttons lie elsewhere on the screen")];
        }
        let lines = moves.into_iter().map(|(unit, old, new)| match (old, new) {
            (Some(old), Some(new)) => {
                let words =
                    if old.place() == new.place() { MenuEntry::source } else { MenuEntry::place };
                Line::new(change, [old, new].map(|it| Some(words(it)))).about(": ", &unit)
            }
            _ => Line::new(change, [old, new].map(|it| Some(format!("{unit} at {}", it?.place())))),
        });
        lines.collect()
    }

    /// A line each for the units that came, those that went, and those that moved.
    pub(super) fn build_list(&self, change: &FieldChange<'_>, lists: [&Rows<'_>; 2]) -> Vec<Line> {
        let moves = self.moves(lists);
        let units = |present: (bool, bool)| {
            let units =
                moves.iter().filter(|(_, old, new)| (old.is_some(), new.is_some()) == present);
            Some(listed(units.map(|it| &it.0), usize::MAX)).filter(|it| !it.is_empty())
        };
        let moved = |units| Line::new(change, [None, None]).followed_by(&format!(" moves {units}"));
        let lines = [
            units((false, true)).map(|added| Line::new(change, [None, Some(added)])),
            units((true, false)).map(|removed| Line::new(change, [Some(removed), None])),
            units((true, true)).map(moved),
        ];
        lines.into_iter().flatten().collect()
    }

    fn moves<'a>(&self, lists: [&Rows<'a>; 2]) -> Vec<Moved<'a>> {
        let [old, new] = lists.map(|rows| rows.clone().map(MenuEntry::new).collect::<Vec<_>>());
        // Entries that stayed are set aside first, so that a repeat is not taken for a move.
        let (mut gone, mut come) = (Vec::new(), Vec::new());
        for found in pair_up(&old, &new) {
            match found.items(&old, &new) {
                (Some(entry), None) => gone.push(entry),
                (None, Some(entry)) => come.push(entry),
                _ => {}
            }
        }
        let [before, after] =
            [&gone, &come].map(|it| it.iter().map(|it| it.unit).collect::<Vec<_>>());
        let moves = pair_names(&before, &after).into_iter().map(|found| {
            let (old, new) = found.items(&gone, &come);
            (self.unit(found.latest::<&str>(&before, &after)), old, new)
        });
        moves.collect()
    }
}

impl<'a> MenuEntry<'a> {
    /// Reads a button of a menu or an entry of a list, which have these keys in common.
    fn new(row: Row<'a>) -> Self {
        let unit = if let Some(Value::Text(name)) = row.field("name") { name } else { "" };
        let [page, button, download] = ["page", "button", "download"]
            .map(|key| row.field(key).and_then(|it| it.number()).map_or(0, Number::whole));
        Self { unit, page, button, is_download: download != 0 }
    }

    fn place(self) -> String {
        format!("page {}, button {}", self.page, self.button)
    }

    fn source(self) -> String {
        format!("{} {}", self.unit, if self.is_download { "in download/" } else { "on the page" })
    }
}
