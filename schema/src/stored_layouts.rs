//! What a pack says of its own layout, for readers in other languages and for later releases.

use crate::index::Slot;
use crate::{Array, Field, HalfDigest, Reader, Scale, Shape, Table, TableInfo, Type};

/// Each part of the body as a line `name size [kind [key]]`, and below it each of its fields as an
/// indented line `key type offset [scale]`. `docs/format.md` specifies the words.
///
/// ```
/// assert!(tadb_schema::LAYOUTS.contains("\npoints 4 tuple\n x i16 0\n y i16 2\n"));
/// ```
pub const LAYOUTS: &str = {
    const LEN: usize = describe::<0>().len;
    const BYTES: [u8; LEN] = describe().bytes;
    match str::from_utf8(&BYTES) {
        Ok(text) => text,
        Err(_) => panic!("keys are ASCII"),
    }
};

/// FNV-1a of [`LAYOUTS`]. The runtime refuses a pack with another.
pub const LAYOUT_FINGERPRINT: u64 = {
    let (mut state, mut bytes) = (0xCBF2_9CE4_8422_2325_u64, LAYOUTS.as_bytes());
    while let [byte, rest @ ..] = bytes {
        state = (state ^ *byte as u64).wrapping_mul(0x100_0000_01B3);
        bytes = rest;
    }
    state
};

/// The parts of [`Body`](crate::Body) after its arrays, with the size of an item.
const OTHER_PARTS: &[(&str, usize)] = &[
    ("pool", 1),
    ("weapon_rows", size_of::<u32>()),
    ("name_slots", size_of::<Slot>()),
    ("record_hashes", size_of::<HalfDigest>()),
    ("tables", size_of::<TableInfo>()),
    ("missing", 1),
    ("layouts", 1),
];

const fn describe<const N: usize>() -> Lines<N> {
    let (mut lines, mut n) = (Lines { bytes: [0; N], len: 0 }, 0);
    while n < Array::ALL.len() {
        let (array, layout) = (Array::ALL[n], Array::ALL[n].layout());
        lines.text(array.name()).number(" ", layout.size);
        match layout.shape {
            _ if n < Table::ALL.len() => lines.text(" table ").text(Table::ALL[n].name_key()),
            Shape::Object | Shape::Inline => lines.text(" list"),
            Shape::Entry => lines.text(" map"),
            Shape::Single => lines.text(" single"),
            Shape::Tuple => lines.text(" tuple"),
        };
        lines.text("\n").fields(layout.fields, 1);
        n += 1;
    }
    let mut parts = OTHER_PARTS;
    while let [(name, size), rest @ ..] = parts {
        lines.text(name).number(" ", *size).text("\n");
        parts = rest;
    }
    lines
}

/// Text that is written at compile time. What does not fit is only counted.
struct Lines<const N: usize> {
    bytes: [u8; N],
    len: usize,
}

impl<const N: usize> Lines<N> {
    const fn text(&mut self, text: &str) -> &mut Self {
        if self.len + text.len() <= N {
            let (_, rest) = self.bytes.split_at_mut(self.len);
            rest.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        }
        self.len += text.len();
        self
    }

    const fn number(&mut self, prefix: &str, number: usize) -> &mut Self {
        let before = if number < 10 { self.text(prefix) } else { self.number(prefix, number / 10) };
        before.text("0123456789".split_at(number % 10).1.split_at(1).0)
    }

    const fn fields(&mut self, mut fields: &[Field], depth: usize) {
        while let [field, rest @ ..] = fields {
            self.text("        ".split_at(depth).0).text(field.key);
            match field.ty {
                Type::U8 => self.text(" u8"),
                Type::I16 => self.text(" i16"),
                Type::U16 => self.text(" u16"),
                Type::I32 => self.text(" i32"),
                Type::U32 => self.text(" u32"),
                Type::F32 => self.text(" f32"),
                Type::Flag(bit) => self.number(" bit:", bit as usize),
                Type::Flags(_) => panic!("a layout's fields have each flag on its own"),
                Type::Text => self.text(" text"),
                Type::Ref(table) => self.text(" ref:").text(table.name()),
                Type::List(array) => self.text(" list:").text(array.name()),
                Type::Record(_) => self.text(" record"),
            };
            self.number(" ", field.offset).text(match field.reader {
                Some(Reader::Scaled(Scale::Fixed)) => " fixed\n",
                Some(Reader::Scaled(Scale::Ticks)) => " ticks\n",
                Some(Reader::Scaled(Scale::Speed)) => " speed\n",
                Some(Reader::Scaled(Scale::Acceleration)) => " acceleration\n",
                Some(Reader::Scaled(Scale::Rate)) => " rate\n",
                Some(Reader::Scaled(Scale::Radians)) => " radians\n",
                _ => "\n",
            });
            if let Type::Record(inner) = field.ty {
                self.fields(inner.fields, depth + 1);
            }
            fields = rest;
        }
    }
}
