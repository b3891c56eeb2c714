//! Whether an edit to `[CANBUILD]` or to a download file reached any menu.

use tadb_runtime::{Pack, UnitFlag};
use tadb_schema::records::{DownloadEntry, UnresolvedMenu};

use super::edits::{KeyEdit, Step};
use super::roles::Version;
use crate::rules::keys::field_of;
use crate::rules::value::cut;
use crate::rules::{ENTRIES_TO_A_FILE, canbuild_place};
use crate::syntax::Section;

const NAME_WIDTH: usize = field_of::<DownloadEntry>("unitname").width;

/// A builder's entries, resolved or not, as the unit, its place, and whether it is a download.
fn menu<'a>(
    pack: &'a Pack<'a>,
    builder: &str,
) -> impl Iterator<Item = (&'a str, (u32, u8), bool)> + use<'a> {
    let lists = [
        pack.unit(builder).map(|it| it.builds),
        pack.find::<UnresolvedMenu>(builder).map(|it| it.builds),
    ];
    let entries = lists.into_iter().flatten().flat_map(|list| pack.list(list));
    entries.map(|it| (pack.text(it.name), (it.page, it.button), it.download.get()))
}

fn is_same_menu([old, new]: &[Version<'_>; 2], builder: &str) -> bool {
    menu(old.pack, builder).eq(menu(new.pack, builder))
}

pub(super) fn not_a_builder(pack: &Pack<'_>, name: &str) -> Option<String> {
    let unit = pack.unit(name).filter(|unit| !unit.flags.has(UnitFlag::Builder))?;
    Some(format!("{} is not a builder, so it has no menu", unit.unitname()))
}

/// Why an edit to `canbuild<n>`, which the game reaches in both versions, changed nothing.
pub(super) fn canbuild(
    versions: &[Version<'_>; 2],
    builder: &str,
    n: u32,
    edit: &KeyEdit<'_>,
) -> Option<String> {
    let [old, new] = versions.each_ref().map(|version| {
        menu(version.pack, builder).find(|it| (it.1, it.2) == (canbuild_place(n), false))
    });
    let names_a_unit = edit.entries.iter().flatten().any(|entry| !entry.value().is_empty());
    match (old, new) {
        (None, None) if names_a_unit => Some(full(builder)),
        // An empty key builds nothing, but it does close a gap.
        (None, None) => is_same_menu(versions, builder).then(|| "an empty name is skipped".into()),
        (Some(old), Some(new)) if old == new => Some(format!("it is {} either way", new.0)),
        _ => None,
    }
}

fn full(builder: &str) -> String {
    format!("the menu of {builder} is full before this entry")
}

/// The builder and the unit of a download entry.
fn names(version: &Version<'_>, entry: Section<'_>) -> [String; 2] {
    ["unitmenu", "unitname"].map(|key| {
        let name = entry.get(key).map(|it| cut(it.value(), NAME_WIDTH)).unwrap_or_default();
        version.game.decode(&name).into_owned()
    })
}

/// Why a download entry is on no menu, if it is not.
fn why_not_offered(version: &Version<'_>, entry: Section<'_>) -> Option<String> {
    let [builder, unit] = names(version, entry);
    if builder.is_empty() || unit.is_empty() {
        return Some("an entry needs both `UNITMENU` and `UNITNAME`".into());
    }
    let is_offered =
        menu(version.pack, &builder).any(|it| it.2 && it.0.eq_ignore_ascii_case(&unit));
    (!is_offered).then(|| not_a_builder(version.pack, &builder).unwrap_or_else(|| full(&builder)))
}

/// Why a download entry can have no effect at all. One that is on no menu still can: the first of
/// a file marks its unit `downloadable`, and any takes up one of the file's places.
pub(super) fn why_unread(
    version: &Version<'_>,
    file: Section<'_>,
    entry: Step<'_>,
) -> Option<String> {
    if entry.position >= ENTRIES_TO_A_FILE {
        return Some(format!(
            "the game reads only the first {ENTRIES_TO_A_FILE} entries of a file"
        ));
    }
    let has_room = file.sections().nth(ENTRIES_TO_A_FILE).is_none();
    why_not_offered(version, entry.section).filter(|_| entry.position > 0 && has_room)
}

/// Why an edit to `entry` changed nothing, if all that its `files` name is as it was.
pub(super) fn download<'a>(
    versions: &[Version<'_>; 2],
    files: impl Iterator<Item = Section<'a>>,
    (side, entry): (usize, Section<'_>),
) -> Option<String> {
    let is_same = |[builder, unit]: [String; 2]| {
        let [old, new] = versions.each_ref().map(|version| {
            version.pack.unit(&unit).map(|unit| unit.flags.has(UnitFlag::Downloadable))
        });
        old == new && is_same_menu(versions, &builder)
    };
    let mut entries = files.flat_map(Section::sections);
    entries.all(|entry| is_same(names(&versions[side], entry))).then(|| {
        why_not_offered(&versions[side], entry)
            .unwrap_or_else(|| "the menu is the same either way".into())
    })
}
