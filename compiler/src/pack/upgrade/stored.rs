//! Finds the parts and fields of a pack of any format, by the layouts that it stores.
//!
//! Invariant: no offset or size of the pack is used before it is checked.

use foldhash::HashMap;

/// The parts after the arrays, which format 1 does not list.
const OTHER_PARTS_OF_FORMAT_1: &str =
    "pool 1\nweapon_rows 4\nname_slots 8\nrecord_hashes 64\ntables 80\nlayouts 1\n";

/// The size of one entry of the root: where a part lies, and how many items it has.
const ENTRY: usize = 8;

/// No record of any release nests deeper.
const DEEPEST: usize = 8;

/// One part of a pack.
#[derive(Default)]
pub(super) struct StoredPart<'a> {
    pub(super) name: &'a str,
    /// The size of an item, which is not 0.
    pub(super) size: usize,
    /// By key. A field of an inner record is `outer.inner`.
    pub(super) fields: HashMap<String, StoredField<'a>>,
    pub(super) bytes: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) struct StoredField<'a> {
    /// The type's word. That of a flag is `bit` alone.
    pub(super) ty: &'a str,
    /// Where it starts in its item. For a flag, the byte that has it.
    pub(super) offset: usize,
    /// For a flag, its place in that byte.
    pub(super) bit: u8,
}

/// The parts of `pack`, unless its layouts or its root are damaged.
pub(super) fn parts(pack: &[u8], format: u32) -> Option<Vec<StoredPart<'_>>> {
    let layouts = entry(pack, pack.len().checked_sub(ENTRY)?, 1)?;
    let mut parts = parse(str::from_utf8(layouts).ok()?)?;
    if format == 1 {
        parts.extend(parse(OTHER_PARTS_OF_FORMAT_1)?);
    }
    let root = pack.len().checked_sub(ENTRY * parts.len())?;
    for (part, at) in parts.iter_mut().zip((root..).step_by(ENTRY)) {
        part.bytes = entry(pack, at, part.size)?;
    }
    Some(parts)
}

fn entry(pack: &[u8], at: usize, size: usize) -> Option<&[u8]> {
    let [offset, count]: [i32; 2] = bytemuck::pod_read_unaligned(pack.get(at..at + ENTRY)?);
    let start = at.checked_add_signed(offset as isize)?;
    pack.get(start..)?.get(..usize::try_from(count).ok()?.checked_mul(size)?)
}

/// The parts that some layouts list, without their bytes.
pub(super) fn parse(layouts: &str) -> Option<Vec<StoredPart<'_>>> {
    // A line of a real pack is a few dozen bytes, and a pack has some hundreds.
    if layouts.len() > 1 << 20 || layouts.lines().any(|line| line.len() > 255) {
        return None;
    }
    let mut parts: Vec<StoredPart<'_>> = Vec::new();
    // The key and offset of each record that the current line lies within.
    let mut within: Vec<(&str, usize)> = Vec::new();
    for line in layouts.lines() {
        let mut words = line.split_ascii_whitespace();
        let (name, second) = (words.next()?, words.next()?);
        let Some(depth) = (line.len() - line.trim_start().len()).checked_sub(1) else {
            let size = second.parse::<u16>().ok().filter(|&size| size > 0)?.into();
            parts.push(StoredPart { name, size, ..StoredPart::default() });
            continue;
        };
        within.truncate(depth.min(DEEPEST));
        let base = within.last().map_or(0, |&(_, offset)| offset);
        let offset = base + usize::from(words.next()?.parse::<u16>().ok()?);
        within.push((name, offset));
        let field = match second.strip_prefix("bit:").map(str::parse::<u8>).transpose().ok()? {
            Some(bit) => {
                StoredField { ty: "bit", offset: offset + usize::from(bit / 8), bit: bit % 8 }
            }
            None => StoredField { ty: second, offset, bit: 0 },
        };
        let key = within.iter().map(|&(key, _)| key).collect::<Vec<_>>().join(".");
        parts.last_mut()?.fields.insert(key, field);
    }
    Some(parts)
}
