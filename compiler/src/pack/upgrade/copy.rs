//! Copies the records of an older pack into this release's layouts, key by key.
//!
//! Invariant: the texts and lists that it accepts do not overlap, so the copy is no larger than the
//! pack.

use foldhash::{HashMap, HashSet};
use tadb_runtime::Error;
use tadb_schema::{Array, Arrays, LAYOUTS, Span, Text};

use super::stored::{self, StoredField, StoredPart};

/// What was copied, and what the older layouts lack.
pub(super) struct Copied {
    pub(super) arrays: Arrays,
    pub(super) new_arrays: Vec<Array>,
    pub(super) new_fields: Vec<(Array, String)>,
}

pub(super) fn copy(parts: &[StoredPart<'_>], format: u32) -> Result<Copied, Error> {
    let current = stored::parse(LAYOUTS).expect("this release's layouts are sound");
    // A key or a table that this release lacks would be lost.
    for old in parts {
        let new = current.iter().find(|new| new.name == old.name).ok_or(Error::Layout)?;
        if old.fields.iter().any(|(key, old)| new.fields.get(key).is_none_or(|it| it.ty != old.ty))
        {
            return Err(Error::Layout);
        }
    }

    let pool = find(parts, "pool").ok_or(Error::Structure)?.bytes;
    let mut copier = Copier {
        format,
        old_pool: pool,
        new_pool: Vec::new(),
        texts: HashMap::default(),
        lists: HashSet::default(),
        unclaimed: parts.iter().map(|part| (part.name, part.bytes.len() / part.size)).collect(),
    };
    let mut copied =
        Copied { arrays: Arrays::default(), new_arrays: Vec::new(), new_fields: Vec::new() };
    for (&array, new) in Array::ALL.iter().zip(&current) {
        let Some(old) = find(parts, new.name) else {
            copied.new_arrays.push(array);
            continue;
        };
        // Records only grow by keys, so a much smaller one is a lie that would multiply the memory.
        if old.size * 16 < new.size {
            return Err(Error::Structure);
        }
        copied.arrays.resize(array, old.bytes.len() / old.size);
        let records = copied.arrays.bytes_mut(array);
        for (key, &to) in &new.fields {
            let Some(&from) = old.fields.get(key) else {
                copied.new_fields.push((array, key.clone()));
                continue;
            };
            for (old, new) in
                old.bytes.chunks_exact(old.size).zip(records.chunks_exact_mut(new.size))
            {
                let old = old.get(from.offset..).unwrap_or_default();
                copier.field(from, old, to, &mut new[to.offset..]).ok_or(Error::Structure)?;
            }
        }
    }
    copied.arrays.pool = copier.new_pool;
    Ok(copied)
}

pub(super) fn find<'a>(parts: &'a [StoredPart<'a>], name: &str) -> Option<&'a StoredPart<'a>> {
    parts.iter().find(|part| part.name == name)
}

struct Copier<'a> {
    format: u32,
    old_pool: &'a [u8],
    new_pool: Vec<u8>,
    /// The new handle of each old one.
    texts: HashMap<&'a [u8], Text>,
    /// The lists that were met, each with the name of its array.
    lists: HashSet<(&'a str, Span)>,
    /// For each part, how many of its items no text or list has taken yet.
    unclaimed: HashMap<&'a str, usize>,
}

impl<'a> Copier<'a> {
    fn field(
        &mut self,
        from: StoredField<'a>,
        old: &'a [u8],
        to: StoredField<'_>,
        new: &mut [u8],
    ) -> Option<()> {
        let mut put = |at: usize, bytes: &[u8]| new[at..][..bytes.len()].copy_from_slice(bytes);
        match from.ty.split_once(':').unwrap_or((from.ty, "")) {
            ("bit", _) => new[0] |= (old.first()? >> from.bit & 1) << to.bit,
            ("u8", _) => put(0, old.get(..1)?),
            ("i16" | "u16", _) => put(0, old.get(..2)?),
            ("i32" | "u32" | "f32", _) => put(0, old.get(..4)?),
            ("text", _) => put(0, bytemuck::bytes_of(&self.text(old)?)),
            ("ref", _) => {
                let (id, name) = old.split_at_checked(size_of::<u32>())?;
                put(0, id);
                put(id.len(), bytemuck::bytes_of(&self.text(name)?));
            }
            ("list", array) => put(0, bytemuck::bytes_of(&self.list(array, old)?)),
            // The fields of an inner record are copied one by one.
            _ => {}
        }
        Some(())
    }

    fn text(&mut self, old: &'a [u8]) -> Option<Text> {
        // In format 1 a text is a range of the pool.
        let handle =
            old.get(..if self.format == 1 { size_of::<Span>() } else { size_of::<Text>() })?;
        if let Some(&known) = self.texts.get(handle) {
            return Some(known);
        }
        let bytes = match self.format {
            1 => bytemuck::pod_read_unaligned::<Span>(handle).of(self.old_pool),
            _ => bytemuck::pod_read_unaligned::<Text>(handle).bytes(self.old_pool),
        };
        self.claim("pool", bytes.len())?;
        let text = Text::append(&mut self.new_pool, bytes);
        self.texts.insert(handle, text);
        Some(text)
    }

    /// Items keep their positions, so a list keeps its range.
    fn list(&mut self, array: &'a str, old: &[u8]) -> Option<Span> {
        let span: Span = bytemuck::pod_read_unaligned(old.get(..size_of::<Span>())?);
        // Format 1 shares no lists.
        if self.format == 1 || self.lists.insert((array, span)) {
            self.claim(array, span.len as usize)?;
        }
        Some(span)
    }

    fn claim(&mut self, part: &str, items: usize) -> Option<()> {
        let unclaimed = self.unclaimed.get_mut(part)?;
        *unclaimed = unclaimed.checked_sub(items)?;
        Some(())
    }
}
