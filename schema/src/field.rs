//! What one declared field says about itself: key, reader, width, default, unit and effect.

use crate::{Array, Layout, RawRef, Span, Table, Text};

/// One field of a record. Its builder methods are the options of `#[key(..)]`.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The TDF key in lower case, which also names the field in JSON and in C.
    pub key: &'static str,
    /// A player's word for it, such as `Health`. Empty where only mod authors meet the key.
    pub label: &'static str,
    /// One sentence on what the field means.
    pub doc: &'static str,
    /// Where the value starts, in bytes from the start of its record.
    pub offset: usize,
    /// How the value is stored.
    pub ty: Type,
    /// How the game reads the key's text. `None` where no key of the section holds the value.
    pub reader: Option<Reader>,
    /// How many low bits of a number, or how many bytes of a text or of each value in a list,
    /// the game keeps.
    pub width: usize,
    /// The text that stands in for an absent key.
    pub default: &'static str,
    /// The key whose value gives the default instead, in words.
    pub default_from: &'static str,
    /// That key, where the default is simply its stored value times `default_times`.
    pub default_key: &'static str,
    /// See `default_key`.
    pub default_times: i32,
    /// A reference whose record, if there is one, supplies the value instead of the key.
    pub overridden_by: &'static str,
    /// For a value that no key holds, the keys of the same record that alone decide it.
    pub derived_from: &'static [&'static str],
    /// Whether the number names something, such as a colour, and is not an amount.
    pub code: bool,
    /// For a list of pairs, what its keys are.
    pub pairs: Pairs,
    /// The unit that authors write the value in.
    pub unit: &'static str,
    /// What a change to the value changes.
    pub effect: Effect,
    /// Text keys of the same record beside which a cosmetic text affects play after all.
    pub plays_with: &'static [&'static str],
    /// Whether play sees the text with its letter case. Of names, it sees the lower case.
    pub case_sensitive: bool,
    /// Whether it is prose for players, which the game may cut without harm.
    pub display_text: bool,
    /// A key without which the game does not read this one.
    pub only_with: &'static str,
    /// A key beside which the game does not read this one.
    pub only_without: &'static str,
}

/// How a value is stored. Numbers are little-endian.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the numbers are Rust's own")]
pub enum Type {
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
    /// This bit, counted from the lowest of the byte at the field's offset.
    Flag(u8),
    /// A [`Text`].
    Text,
    /// A [`Ref`](crate::Ref) into this table.
    Ref(Table),
    /// A [`List`](crate::List) within this array.
    List(Array),
    /// Another record, in line.
    Record(&'static Layout),
    /// A [`Flags`](crate::Flags) word. [`Layout::fields`] has one `Flag` for each bit instead.
    Flags(&'static [Field]),
}

/// How the game turns a key's text into a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// Leading decimal digits, wrapping at 32 bits.
    Int,
    /// A leading decimal fraction.
    Float,
    /// A `Float`, multiplied once into the game's own unit.
    Scaled(Scale),
    /// The text itself.
    Text,
    /// The text, split at whitespace into a set.
    Words,
}

/// A conversion from an author's unit to the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// To 16.16 fixed point.
    Fixed,
    /// Seconds to ticks.
    Ticks,
    /// Per second to 16.16 per tick.
    Speed,
    /// Per second squared to 16.16 per tick squared.
    Acceleration,
    /// Per second to per tick.
    Rate,
    /// Degrees to radians.
    Radians,
}

impl Scale {
    /// The constant that the game multiplies by. Dividing instead gives other results.
    pub const fn factor(self) -> f64 {
        match self {
            Self::Fixed => 65536.0,
            Self::Ticks => 30.0,
            Self::Speed => 65536.0 / 30.0,
            Self::Acceleration => 65536.0 / 900.0,
            Self::Rate => 1.0 / 30.0,
            // The executable's constant is five ulps below pi / 180.
            Self::Radians => f64::from_bits(0x3F91_DF46_A252_9D34),
        }
    }

    /// The unit of the stored value.
    pub const fn stored_unit(self) -> &'static str {
        match self {
            Self::Fixed => "in 16.16",
            Self::Ticks => "ticks",
            Self::Speed => "in 16.16 per tick",
            Self::Acceleration => "in 16.16 per tick²",
            Self::Rate => "per tick",
            Self::Radians => "radians",
        }
    }
}

/// What a change to a value changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// How the game plays: it is in both hashes.
    Play,
    /// Only what players see and hear: it is in the content hash.
    Cosmetic,
    /// Nothing: an id that follows from the order of names, and is in neither hash.
    Positional,
}

/// What the keys of a list of pairs are, which decides the ones that affect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairs {
    /// Those of the record that the game does not read: `extra`.
    Unread,
    /// All of the record's: `written`.
    Written,
    /// Not keys of the record.
    Other,
}

