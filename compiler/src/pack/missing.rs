//! What an upgraded pack does not hold, and how to compare it fairly with one that does.
//!
//! Invariant: two packs of the same rules are equal byte for byte once both are reduced by all that
//! either is missing.

use std::collections::BTreeSet;

use tadb_runtime::Pack;
use tadb_schema::{Array, Arrays, Field, RawRef, Span, Store, Text, Type};

use super::TooLarge;
use super::builder::assemble;

/// Format 1 kept more of a translation than the game does.
pub(super) const TRANSLATION_CUT: &str = "translations.cut";

/// The game cuts a translation in the bytes of an encoding that a pack does not name. No encoding
/// leaves it fewer than this many bytes of UTF-8, whichever character the cut falls in.
pub(super) const SURELY_UNCUT: usize = 250;

/// What the format that a pack was upgraded from did not hold. A word is a table's name, a field as
/// `array.key`, or `translations.cut`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Missing(BTreeSet<String>);

impl Missing {
    /// What `pack` says that it is missing: nothing, if it was compiled by this release.
    pub fn of(pack: &Pack<'_>) -> Self {
        Self::from_lines(pack.slices().missing)
    }

    /// What the packs and manifests of format 1 are missing.
    #[cfg(feature = "internals")]
    pub fn format_1() -> Self {
        use tadb_schema::Table;

        use super::scheme_1;

        let of_table = |&table: &Table| {
            let later = table.layout().fields.iter().filter(move |it| !scheme_1::had(table, it));
            later.map(move |field| word(table.array(), field.key))
        };
        Table::ALL.iter().flat_map(of_table).chain([TRANSLATION_CUT.to_owned()]).collect()
    }

    /// Whether nothing is.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What either is missing.
    pub fn union(&self, other: &Self) -> Self {
        Self(&self.0 | &other.0)
    }

    /// The words, sorted.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    pub(super) fn from_lines(lines: &[u8]) -> Self {
        String::from_utf8_lossy(lines).lines().map(str::to_owned).collect()
    }

    pub(super) fn to_lines(&self) -> String {
        self.iter().flat_map(|word| [word, "\n"]).collect()
    }
}

impl FromIterator<String> for Missing {
    fn from_iter<I: IntoIterator<Item = String>>(words: I) -> Self {
        Self(words.into_iter().collect())
    }
}

pub(super) fn word(array: Array, key: &str) -> String {
    format!("{}.{key}", array.name())
}

/// `pack` without anything that is `missing`, for comparing with another that is reduced likewise.
pub(crate) fn reduce(pack: &Pack<'_>, missing: &Missing) -> Result<Pack<'static>, TooLarge> {
    let mut arrays = Arrays { pool: pack.pool().to_vec(), ..Arrays::default() };
    for &array in Array::ALL.iter().filter(|array| !missing.has(array.name())) {
        arrays.resize(array, pack.slices().rows(array).len());
        let records = arrays.bytes_mut(array);
        records.copy_from_slice(pack.slices().bytes(array));
        for field in array.layout().fields.iter().filter(|it| missing.has(&word(array, it.key))) {
            records.chunks_exact_mut(array.layout().size).for_each(|record| clear(record, field));
        }
    }
    arrays.unresolved_menus.retain(|it| !it.builds.is_empty() || !it.menu.is_empty());
    if missing.has(TRANSLATION_CUT) {
        shorten_translations(pack, &mut arrays);
    }
    // A pack that tadb did not write may give a weapon any slot, and the index would grow to it.
    arrays.weapons.retain(|weapon| weapon.id.0 <= u16::MAX.into());
    assemble(&arrays, missing)
}

/// Gives a field the value that no hash sees.
pub(super) fn clear(record: &mut [u8], field: &Field) {
    let place = &mut record[field.offset..];
    match field.ty {
        Type::Flag(bit) => place[usize::from(bit / 8)] &= !(1 << (bit % 8)),
        Type::Ref(_) => {
            place[..size_of::<RawRef>()].copy_from_slice(bytemuck::bytes_of(&RawRef::NONE))
        }
        _ => place[..field.size()].fill(0),
    }
}

fn shorten_translations(pack: &Pack<'_>, arrays: &mut Arrays) {
    // Records of other tables may share a list, so each translation gets a new one.
    for translation in &mut arrays.translations {
        let start = arrays.pairs.len();
        for mut pair in pack.list(translation.languages).iter().copied() {
            let text = pack.text(pair.value);
            if text.len() > SURELY_UNCUT {
                let kept = &text[..text.floor_char_boundary(SURELY_UNCUT)];
                pair.value = Text::append(&mut arrays.pool, kept.as_bytes());
            }
            arrays.pairs.push(pair);
        }
        translation.languages = Span::between(start, arrays.pairs.len()).into();
    }
}
