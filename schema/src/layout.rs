//! A record's field table, and the compile-time arithmetic behind `#[record]`.

use core::alloc;

use crate::{Array, Effect, Field, FieldType, Pairs, Type};

/// A fixed-size struct without hidden padding, valid for any bits, that knows its own fields.
pub trait Record: bytemuck::Pod + Default + Send + Sync {
    /// The field table.
    const LAYOUT: &'static Layout;
}

impl<T: Record> FieldType for T {
    const FIELD: Field = Field::new(Type::Record(T::LAYOUT), None, 0);
}

/// The field table of a record. Its builder methods are the options of `#[record(..)]`.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The name of the Rust struct.
    pub name: &'static str,
    /// One sentence on what the record is.
    pub doc: &'static str,
    /// The size of the struct in bytes.
    pub size: usize,
    /// The struct's members, as C sees them.
    pub members: &'static [Field],
    /// The fields as authors see them: every flag on its own, and inlined records opened up.
    pub fields: &'static [Field],
    /// How the record is written out.
    pub shape: Shape,
    /// `Cosmetic` if nothing in the record affects play.
    pub effect: Effect,
    /// Keys that authors write, and that are known not to affect play. They are kept in `extra`.
    pub inert_keys: &'static [&'static str],
}

/// How a record is written out, in JSON and for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// As its keys and their values.
    Object,
    /// As further fields of the record that holds it.
    Inline,
    /// As its only field.
    Single,
    /// As a list of its numbers.
    Tuple,
    /// A list of these is a map, from each one's first field to its last.
    Entry,
}

impl Layout {
    pub(crate) const fn new<T>(
        name: &'static str,
        doc: &'static str,
        members: &'static [Field],
        fields: &'static [Field],
    ) -> Self {
        let (shape, effect) = (Shape::Object, Effect::Play);
        Self { name, doc, size: size_of::<T>(), members, fields, shape, effect, inert_keys: &[] }
    }

    pub(crate) const fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub(crate) const fn cosmetic(self) -> Self {
        Self { effect: Effect::Cosmetic, ..self }
    }

    pub(crate) const fn inert_keys(self, inert_keys: &'static [&'static str]) -> Self {
        Self { inert_keys, ..self }
    }

    /// The list of pairs of this kind, if the record has one.
    pub fn pairs(&self, kind: Pairs) -> Option<&'static Field> {
        self.fields.iter().find(|it| matches!(it.ty, Type::List(Array::Pair)) && it.pairs == kind)
    }

    /// The field with this key, in any case.
    pub fn field(&self, key: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.key.eq_ignore_ascii_case(key))
    }
}

/// The padding that C puts after member `index` of a struct of these `members`.
pub(crate) const fn gap_after(members: &[alloc::Layout], index: usize) -> usize {
    let (mut end, mut widest, mut i) = (0_usize, 1, 0);
    while i <= index {
        end = end.next_multiple_of(members[i].align()) + members[i].size();
        if members[i].align() > widest {
            widest = members[i].align();
        }
        i += 1;
    }
    let next = if i < members.len() { members[i].align() } else { widest };
    end.next_multiple_of(next) - end
}

/// The fields that a member stands for, if it is not one itself.
const fn parts(member: &Field) -> Option<&'static [Field]> {
    match member.ty {
        Type::Flags(flags) => Some(flags),
        Type::Record(Layout { shape: Shape::Inline, fields, .. }) => Some(fields),
        _ => None,
    }
}

pub(crate) const fn flat_len(mut members: &[Field]) -> usize {
    let mut len = 0;
    while let [member, rest @ ..] = members {
        len += if let Some(parts) = parts(member) { parts.len() } else { 1 };
        members = rest;
    }
    len
}

pub(crate) const fn flatten<const N: usize>(mut members: &[Field]) -> [Field; N] {
    let (mut fields, mut len) = ([u8::FIELD; N], 0);
    while let [member, rest @ ..] = members {
        if let Some(mut parts) = parts(member) {
            while let [part, rest @ ..] = parts {
                let Field { offset, overridden_by, .. } = *member;
                fields[len] = Field { offset: offset + part.offset, overridden_by, ..*part };
                (parts, len) = (rest, len + 1);
            }
        } else {
            fields[len] = *member;
            len += 1;
        }
        members = rest;
    }
    fields
}
