//! Opens a pack of this release, or of any earlier one by making it anew.
//!
//! Invariant: every stored value is kept, and whatever the older pack could not say is either
//! recovered from it or listed as [`Missing`].

mod copy;
mod stored;

use std::borrow::Cow;

use tadb_runtime::{Error, Pack, raw};
use tadb_schema::records::{BuildEntry, MenuButton};
use tadb_schema::{
    Array, Arrays, FORMAT_VERSION, Field, Header, LAYOUT_FINGERPRINT, Pairs, Reader, Span, Store,
    Table, Type,
};
use twox_hash::XxHash3_64;

use super::builder::assemble;
use super::missing::{self, TRANSLATION_CUT};
use super::{Missing, TooLarge, scheme_1};
use crate::rules::value::{Number, read_number};

/// Why some bytes give no pack.
#[derive(Debug, thiserror::Error)]
pub enum UpgradeError {
    /// They are damaged, too large or too new.
    #[error(transparent)]
    Pack(#[from] Error),
    /// They are of format 1, and were changed and given a new checksum.
    #[error("pack is damaged: its stored hash does not match its values; build it again")]
    Hash,
}

/// Verifies a pack, plain or compressed, and upgrades it if it is older than this release.
pub fn open(mut bytes: Vec<u8>) -> Result<Pack<'static>, UpgradeError> {
    if let Cow::Owned(unpacked) = raw::uncompressed(&bytes)? {
        bytes = unpacked;
    }
    let header = raw::header(&bytes)?;
    if (header.format, header.layouts) == (FORMAT_VERSION, LAYOUT_FINGERPRINT) {
        return Ok(Pack::from_bytes(bytes)?);
    }
    check_checksum(&header, &bytes)?;
    let parts = stored::parts(&bytes, header.format).ok_or(Error::Structure)?;
    let copy::Copied { mut arrays, new_arrays, new_fields } = copy::copy(&parts, header.format)?;
    if arrays.weapons.iter().any(|weapon| weapon.id.0 > u16::MAX.into()) {
        return Err(Error::Structure.into());
    }

    let mut missing = Vec::new();
    if header.format == 1 {
        // The new pack gets new hashes, so this is the last chance to check the old.
        if scheme_1::of_store(&arrays).root != header.hashes {
            return Err(UpgradeError::Hash);
        }
        missing.push(TRANSLATION_CUT.to_owned());
    }
    let tables = Table::ALL.iter().filter(|table| new_arrays.contains(&table.array()));
    missing.extend(tables.map(|table| table.name().to_owned()));
    for (array, key) in new_fields {
        if !array.layout().field(&key).is_some_and(|field| fill(&mut arrays, array, field)) {
            missing.push(missing::word(array, &key));
        }
    }
    let missing = Missing::from_iter(missing);
    if missing.has(&missing::word(Array::Unit, "menu")) {
        stand_in_for_menus(&mut arrays);
    }

    let earlier = Missing::from_lines(copy::find(&parts, "missing").map_or(&[], |it| it.bytes));
    assemble(&arrays, &missing.union(&earlier))
        .map_err(|TooLarge(length)| Error::TooLarge { length }.into())
}

fn check_checksum(header: &Header, bytes: &[u8]) -> Result<(), Error> {
    let found = match (header.format, raw::around_checksum(bytes)) {
        (1, [before, after]) => XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(before), after),
        _ => raw::checksum(bytes),
    };
    let expected = header.checksum;
    if found == expected { Ok(()) } else { Err(Error::Checksum { expected, found }) }
}

/// Gives a new field its value in every record, and returns whether that is the true one.
///
/// The older release did not know the key, and so kept it in `extra`. A number, a flag or a text is
/// read from there, or else takes its default. Any other field is left empty.
fn fill(arrays: &mut Arrays, array: Array, field: &Field) -> bool {
    let layout = array.layout();
    arrays.bytes_mut(array).chunks_exact_mut(layout.size).for_each(|it| missing::clear(it, field));
    let is_plain = field.reader.is_some_and(|reader| reader != Reader::Words)
        && !matches!(field.ty, Type::Ref(_))
        && field.default_from.is_empty();
    let Some(extra) = layout.pairs(Pairs::Unread).filter(|_| is_plain) else { return false };

    for position in 0..arrays.rows(array).len() {
        let Some(row) = arrays.rows(array).get(position) else { break };
        let text = row.pair(Pairs::Unread, field.key).unwrap_or(field.default).to_owned();
        let mut pairs = row.read_at::<Span>(extra.offset).of(&arrays.pairs).to_vec();
        pairs.retain(|pair| row.text(pair.key) != field.key);
        let rest = Span::between(arrays.pairs.len(), arrays.pairs.len() + pairs.len());
        let flags = row.as_bytes()[field.offset..].to_vec();
        arrays.pairs.append(&mut pairs);

        let (at, value) = match (field.ty, read_number(field, text.as_bytes()).number) {
            (Type::Text, _) => {
                let kept: String = text.chars().take(field.width).collect();
                (0, bytemuck::cast(arrays.push_text(&kept)))
            }
            (Type::Flag(bit), on) => {
                let at = usize::from(bit / 8);
                (at, u32::from(flags[at]) | (on.whole() as u32) << (bit % 8))
            }
            (_, Number::Float(number)) => (0, number.to_bits()),
            (_, Number::Int(number)) => (0, number as u32),
        };
        let (record, size) = (&mut arrays.bytes_mut(array)[position * layout.size..], field.size());
        record[field.offset + at..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
        record[extra.offset..][..size_of::<Span>()].copy_from_slice(bytemuck::bytes_of(&rest));
    }
    true
}

/// Gives each unit's menu the buttons of the computer player's list, as in a game without its pages.
fn stand_in_for_menus(Arrays { units, builds, menu_buttons, .. }: &mut Arrays) {
    for unit in units {
        let mut entries: Vec<_> =
            unit.builds.0.of(builds).iter().filter(|it| it.page > 0).collect();
        // Of several on one button the last is kept, which is a download entry if there is one.
        entries.reverse();
        entries.sort_by_key(|entry| (entry.page, entry.button));
        entries.dedup_by_key(|entry| (entry.page, entry.button));
        let start = menu_buttons.len();
        for &BuildEntry { id, name, page, button, download, .. } in entries {
            let button = button.into();
            menu_buttons.push(MenuButton {
                id,
                name,
                page,
                button,
                download,
                ..Default::default()
            });
        }
        unit.menu = Span::between(start, menu_buttons.len()).into();
    }
}
