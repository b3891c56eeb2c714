//! The archive reader: the directory, and every member of a size that a caller would ask for.

#![no_main]

use tadb::archive::{Archive, EntryId};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Without its trailer an archive is turned away at once.
    let bytes = [bytes, b"Copyright 1997 Cavedog Entertainment"].concat();
    let Ok(archive) = Archive::from_bytes(&bytes) else { return };
    let directory = archive.directory();
    let mut pending = vec![EntryId::ROOT];
    while let Some(id) = pending.pop() {
        assert!(directory.path(id).ends_with(directory.name(id)));
        match directory.size(id) {
            None => pending.extend(directory.children(id)),
            Some(size @ ..=0x4_0000) => {
                assert!(
                    archive.read(id).ok().is_none_or(|member| member.bytes.len() == size as usize)
                );
            }
            Some(_) => {}
        }
    }
});
