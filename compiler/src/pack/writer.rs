//! The one buffer that a pack is put together in.
//!
//! Invariant: parts are appended in the order of [`Body`]'s fields, which rkyv's validation demands.

use std::ops::Range;

use bytemuck::Pod;
use rkyv::rancor::Failure;
use tadb_runtime::Pack;
use tadb_schema::{
    Body, FORMAT_VERSION, HASH_SCHEME, Hashes, Header, LAYOUT_FINGERPRINT, MAGIC, Placed,
};

use super::TooLarge;

pub(super) struct Writer {
    /// Room for the header, then the parts so far.
    pub(super) bytes: Vec<u8>,
    /// Where those parts are.
    pub(super) body: Body,
}

impl Writer {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let mut bytes = Vec::with_capacity(capacity);
        bytes.resize(size_of::<Header>(), 0);
        Self { bytes, body: Body::default() }
    }

    /// Lets `write` append a part, aligned for any record, and returns where that lies.
    pub(super) fn part(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Range<usize> {
        let start = self.bytes.len().next_multiple_of(8);
        self.bytes.resize(start, 0);
        write(&mut self.bytes);
        start..self.bytes.len()
    }

    /// Appends `pieces` as one part.
    pub(super) fn append<'a, T: Pod>(
        &mut self,
        pieces: impl IntoIterator<Item = &'a [T]>,
    ) -> Placed<T> {
        let pieces = pieces.into_iter().map(bytemuck::cast_slice);
        self.part(|bytes| pieces.for_each(|piece| bytes.extend_from_slice(piece))).into()
    }

    /// Appends the root and fills in the header.
    pub(super) fn seal(self, hashes: Hashes) -> Result<Pack<'static>, TooLarge> {
        let size = self.bytes.len() as u64;
        let mut bytes = rkyv::api::high::to_bytes_in::<_, Failure>(&self.body, self.bytes)
            .map_err(|_| TooLarge(size))?;
        TooLarge::check(bytes.len())?;
        let mut header = Header {
            magic: MAGIC,
            format: FORMAT_VERSION,
            hash_scheme: HASH_SCHEME,
            checksum: 0,
            length: bytes.len() as u64,
            layouts: LAYOUT_FINGERPRINT,
            hashes,
        };
        bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
        header.checksum = tadb_runtime::checksum(&bytes);
        bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
        Ok(Pack::from_bytes_without_checksum(bytes)
            .expect("the runtime opens what was just written"))
    }
}
