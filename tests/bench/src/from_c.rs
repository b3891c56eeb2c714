//! Contenders whose loops are in `c/lookups.c`, and call the C library as an engine does.
//! Invariant: a sample counts only if C found the hit points that Rust did.

#![expect(unsafe_code, reason = "calling C")]

use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use tadb_c::Pack;
use tadb_runtime::UnitId;

use crate::race::Contender;

type Loop<T> = unsafe extern "C" fn(*const c_void, *const T, usize) -> i64;

/// `bench_name`
#[repr(C)]
struct Name(*const u8, usize);

unsafe extern "C" {
    fn bench_open(path: *const c_char, name: *const c_char) -> i64;
    fn bench_by_name(pack: *const c_void, names: *const Name, count: usize) -> i64;
    fn bench_by_id(pack: *const c_void, ids: *const UnitId, count: usize) -> i64;
    fn bench_by_index(pack: *const c_void, ids: *const UnitId, count: usize) -> i64;
}

/// Maps and verifies the pack, looks `name` up and closes it, `times` to a sample.
pub(crate) fn open(path: &Path, name: &str, times: usize) -> Result<Contender<'static>> {
    let wanted = Pack::read(path)?.unit(name).map_or(0, |unit| i64::from(unit.maxdamage));
    let (path, name) = (CString::new(path.as_os_str().as_encoded_bytes())?, CString::new(name)?);
    // SAFETY: both end in a NUL, and nothing writes the pack again.
    let open = move || unsafe { bench_open(path.as_ptr(), name.as_ptr()) };
    Ok(timed(times, wanted * times as i64, move || (0..times).map(|_| open()).sum()))
}

pub(crate) fn by_name<'a>(pack: &'a Pack, names: &'a [String]) -> Contender<'a> {
    let wanted = names.iter().filter_map(|name| pack.unit(name)).map(|it| i64::from(it.maxdamage));
    let in_c: Vec<_> = names.iter().map(|name| Name(name.as_ptr(), name.len())).collect();
    // SAFETY: the pack is open, and the names outlive the contender.
    let run = move || unsafe { bench_by_name(handle(pack), in_c.as_ptr(), in_c.len()) };
    timed(names.len(), wanted.sum(), run)
}

/// A call for each id; and an index into the slice that one call returned.
pub(crate) fn by_id<'a>(pack: &'a Pack, ids: &'a [UnitId]) -> [Contender<'a>; 2] {
    let found = ids.iter().filter_map(|&id| pack.unit(id));
    let wanted = found.map(|unit| i64::from(unit.maxdamage)).sum();
    [bench_by_id as Loop<UnitId>, bench_by_index].map(|run| {
        // SAFETY: the pack is open, and there are so many ids.
        timed(ids.len(), wanted, move || unsafe { run(handle(pack), ids.as_ptr(), ids.len()) })
    })
}

fn handle(pack: &Pack) -> *const c_void {
    std::ptr::from_ref(pack).cast()
}

fn timed<'a>(count: usize, wanted: i64, run: impl Fn() -> i64 + 'a) -> Contender<'a> {
    Contender::new(move || {
        let (start, found) = (Instant::now(), run());
        let seconds = start.elapsed().as_secs_f64();
        ensure!(found == wanted, "C and Rust disagree");
        Ok(seconds / count as f64)
    })
}
