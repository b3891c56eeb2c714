//! The program's allocator: mimalloc, asked for fewer different sizes.
//!
//! A build lasts milliseconds, and the system's allocator would spend much of them on page
//! faults. mimalloc takes huge pages instead, but sets half a megabyte aside for each size of 8 to
//! 128 KiB that a thread asks for, and the system has to clear all of that.

#![expect(unsafe_code, reason = "an allocator")]

use std::alloc::{GlobalAlloc, Layout};

use mimalloc::MiMalloc;

#[global_allocator]
static ALLOCATOR: FewSizes = FewSizes;

struct FewSizes;

#[inline]
fn round(size: usize) -> usize {
    if (8 << 10..128 << 10).contains(&size) { size.next_power_of_two() } else { size }
}

#[inline]
fn rounded(layout: Layout) -> Layout {
    Layout::from_size_align(round(layout.size()), layout.align()).unwrap_or(layout)
}

// SAFETY: each call goes to mimalloc with a size that is no smaller, and a block's size is rounded
// alike whenever it is named.
unsafe impl GlobalAlloc for FewSizes {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above; the caller's promises hold for the rounded layout too.
        unsafe { MiMalloc.alloc(rounded(layout)) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        unsafe { MiMalloc.alloc_zeroed(rounded(layout)) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as for `alloc`.
        unsafe { MiMalloc.realloc(block, rounded(layout), round(size)) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as for `alloc`.
        unsafe { MiMalloc.dealloc(block, rounded(layout)) }
    }
}
