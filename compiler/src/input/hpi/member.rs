//! Reads part of one member, or all of a large one.
//! Invariant: no more than one block of it is held at a time.

use positioned_io::ReadAt;

use super::directory::{EntryId, Record};
use super::error::MemberError;
use super::format::BLOCK_LEN;
use super::reader::{Archive, Contents, chunk_len};

impl<R: ReadAt> Archive<R> {
    /// Unpacks one file of any size, and hands it to `take` a block at a time.
    pub fn read_blocks<E: From<MemberError>>(
        &self,
        id: EntryId,
        mut take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut member = self.open_member(id)?;
        let size = member.record.size as usize;
        let mut block = vec![0; size.min(BLOCK_LEN)];
        for start in (0..size).step_by(BLOCK_LEN) {
            block.truncate(size - start);
            member.read_exact_at(start as u64, &mut block)?;
            take(&block)?;
        }
        Ok(())
    }

    /// Opens one file, to read parts of it.
    pub(crate) fn open_member(&self, id: EntryId) -> Result<MemberReader<'_, R>, MemberError> {
        let record = self.directory().record(id).ok_or(MemberError::Folder)?;
        let mut chunk_starts = Vec::new();
        if record.chunked && record.size > 0 {
            let table_len = (record.size as usize).div_ceil(BLOCK_LEN) * 4;
            let mut at = u64::from(record.offset) + table_len as u64;
            chunk_starts.push(at);
            for &len in self.fetch(record.offset.into(), table_len)?.as_chunks().0 {
                at += u64::from(u32::from_le_bytes(len));
                chunk_starts.push(at);
            }
        }
        Ok(MemberReader { archive: self, record, chunk_starts, block: None })
    }
}

/// One file of an archive, unpacked a block at a time.
pub(crate) struct MemberReader<'a, R> {
    archive: &'a Archive<R>,
    record: Record,
    /// Where each chunk starts, and then where the last ends. Empty for a stored file.
    chunk_starts: Vec<u64>,
    /// The block that was last unpacked, and its number.
    block: Option<(usize, Vec<u8>)>,
}

impl<R: ReadAt> MemberReader<'_, R> {
    /// Fills `out` with the bytes at `offset`, which must all lie in the file.
    pub(crate) fn read_exact_at(
        &mut self,
        offset: u64,
        mut out: &mut [u8],
    ) -> Result<(), MemberError> {
        if self.chunk_starts.is_empty() {
            out.copy_from_slice(
                &self.archive.fetch(u64::from(self.record.offset) + offset, out.len())?,
            );
            return Ok(());
        }
        let mut at = offset as usize;
        while !out.is_empty() {
            let rest = &self.block(at / BLOCK_LEN)?[at % BLOCK_LEN..];
            let (now, later) = out.split_at_mut(rest.len().min(out.len()));
            now.copy_from_slice(&rest[..now.len()]);
            (at, out) = (at + now.len(), later);
        }
        Ok(())
    }

    fn block(&mut self, number: usize) -> Result<&[u8], MemberError> {
        let bytes = match self.block.take() {
            Some((kept, bytes)) if kept == number => bytes,
            _ => {
                let (start, end) = (self.chunk_starts[number], self.chunk_starts[number + 1]);
                let mut chunk = self.archive.fetch(start, chunk_len(end - start)?)?;
                let (left, mut block) =
                    (self.record.size as usize - number * BLOCK_LEN, Contents::default());
                self.archive.unpack_block(&mut chunk, left, &mut block)?;
                block.bytes
            }
        };
        Ok(&self.block.insert((number, bytes)).1)
    }
}
