//! Writes an archive, compressing on every thread and holding only a batch in memory.
//! Invariant: the bytes depend on the members alone. Work is divided by count, never by thread,
//! and each share starts with a fresh compressor.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use foldhash::HashMap;
use rayon::prelude::*;

use super::chunk::Packer;
use super::error::WriteError;
use super::format::{BLOCK_LEN, Method, TRAILER, write_u32};
use super::outline::Outline;

/// A member up to this size is read and packed whole, beside its neighbours.
const SMALL_LEN: usize = 2 * BLOCK_LEN;
/// How many small members share one compressor.
const SHARE: usize = 16;
/// How many members are in memory at once.
const BATCH: usize = 512;
/// How much of a large member is in memory at once.
const STRETCH_LEN: usize = 256 * BLOCK_LEN;

/// A file to store.
#[derive(Clone, Debug)]
pub struct Member<'a> {
    /// Its path in the archive, with `/` between the names.
    pub path: Vec<u8>,
    /// Its contents.
    pub data: Data<'a>,
}

/// Where a member's contents come from.
#[derive(Clone, Debug)]
pub enum Data<'a> {
    /// A regular file.
    File(PathBuf),
    /// Memory.
    Bytes(&'a [u8]),
}

/// How far [`write()`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The members that are wholly written.
    pub members: usize,
    /// The unpacked bytes that are written.
    pub bytes: u64,
}

/// Writes an archive of `members`, stored in that order, and returns its length.
///
/// `out` must be empty, and needs no buffer. After an error it holds nothing of use.
pub fn write(
    out: impl Write + Seek,
    members: &[Member],
    method: Method,
    progress: impl FnMut(Progress),
) -> Result<u64, WriteError> {
    write_signed(out, members, &Precompressed::nothing(method), b"", progress)
}

/// As [`write()`], by the method of `ready`, and with `signature` just before the trailer.
pub(crate) fn write_signed(
    out: impl Write + Seek,
    members: &[Member],
    ready: &Precompressed,
    signature: &[u8],
    progress: impl FnMut(Progress),
) -> Result<u64, WriteError> {
    let method = ready.method;
    let paths: Vec<_> = members.iter().map(|member| &member.path[..]).collect();
    let mut outline = Outline::new(&paths)?;
    let out = BufWriter::with_capacity(4 * BLOCK_LEN, out);
    let mut writer = Writer { out, len: 0, method, done: Progress::default(), progress };
    writer.append(outline.bytes())?;

    for batch in members.chunks(BATCH) {
        let shares: Vec<_> = batch.par_chunks(SHARE).map(|share| prepare(share, ready)).collect();
        for (member, prepared) in batch.iter().zip(shares.into_iter().flatten()) {
            let offset = writer.len;
            let (size, method) = match prepared? {
                Some(small) => {
                    writer.append(&small.data)?;
                    writer.done.bytes += small.size as u64;
                    (small.size, small.method)
                }
                None => (writer.stream(member)?, method),
            };
            outline.set_record(writer.done.members, offset, size as u32, method);
            writer.done.members += 1;
            (writer.progress)(writer.done);
        }
    }

    writer.append(signature)?;
    writer.append(TRAILER)?;
    writer.overwrite(0, outline.bytes())?;
    writer.out.flush()?;
    Ok(writer.len.into())
}

/// Small members that were compressed while the others were not yet known.
pub(crate) struct Precompressed {
    method: Method,
    by_path: HashMap<Vec<u8>, Small>,
}

impl Precompressed {
    fn nothing(method: Method) -> Self {
        Self { method, by_path: HashMap::default() }
    }

    /// Compresses the small members that `load` gives for `items`. They must be written unchanged.
    pub(crate) fn new<'a, T: Sync>(
        items: &'a [T],
        method: Method,
        load: impl Fn(&'a T) -> Option<Member<'a>> + Sync,
    ) -> Self {
        let nothing = Self::nothing(method);
        let compress = |share: &'a [T]| {
            let members: Vec<_> = share.iter().filter_map(&load).collect();
            let prepared = prepare(&members, &nothing).into_iter();
            members
                .into_iter()
                .zip(prepared)
                .filter_map(|(it, small)| Some((it.path, small.ok()??.into_owned())))
        };
        // Short jobs let a thread that has taken one return soon to more urgent work.
        let shares = items.par_chunks(SHARE).with_max_len(1);
        Self { method, by_path: shares.flat_map_iter(compress).collect() }
    }
}

/// A small member as it is stored.
#[derive(Clone)]
struct Small {
    data: Vec<u8>,
    size: usize,
    method: Method,
}

