//! A field table, prepared for hashing: its fields in hashed order, each reduced to one operation.

use std::sync::OnceLock;

use tadb_schema::{Array, Effect, Field, Layout, Shape, Type};

pub(super) struct Plan {
    /// Whether each value follows its key, and empty ones are left out.
    pub(super) is_keyed: bool,
    pub(super) steps: Vec<Step>,
}

pub(super) struct Step {
    /// The key after its length, then zeros.
    pub(super) key: [u8; 32],
    /// How much of `key` is hashed: none of it where the plan is not keyed.
    pub(super) key_len: usize,
    /// Where the value is. For a number, where the 32 bits that hold it are.
    pub(super) offset: usize,
    pub(super) affects_play: bool,
    /// Whether play ignores the letter case of the text.
    pub(super) folds: bool,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Number(Bits),
    Text,
    Ref,
    List(Array),
    /// The unread keys of a record of this array.
    Extra(Array),
    Record(&'static Layout, Plan),
}

/// Where a number or a flag lies within 32 bits.
#[derive(Clone, Copy)]
pub(super) struct Bits {
    /// Its bits, in place.
    own: u32,
    /// Its bits once they are the lowest, with any that its sign fills.
    mask: u32,
    above: u8,
    unused: u8,
    /// How many bytes are hashed: 4, but a flag that is set is its key alone.
    pub(super) len: usize,
}

impl Bits {
    #[inline(always)]
    pub(super) fn are_set(self, word: u32) -> bool {
        word & self.own != 0
    }

    #[inline(always)]
    pub(super) fn extract(self, word: u32) -> u32 {
        ((word << self.above) as i32 >> self.unused) as u32 & self.mask
    }
}

impl Plan {
    #[inline]
    pub(super) fn of(array: Array) -> &'static Self {
        static PLANS: [OnceLock<Plan>; Array::ALL.len()] = [const { OnceLock::new() }; _];
        PLANS[array as usize].get_or_init(|| Self::new(array.layout(), array))
    }

    fn new(layout: &'static Layout, owner: Array) -> Self {
        let is_keyed = layout.shape == Shape::Object;
        let mut fields: Vec<_> =
            layout.fields.iter().filter(|field| field.effect != Effect::Positional).collect();
        if is_keyed {
            fields.sort_unstable_by_key(|field| field.key);
        }
        Self {
            is_keyed,
            steps: fields.into_iter().map(|field| Step::new(field, is_keyed, owner)).collect(),
        }
    }
}

impl Step {
    fn new(field: &Field, is_keyed: bool, owner: Array) -> Self {
        let mut key = [0; 32];
        key[0] = field.key.len() as u8;
        key[1..=field.key.len()].copy_from_slice(field.key.as_bytes());

        // A number is aligned, so it never lies across two words.
        let number = |bit: u8, width: u8, is_signed: bool| {
            let (first, unused) = (8 * field.offset + usize::from(bit), 32 - width);
            let mask = if is_signed { u32::MAX } else { u32::MAX >> unused };
            let bits = Bits {
                own: u32::MAX >> unused << (first % 32),
                mask,
                above: unused - (first % 32) as u8,
                unused,
                len: if width == 1 { 0 } else { 4 },
            };
            (first / 32 * 4, Kind::Number(bits))
        };
        let (offset, kind) = match field.ty {
            Type::Flag(bit) => number(bit, 1, false),
            Type::U8 => number(0, 8, false),
            Type::I16 => number(0, 16, true),
            Type::U16 => number(0, 16, false),
            Type::I32 | Type::U32 | Type::F32 | Type::Flags(_) => number(0, 32, false),
            Type::Text => (field.offset, Kind::Text),
            Type::Ref(_) => (field.offset, Kind::Ref),
            Type::List(Array::Pair) if field.key == "extra" => (field.offset, Kind::Extra(owner)),
            Type::List(array) => (field.offset, Kind::List(array)),
            Type::Record(layout) => (field.offset, Kind::Record(layout, Plan::new(layout, owner))),
        };
        let key_len = if is_keyed { 1 + field.key.len() } else { 0 };
        Self {
            key,
            key_len,
            offset,
            affects_play: field.effect == Effect::Play,
            folds: !field.case_sensitive,
            kind,
        }
    }
}
