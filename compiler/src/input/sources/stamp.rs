//! What the system knows of a file without reading it.
//! Invariant: a stamp has the time of the last change, which unlike the time of modification no
//! ordinary program sets back.

use std::fs::Metadata;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The longest tick of a system's clock for files, with a margin: 16 ms on Windows.
pub(crate) const CLOCK_TICK: Duration = Duration::from_millis(20);
/// The same, where a file system keeps whole seconds only. FAT keeps even ones.
const COARSE_TICK: Duration = Duration::from_millis(2020);
const SECOND: i128 = 1_000_000_000;

/// A file's size, identity and times.
#[derive(Hash)]
pub(super) struct Stamp {
    len: u64,
    /// Its device, and its number there.
    id: (u64, u64),
    /// When it was modified, and when it or its metadata last changed: nanoseconds since 1970.
    times: [i128; 2],
}

impl Stamp {
    #[cfg(unix)]
    pub(super) fn new(file: &Metadata, _path: impl FnOnce() -> PathBuf) -> io::Result<Self> {
        use std::os::unix::fs::MetadataExt;

        let times = [(file.mtime(), file.mtime_nsec()), (file.ctime(), file.ctime_nsec())];
        let times = times.map(|(seconds, nanos)| i128::from(seconds) * SECOND + i128::from(nanos));
        Ok(Self { len: file.len(), id: (file.dev(), file.ino()), times })
    }

    /// A listing has no time of change here, and its other values can be out of date.
    #[cfg(windows)]
    #[allow(unsafe_code)]
    pub(super) fn new(_file: &Metadata, path: impl FnOnce() -> PathBuf) -> io::Result<Self> {
        use std::os::windows::fs::OpenOptionsExt;
        use std::os::windows::io::AsRawHandle;

        use windows_sys::Win32::Storage::FileSystem::{
            FILE_BASIC_INFO, FILE_READ_ATTRIBUTES, FileBasicInfo, GetFileInformationByHandleEx,
        };

        /// Windows counts tenths of a microsecond from 1601.
        const UNIX_START: i128 = 11_644_473_600 * SECOND;

        let file = std::fs::File::options().access_mode(FILE_READ_ATTRIBUTES).open(path())?;
        let mut basic = FILE_BASIC_INFO::default();
        let (handle, size) = (file.as_raw_handle(), size_of_val(&basic) as u32);
        // SAFETY: the handle is open, and `basic` has the type and size that `FileBasicInfo` fills.
        if unsafe {
            GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut basic).cast(), size)
        } == 0
        {
            return Err(io::Error::last_os_error());
        }
        let times =
            [basic.LastWriteTime, basic.ChangeTime].map(|it| i128::from(it) * 100 - UNIX_START);
        let info = winapi_util::file::information(&file)?;
        Ok(Self {
            len: info.file_size(),
            id: (info.volume_serial_number(), info.file_index()),
            times,
        })
    }

    /// For how long after `now` another change could be given the same times.
    pub(super) fn uncertain_for(&self, now: SystemTime) -> Duration {
        let now = now.duration_since(UNIX_EPOCH).map_or(0, |it| it.as_nanos() as i128);
        let is_coarse = self.times.iter().all(|time| time % SECOND == 0);
        let tick = if is_coarse { COARSE_TICK } else { CLOCK_TICK }.as_nanos() as i128;
        let recent = self.times.into_iter().filter(|time| (time - now).abs() < tick).max();
        recent.map_or(Duration::ZERO, |time| Duration::from_nanos((time + tick - now) as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_is_uncertain_until_its_clock_has_ticked() {
        let at = |changed: u64, now: u64| {
            let stamp = Stamp { len: 0, id: (0, 0), times: [0, i128::from(changed) * 1_000_000] };
            stamp.uncertain_for(UNIX_EPOCH + Duration::from_millis(now)).as_millis()
        };
        assert_eq!([at(9001, 9001), at(9001, 9016), at(9001, 9021)], [20, 5, 0]);
        assert_eq!([at(8000, 9001), at(8000, 10_020)], [1019, 0]);
        assert_eq!(at(900_001, 9001), 0);
    }
}
