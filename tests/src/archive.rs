//! Writes the plainest archive that the game mounts: no cipher, no compression.
//! Invariant: members are stored in the order given, which is what decides clashes between them.

use crate::Content;

const HEADER_LEN: usize = 20;
const ENTRY_LEN: usize = 9;

enum Item {
    File(Vec<u8>),
    Folder(Folder),
}

type Folder = Vec<(String, Item)>;

/// The bytes of an archive of `members`, each a path with `/` between folders and its content.
pub fn stored_archive(
    members: impl IntoIterator<Item = (impl AsRef<str>, impl Content)>,
) -> Vec<u8> {
    let mut root = Folder::new();
    for (path, content) in members {
        insert(&mut root, path.as_ref(), content.to_bytes());
    }

    let mut out = b"HAPI\0\0\x01\0".to_vec();
    out.resize(HEADER_LEN, 0);
    let mut files = Vec::new();
    write_folder(&mut out, &root, &mut files);
    point_at_end(&mut out, 8);
    set(&mut out, 16, HEADER_LEN);
    for (record, bytes) in files {
        point_at_end(&mut out, record);
        set(&mut out, record + 4, bytes.len());
        out.extend(bytes);
    }
    out.extend(b"Copyright 1997 Cavedog Entertainment");
    out
}

fn insert(folder: &mut Folder, path: &str, bytes: Vec<u8>) {
    let Some((first, rest)) = path.split_once('/') else {
        return folder.push((path.to_owned(), Item::File(bytes)));
    };
    match folder.iter_mut().find(|(name, _)| name == first) {
        Some((_, Item::Folder(child))) => insert(child, rest, bytes),
        _ => {
            let mut child = Folder::new();
            insert(&mut child, rest, bytes);
            folder.push((first.to_owned(), Item::Folder(child)));
        }
    }
}

/// Appends a folder's directory records, and notes in `files` where each file's is yet to be filled.
fn write_folder<'a>(out: &mut Vec<u8>, folder: &'a Folder, files: &mut Vec<(usize, &'a [u8])>) {
    let node = out.len();
    let entries = node + 8;
    out.resize(entries + ENTRY_LEN * folder.len(), 0);
    set(out, node, folder.len());
    set(out, node + 4, entries);
    for (entry, (name, item)) in (entries..).step_by(ENTRY_LEN).zip(folder) {
        point_at_end(out, entry);
        out.extend(name.bytes().chain([0]));
        point_at_end(out, entry + 4);
        match item {
            Item::Folder(child) => {
                out[entry + 8] = 1;
                write_folder(out, child, files);
            }
            Item::File(bytes) => {
                files.push((out.len(), bytes));
                out.extend([0; 9]);
            }
        }
    }
}

fn point_at_end(out: &mut [u8], at: usize) {
    set(out, at, out.len());
}

fn set(out: &mut [u8], at: usize, value: usize) {
    let value = u32::try_from(value).expect("an archive is under 4 GiB");
    out[at..at + 4].copy_from_slice(&value.to_le_bytes());
}
