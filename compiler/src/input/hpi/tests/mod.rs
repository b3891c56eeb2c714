//! Tests of the archive format, and the helpers that they share.

mod damage;
mod quirks;
mod writing;

use std::io::Cursor;

use super::format::TRAILER;
use super::{Archive, Contents, Data, EntryId, Member, MemberError, Method, WriteError};

type Files = Vec<(String, Vec<u8>)>;

const METHODS: [Method; 3] = [Method::Lz77, Method::Zlib, Method::None];

/// An archive of these paths and contents, in this order.
pub(crate) fn pack(files: &[(&str, &[u8])], method: Method) -> Result<Vec<u8>, WriteError> {
    let members: Vec<_> = files
        .iter()
        .map(|&(path, bytes)| Member { path: path.into(), data: Data::Bytes(bytes) })
        .collect();
    let mut out = Cursor::new(Vec::new());
    let len = super::write(&mut out, &members, method, |_| {})?;
    assert_eq!(len, out.get_ref().len() as u64);
    Ok(out.into_inner())
}

/// Every file's path and contents, in stored order.
fn unpack(bytes: &[u8]) -> Result<Files, Box<dyn std::error::Error>> {
    let archive = Archive::from_bytes(bytes)?;
    let directory = archive.directory();
    let (mut files, mut stack) = (Vec::new(), vec![EntryId::ROOT]);
    while let Some(id) = stack.pop() {
        if directory.size(id).is_some() {
            files.push((String::from_utf8(directory.path(id))?, archive.read(id)?.bytes));
        } else {
            stack.extend(directory.children(id).collect::<Vec<_>>().into_iter().rev());
        }
    }
    Ok(files)
}

/// An archive without a key whose root node starts `directory`, at offset 20.
fn raw(directory: &[u8], data: &[u8]) -> Vec<u8> {
    let header = words(&[0x1_0000, 20 + directory.len() as u32, 0, 20]);
    [b"HAPI", &header[..], directory, data, TRAILER].concat()
}

/// An archive of one file, `a`, whose data is `chunks` behind their table.
fn chunked(size: u32, chunks: &[Vec<u8>]) -> Vec<u8> {
    let directory = [words(&[1, 28]), entry(37, 39, 0), b"a\0".into(), entry(48, size, 1)].concat();
    let table = words(&chunks.iter().map(|chunk| chunk.len() as u32).collect::<Vec<_>>());
    raw(&directory, &[table, chunks.concat()].concat())
}

/// An unscrambled chunk with the right checksum.
fn chunk(method: u8, unpacked_len: u32, stream: &[u8]) -> Vec<u8> {
    let sum = stream.iter().map(|&byte| u32::from(byte)).sum();
    let numbers = words(&[stream.len() as u32, unpacked_len, sum]);
    [&b"SQSH"[..], &[2, method, 0], &numbers, stream].concat()
}

/// An entry or a file record.
fn entry(first: u32, second: u32, byte: u8) -> Vec<u8> {
    [words(&[first, second]), vec![byte]].concat()
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

fn read_a(bytes: &[u8]) -> Result<Contents, MemberError> {
    let archive = Archive::from_bytes(bytes).unwrap();
    archive.read(archive.directory().find(EntryId::ROOT, b"A").unwrap())
}
