//! Turns C's arguments into Rust's types, and Rust's answers into C's.
//!
//! Invariant: whatever can be checked is, so the functions' bodies are safe code.

use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use tadb_runtime::{Direction, List, Table, Text};

use crate::{Pack, TADB_ERROR_ARGUMENT, TADB_ERROR_INTERNAL};

/// A type that a function can take from C.
pub trait Argument: Sized {
    /// What C passes.
    type Raw;

    /// The value, unless it is null, misaligned, out of range or not UTF-8.
    ///
    /// # Safety
    ///
    /// A pointer that is not null must be valid for as long as the value is used.
    unsafe fn check(raw: Self::Raw) -> Option<Self>;
}

/// Where C wants a result to be written.
pub type Out<'a, T> = &'a mut MaybeUninit<T>;

impl<T> Argument for &T {
    type Raw = *const T;

    unsafe fn check(raw: *const T) -> Option<Self> {
        // SAFETY: it is aligned, and the caller answers for the rest.
        if raw.is_aligned() { unsafe { raw.as_ref() } } else { None }
    }
}

impl<T> Argument for Out<'_, T> {
    type Raw = *mut T;

    unsafe fn check(raw: *mut T) -> Option<Self> {
        // SAFETY: it is aligned, its contents are not read, and the caller answers for the rest.
        if raw.is_aligned() { unsafe { raw.cast::<MaybeUninit<T>>().as_mut() } } else { None }
    }
}

impl Argument for &CStr {
    type Raw = *const c_char;

    #[inline]
    unsafe fn check(raw: *const c_char) -> Option<Self> {
        // SAFETY: it is not null, so the caller promised a string that ends in a NUL.
        (!raw.is_null()).then(|| unsafe { CStr::from_ptr(raw) })
    }
}

impl Argument for &str {
    type Raw = *const c_char;

    #[inline]
    unsafe fn check(raw: *const c_char) -> Option<Self> {
        // SAFETY: the caller makes the same promise.
        unsafe { <&CStr>::check(raw) }?.to_str().ok()
    }
}

/// For a body that has more to do about a bad argument than to return.
impl<T: Argument> Argument for Option<T> {
    type Raw = T::Raw;

    unsafe fn check(raw: T::Raw) -> Option<Self> {
        // SAFETY: the caller makes the same promise.
        Some(unsafe { T::check(raw) })
    }
}

/// Types that C passes as they are.
macro_rules! plain {
    ($($type:ty $(where $generic:ident)?),*) => {$(
        impl$(<$generic>)? Argument for $type {
            type Raw = Self;

            unsafe fn check(raw: Self) -> Option<Self> {
                Some(raw)
            }
        }
    )*};
}

plain!(i32, u32, u64, usize, Text, List<T> where T, *const T where T, *mut T where T);

/// Enums that C passes as a place in their `ALL`.
macro_rules! numbered {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            type Raw = i32;

            unsafe fn check(raw: i32) -> Option<Self> {
                Self::ALL.get(usize::try_from(raw).ok()?).copied()
            }
        }
    )*};
}

numbered!(Table, Direction);

/// A type that a function can return to C.
pub trait Answer: Sized {
    /// Stands for a bad argument, or for nothing found.
    const FAILED: Self;
    /// Stands for a bug in the library.
    const PANICKED: Self = Self::FAILED;
}

impl Answer for () {
    const FAILED: Self = ();
}

impl Answer for i32 {
    const FAILED: Self = TADB_ERROR_ARGUMENT;
    const PANICKED: Self = TADB_ERROR_INTERNAL;
}

impl<T> Answer for *const T {
    const FAILED: Self = ptr::null();
}

impl<T> Answer for *mut T {
    const FAILED: Self = ptr::null_mut();
}

impl Answer for u64 {
    const FAILED: Self = 0;
}

impl Answer for f64 {
    const FAILED: Self = f64::NAN;
}

/// Consecutive records, where they lie in the pack.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Slice<T> {
    /// The first record. It is null only after a bad argument.
    pub items: *const T,
    /// How many there are.
    pub count: usize,
}

impl<T> From<&[T]> for Slice<T> {
    fn from(items: &[T]) -> Self {
        Self { items: items.as_ptr(), count: items.len() }
    }
}

impl<T> Answer for Slice<T> {
    const FAILED: Self = Self { items: ptr::null(), count: 0 };
}

/// Runs a function's body, and turns `None` or a panic into what C expects.
#[inline]
pub fn guard<T: Answer>(body: impl FnOnce() -> Option<T>) -> T {
    // A pack never changes, so a panic cannot leave one half-changed.
    catch_unwind(AssertUnwindSafe(body)).map_or(T::PANICKED, |answer| answer.unwrap_or(T::FAILED))
}

/// The `length` bytes at `start`, unless that is null or the length impossible.
///
/// # Safety
///
/// Otherwise they must be valid, and unchanged, for `'a`.
#[inline]
pub unsafe fn bytes<'a>(start: *const c_void, length: usize) -> Option<&'a [u8]> {
    // SAFETY: it is not null, and the caller answers for the rest.
    (!start.is_null() && isize::try_from(length).is_ok())
        .then(|| unsafe { slice::from_raw_parts(start.cast(), length) })
}

/// `text` as a C string, where it lies in the pool. If damage has taken the NUL that belongs
/// after it, it is empty, as any other damaged text is.
pub(crate) fn terminated(pack: &Pack, text: &str) -> *const c_char {
    let start = text.as_bytes().first().and_then(|first| pack.pool().element_offset(first));
    match start.and_then(|start| pack.pool().get(start..=start + text.len())) {
        Some(bytes @ [.., 0]) => bytes.as_ptr().cast(),
        _ => c"".as_ptr(),
    }
}