impl Field {
    /// How many bytes its value takes. A flag counts as the byte that it lies in.
    pub const fn size(&self) -> usize {
        match self.ty {
            Type::U8 | Type::Flag(_) => 1,
            Type::I16 | Type::U16 => 2,
            Type::I32 | Type::U32 | Type::F32 => 4,
            Type::Text => size_of::<Text>(),
            Type::Ref(_) => size_of::<RawRef>(),
            Type::List(_) => size_of::<Span>(),
            Type::Record(layout) => layout.size,
            Type::Flags(_) => self.width / 8,
        }
    }

    pub(crate) const fn new(ty: Type, reader: Option<Reader>, width: usize) -> Self {
        Self {
            key: "",
            label: "",
            doc: "",
            offset: 0,
            ty,
            reader,
            width,
            default: "",
            default_from: "",
            default_key: "",
            default_times: 1,
            overridden_by: "",
            derived_from: &[],
            code: false,
            pairs: Pairs::Other,
            unit: "",
            effect: Effect::Play,
            plays_with: &[],
            case_sensitive: false,
            display_text: false,
            only_with: "",
            only_without: "",
        }
    }

    /// The game reads a flag as an integer and keeps its low bit.
    pub(crate) const fn flag(key: &'static str, bit: u8, doc: &'static str) -> Self {
        Self::new(Type::Flag(bit), Some(Reader::Int), 1).at(key, 0, doc)
    }

    pub(crate) const fn at(self, key: &'static str, offset: usize, doc: &'static str) -> Self {
        Self { key, offset, doc, ..self }
    }

    /// Spells the key, where the Rust name cannot.
    pub(crate) const fn spelled(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    pub(crate) const fn label(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// Reads the key as an integer, whatever the stored type.
    pub(crate) const fn int(self) -> Self {
        Self { reader: Some(Reader::Int), ..self }
    }

    /// Reads the key as a float and converts it.
    pub(crate) const fn scale(self, scale: Scale) -> Self {
        Self { reader: Some(Reader::Scaled(scale)), ..self }
    }

    /// Reads the key as a set of words.
    pub(crate) const fn words(self) -> Self {
        Self { reader: Some(Reader::Words), ..self }
    }

    /// Says that the compiler works the value out, and no key holds it.
    pub(crate) const fn derived(self) -> Self {
        Self { reader: None, ..self }
    }

    /// Keeps this many low bits of a number, or bytes of a text.
    pub(crate) const fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    pub(crate) const fn default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    pub(crate) const fn default_from(self, default_from: &'static str) -> Self {
        Self { default_from, ..self }
    }

    pub(crate) const fn default_key(self, default_key: &'static str) -> Self {
        Self { default_key, ..self }
    }

    pub(crate) const fn default_times(self, default_times: i32) -> Self {
        Self { default_times, ..self }
    }

    pub(crate) const fn overridden_by(self, overridden_by: &'static str) -> Self {
        Self { overridden_by, ..self }
    }

    pub(crate) const fn derived_from(self, derived_from: &'static [&'static str]) -> Self {
        Self { derived_from, ..self }
    }

    pub(crate) const fn code(self) -> Self {
        Self { code: true, ..self }
    }

    pub(crate) const fn pairs(self, pairs: Pairs) -> Self {
        Self { pairs, ..self }
    }

    pub(crate) const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) const fn cosmetic(self) -> Self {
        Self { effect: Effect::Cosmetic, ..self }
    }

    pub(crate) const fn plays_with(self, plays_with: &'static [&'static str]) -> Self {
        Self { plays_with, ..self }
    }

    pub(crate) const fn positional(self) -> Self {
        Self { effect: Effect::Positional, ..self }
    }

    pub(crate) const fn display_text(self) -> Self {
        Self { display_text: true, ..self.cosmetic() }
    }

    pub(crate) const fn only_with(self, only_with: &'static str) -> Self {
        Self { only_with, ..self }
    }

    pub(crate) const fn only_without(self, only_without: &'static str) -> Self {
        Self { only_without, ..self }
    }

    pub(crate) const fn case_sensitive(self) -> Self {
        Self { case_sensitive: true, ..self }
    }
}

/// A type that a record's field can have.
pub trait FieldType: bytemuck::Pod {
    /// What the type implies, before the field's own options.
    const FIELD: Field;
}

macro_rules! numbers {
    ($($number:ty: $stored:ident by $reader:ident),*) => {$(
        impl FieldType for $number {
            const FIELD: Field = Field::new(Type::$stored, Some(Reader::$reader), 8 * size_of::<Self>());
        }
    )*};
}

numbers!(u8: U8 by Int, i16: I16 by Int, u16: U16 by Int, i32: I32 by Int, u32: U32 by Int, f32: F32 by Float);

/// An enum whose variants are keys: a record's flags, or the sound events.
pub trait Keys: Copy + 'static {
    /// One [`Type::Flag`] for each variant, in the order declared.
    const FIELDS: &'static [Field];

    /// The variant's discriminant: for a flag, its bit.
    fn number(self) -> u8;
}
