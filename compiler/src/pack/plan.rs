//! A field table, prepared for hashing: its fields in hashed order, each reduced to one operation.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashSet;
use tadb_schema::records::GamedataFile;
use tadb_schema::{Array, Effect, Field, Layout, Pairs, Row, Shape, Table, Type};

/// Whether anything in this record of `table` can affect play.
pub(crate) fn record_affects_play(table: Table, row: Row<'_>) -> bool {
    match table {
        Table::GamedataFile => !GamedataFile::NEVER_OPENED.contains(&table.name_of(row)),
        _ => table.layout().effect == Effect::Play,
    }
}

/// Whether the pair with this folded `key` affects play, in a `list` of a record of `table` that does.
pub(crate) fn pair_affects_play(table: Table, list: &Field, key: &[u8]) -> bool {
    let own = Plan::of(table, true).nested.iter().find(|step| step.field.key == list.key);
    match own.map(|step| &step.kind) {
        Some(Kind::Pairs(keys)) => keys.play(key),
        _ => true,
    }
}

/// The two bytes that stand for a key: its 32-bit FNV-1a, with the halves combined.
fn tag(key: &str) -> [u8; 2] {
    let mix = |state: u32, byte| (state ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = key.bytes().fold(0x811C_9DC5, mix);
    ((hash ^ hash >> 16) as u16).to_le_bytes()
}

/// Each list is sorted by key, so that the order of declaration reaches no hash.
#[derive(Default)]
pub(super) struct Plan {
    /// The size of a record in words of 32 bits, by which all its places are counted.
    pub(super) words: usize,
    pub(super) playing_numbers: Vec<Number>,
    pub(super) other_numbers: Vec<Number>,
    pub(super) texts: Vec<TextStep>,
    pub(super) nested: Vec<Nested>,
}

/// A number or a flag, within an aligned word of 32 bits.
pub(super) struct Number {
    pub(super) tag: [u8; 2],
    pub(super) word: usize,
    /// Its bits, in place.
    pub(super) bits: u32,
    /// How many bytes it takes with its tag. A flag that is set is its tag alone.
    pub(super) len: u8,
    above: u8,
    unused: u8,
    /// Its bits once they are the lowest, with any that its sign fills.
    mask: u32,
}

/// A text, or a reference's name.
pub(super) struct TextStep {
    pub(super) tag: [u8; 2],
    pub(super) word: usize,
    /// For a reference, where its id is.
    pub(super) id_word: Option<usize>,
    pub(super) plays: bool,
    /// Where the texts are that make this one affect play, if one of them is not empty.
    pub(super) plays_with: Vec<usize>,
    pub(super) folds: bool,
}

/// A list, or a record within the record.
pub(super) struct Nested {
    pub(super) tag: [u8; 2],
    pub(super) field: &'static Field,
    pub(super) words: Range<usize>,
    pub(super) plays: bool,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Pairs(PlayingKeys),
    /// Items that are hashed as they are stored.
    Tuples(Array),
    Items(Array, Plan),
    Record(Plan),
}

/// The keys of a list of pairs that affect play.
pub(super) struct PlayingKeys {
    listed: HashSet<&'static [u8]>,
    listed_ones_play: bool,
}

impl PlayingKeys {
    fn new(owner: &Layout, pairs: Pairs) -> Self {
        let read = owner.fields.iter().filter(|field| field.reader.is_some());
        let listed = match pairs {
            // Some engine may read a key that tadb has never heard of.
            Pairs::Unread => {
                read.map(|it| it.key).chain(owner.inert_keys.iter().copied()).collect()
            }
            // An unknown key counts already, in `extra`.
            Pairs::Written => {
                read.filter(|it| it.effect == Effect::Play).map(|it| it.key).collect()
            }
            Pairs::Other => Vec::new(),
        };
        let listed = listed.into_iter().map(str::as_bytes).collect();
        Self { listed, listed_ones_play: pairs == Pairs::Written }
    }

    #[inline]
    pub(super) fn play(&self, key: &[u8]) -> bool {
        self.listed.contains(key) == self.listed_ones_play
    }
}

impl Number {
    fn new(field: &Field, bit: u8, width: u8, is_signed: bool) -> Self {
        // A number is aligned, so it never lies across two words.
        let (first, unused) = (8 * field.offset + usize::from(bit), 32 - width);
        Self {
            tag: tag(field.key),
            word: first / 32,
            bits: u32::MAX >> unused << (first % 32),
            len: if width == 1 { 2 } else { 6 },
            above: unused - (first % 32) as u8,
            unused,
            mask: if is_signed { u32::MAX } else { u32::MAX >> unused },
        }
    }

    /// Its value, widened to 32 bits.
    #[inline(always)]
    pub(super) fn extract(&self, word: u32) -> u32 {
        ((word << self.above) as i32 >> self.unused) as u32 & self.mask
    }
}

impl Plan {
    /// The plan for a record of `table` that does or does not affect play.
    #[inline]
    pub(super) fn of(table: Table, plays: bool) -> &'static Self {
        static PLANS: [[OnceLock<Plan>; 2]; Table::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        PLANS[table as usize][usize::from(plays)].get_or_init(|| Self::new(table.layout(), plays))
    }

    fn new(layout: &'static Layout, plays: bool) -> Self {
        let mut fields: Vec<_> =
            layout.fields.iter().filter(|field| field.effect != Effect::Positional).collect();
        fields.sort_unstable_by_key(|field| field.key);
        let mut plan = Self { words: layout.size / 4, ..Self::default() };
        fields.into_iter().for_each(|field| plan.add(layout, field, plays));
        plan
    }

    fn add(&mut self, owner: &Layout, field: &'static Field, owner_plays: bool) {
        let (tag, plays) = (tag(field.key), owner_plays && field.effect == Effect::Play);
        let words = field.offset / 4..(field.offset + field.size()) / 4;
        let numbers = if plays { &mut self.playing_numbers } else { &mut self.other_numbers };
        let mut number = |bit, width, signed| numbers.push(Number::new(field, bit, width, signed));
        let mut nested =
            |kind| self.nested.push(Nested { tag, field, words: words.clone(), plays, kind });
        match field.ty {
            Type::Flag(bit) => number(bit, 1, false),
            Type::U8 => number(0, 8, false),
            Type::I16 => number(0, 16, true),
            Type::U16 => number(0, 16, false),
            Type::I32 | Type::U32 | Type::F32 | Type::Flags(_) => number(0, 32, false),
            Type::Text | Type::Ref(_) => {
                let others = field.plays_with.iter().filter_map(|key| owner.field(key));
                self.texts.push(TextStep {
                    tag,
                    word: words.end - 1,
                    id_word: matches!(field.ty, Type::Ref(_)).then_some(words.start),
                    plays,
                    plays_with: others.filter(|_| owner_plays).map(|it| it.offset / 4).collect(),
                    folds: !field.case_sensitive,
                });
            }
            Type::List(Array::Pair) => nested(Kind::Pairs(PlayingKeys::new(owner, field.pairs))),
            Type::List(array) if array.layout().shape == Shape::Tuple => {
                nested(Kind::Tuples(array))
            }
            Type::List(array) => nested(Kind::Items(array, Self::new(array.layout(), plays))),
            Type::Record(layout) => nested(Kind::Record(Self::new(layout, plays))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_distinct_tags(layout: &Layout) {
        assert!(layout.size.is_multiple_of(4), "{} is hashed in words", layout.name);
        let mut seen = HashSet::from_iter([super::super::encode::END]);
        for field in layout.fields {
            assert!(
                seen.insert(tag(field.key)),
                "the tag of {}.{} is taken",
                layout.name,
                field.key
            );
            if let Type::Record(inner) = field.ty {
                assert_distinct_tags(inner);
            }
        }
    }

    #[test]
    fn no_two_keys_of_a_record_share_a_tag() {
        Array::ALL.iter().for_each(|array| assert_distinct_tags(array.layout()));
    }
}
