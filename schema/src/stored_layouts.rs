//! What a pack says of its own layout, so that a later release can upgrade it key by key.

use core::fmt::Write;

use crate::{Array, Field, Layout, Type};

/// Changes when any field's key, type or place does. A reader refuses a pack with another.
pub const LAYOUT_FINGERPRINT: u64 = {
    let (mut state, mut arrays) = (0, Array::ALL);
    while let [array, rest @ ..] = arrays {
        state = fingerprint(absorb(state, array.name().as_bytes()), array.layout());
        arrays = rest;
    }
    state
};

const fn fingerprint(mut state: u64, layout: &Layout) -> u64 {
    let mut fields = layout.fields;
    while let [field, rest @ ..] = fields {
        let (ty, detail) = type_name(field.ty);
        state =
            absorb(absorb(absorb(state, field.key.as_bytes()), ty.as_bytes()), detail.as_bytes());
        state = absorb(state, &(field.offset as u32).to_le_bytes());
        match field.ty {
            Type::Flag(bit) => state = absorb(state, &[bit]),
            Type::Record(inner) => state = fingerprint(state, inner),
            _ => {}
        }
        fields = rest;
    }
    absorb(state, &(layout.size as u32).to_le_bytes())
}

/// FNV-1a, which unlike the libraries' hashes can run at compile time.
const fn absorb(mut state: u64, mut bytes: &[u8]) -> u64 {
    while let [byte, rest @ ..] = bytes {
        state = (state ^ *byte as u64).wrapping_mul(0x100_0000_01B3);
        bytes = rest;
    }
    state
}

const fn type_name(ty: Type) -> (&'static str, &'static str) {
    match ty {
        Type::U8 => ("u8", ""),
        Type::I16 => ("i16", ""),
        Type::U16 => ("u16", ""),
        Type::I32 => ("i32", ""),
        Type::U32 => ("u32", ""),
        Type::F32 => ("f32", ""),
        Type::Flag(_) | Type::Flags(_) => ("bit:", ""),
        Type::Text => ("text", ""),
        Type::Ref(table) => ("ref:", table.name()),
        Type::List(array) => ("list:", array.name()),
        Type::Record(_) => ("record", ""),
    }
}

/// Lists each array as a line `name size`, then its fields as indented lines `key type offset`.
///
/// ```
/// assert!(tadb_schema::describe_layouts().contains("\npoints 4\n x i16 0\n y i16 2\n"));
/// ```
pub fn describe_layouts() -> String {
    let mut text = String::with_capacity(16 * 1024);
    for array in Array::ALL {
        // Writing to a `String` cannot fail.
        let _ = writeln!(text, "{} {}", array.name(), array.layout().size);
        describe(&mut text, array.layout().fields, 1);
    }
    text
}

fn describe(text: &mut String, fields: &[Field], depth: usize) {
    for &Field { key, ty, offset, .. } in fields {
        let (name, detail) = type_name(ty);
        text.extend(core::iter::repeat_n(" ", depth).chain([key, " ", name, detail]));
        let _ = match ty {
            Type::Flag(bit) => writeln!(text, "{bit} {offset}"),
            _ => writeln!(text, " {offset}"),
        };
        if let Type::Record(inner) = ty {
            describe(text, inner.fields, depth + 1);
        }
    }
}