/// Each member that is small, ready to store.
fn prepare<'a>(
    share: &[Member],
    ready: &'a Precompressed,
) -> Vec<Result<Option<Cow<'a, Small>>, WriteError>> {
    let (method, mut packer) = (ready.method, None);
    let prepare_one = |member: &Member| {
        if let Some(small) = ready.by_path.get(&member.path) {
            return Ok(Some(Cow::Borrowed(small)));
        }
        let mut input = Input::open(member)?;
        let size = input.left;
        if size > SMALL_LEN {
            return Ok(None);
        }
        let plain = input.read(size)?;
        let packer = packer.get_or_insert_with(|| Packer::new(method));
        Ok(Some(Cow::Owned(match packer.as_mut().map(|packer| pack_whole(packer, &plain)) {
            Some(data) if data.len() < size => Small { data, size, method },
            _ => Small { data: plain, size, method: Method::None },
        })))
    };
    share.iter().map(prepare_one).collect()
}

/// The table of chunk lengths, then the chunks.
fn pack_whole(packer: &mut Packer, plain: &[u8]) -> Vec<u8> {
    let mut data = blank_table(plain.len());
    for (index, block) in plain.chunks(BLOCK_LEN).enumerate() {
        let len = packer.pack(block, &mut data);
        write_u32(&mut data, index * 4, len);
    }
    data
}

fn blank_table(size: usize) -> Vec<u8> {
    vec![0; size.div_ceil(BLOCK_LEN) * 4]
}

struct Writer<W: Write, P> {
    out: BufWriter<W>,
    len: u32,
    method: Method,
    done: Progress,
    progress: P,
}

impl<W: Write + Seek, P: FnMut(Progress)> Writer<W, P> {
    /// Writes a large member a stretch at a time, and returns its size.
    fn stream(&mut self, member: &Member) -> Result<usize, WriteError> {
        let mut input = Input::open(member)?;
        let (size, start, method) = (input.left, self.len, self.method);
        if method != Method::None {
            self.append(&blank_table(size))?;
        }
        let mut table = Vec::new();
        while input.left > 0 {
            let stretch = input.read(input.left.min(STRETCH_LEN))?;
            let pack = |packer: &mut Option<Packer>, block| {
                let mut chunk = Vec::new();
                Some((packer.as_mut()?.pack(block, &mut chunk), chunk))
            };
            let chunks = stretch.par_chunks(BLOCK_LEN).map_init(|| Packer::new(method), pack);
            match chunks.collect::<Option<Vec<_>>>() {
                None => self.append(&stretch)?,
                Some(chunks) => {
                    for (len, chunk) in chunks {
                        table.extend(len.to_le_bytes());
                        self.append(&chunk)?;
                    }
                }
            }
            self.done.bytes += stretch.len() as u64;
            (self.progress)(self.done);
        }
        self.overwrite(start, &table)?;
        Ok(size)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        let len = u32::try_from(u64::from(self.len) + bytes.len() as u64);
        self.len = len.map_err(|_| WriteError::TooLarge)?;
        Ok(self.out.write_all(bytes)?)
    }

    fn overwrite(&mut self, offset: u32, bytes: &[u8]) -> io::Result<()> {
        self.out.seek(SeekFrom::Start(offset.into()))?;
        self.out.write_all(bytes)?;
        self.out.seek(SeekFrom::Start(self.len.into())).map(drop)
    }
}

/// A member being read.
struct Input<'a> {
    member: &'a Member<'a>,
    reader: Box<dyn Read + 'a>,
    left: usize,
}

impl<'a> Input<'a> {
    fn open(member: &'a Member<'a>) -> Result<Self, WriteError> {
        let (size, reader): (u64, Box<dyn Read>) = match &member.data {
            Data::Bytes(bytes) => (bytes.len() as u64, Box::new(*bytes)),
            Data::File(path) => {
                let file = File::open(path).map_err(|cause| unreadable(member, cause))?;
                let metadata = file.metadata().map_err(|cause| unreadable(member, cause))?;
                if !metadata.is_file() {
                    return Err(unreadable(member, io::Error::other("it is not a regular file")));
                }
                (metadata.len(), Box::new(file))
            }
        };
        let size = u32::try_from(size).map_err(|_| WriteError::TooLarge)?;
        Ok(Self { member, reader, left: size as usize })
    }

    fn read(&mut self, len: usize) -> Result<Vec<u8>, WriteError> {
        let mut bytes = vec![0; len];
        self.reader.read_exact(&mut bytes).map_err(|cause| unreadable(self.member, cause))?;
        self.left -= len;
        Ok(bytes)
    }
}

fn unreadable(member: &Member, cause: io::Error) -> WriteError {
    let path = match &member.data {
        Data::File(path) => path.display().to_string(),
        Data::Bytes(_) => String::from_utf8_lossy(&member.path).into_owned(),
    };
    WriteError::Unreadable { path, cause }
}
