//! Maps a vector of records into an rkyv archive as the bytes that it already is.
//!
//! Invariant: a record is its own archived form, so it is written where it will stay, and
//! validation checks only where a vector lies. All of this crate's `unsafe` is here.

#![expect(unsafe_code, reason = "rkyv's and bytemuck's marker traits")]

use core::marker::PhantomData;
use core::ops::Range;

use bytemuck::{Pod, TransparentWrapper, Zeroable};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Fallible;
use rkyv::vec::{ArchivedVec, VecResolver};
use rkyv::{Archive, Place, Portable, Serialize};

use crate::{Flags, Keys};

/// A record inside an archive.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct Flat<T>(T);

// SAFETY: the crate builds only on little-endian targets, and a `Pod` has a defined layout and no
// interior mutability.
unsafe impl<T: Pod> Portable for Flat<T> {}

// SAFETY: any bits are a valid `Pod`.
unsafe impl<T: Pod, C: Fallible + ?Sized> CheckBytes<C> for Flat<T> {
    #[inline]
    unsafe fn check_bytes(_: *const Self, _: &mut C) -> Result<(), C::Error> {
        Ok(())
    }
}

// SAFETY: `Flags` is a `W` and a marker that takes no space.
unsafe impl<F: Keys, W: Pod> Zeroable for Flags<F, W> {}
// SAFETY: as above.
unsafe impl<F: Keys, W: Pod> Pod for Flags<F, W> {}

/// Where records lie that are in the archive's buffer already. It is archived as a vector of them.
pub struct Placed<T>(Range<usize>, PhantomData<T>);

impl<T> From<Range<usize>> for Placed<T> {
    fn from(bytes: Range<usize>) -> Self {
        Self(bytes, PhantomData)
    }
}

impl<T> Default for Placed<T> {
    fn default() -> Self {
        Self::from(0..0)
    }
}

impl<T: Pod> Archive for Placed<T> {
    type Archived = ArchivedVec<Flat<T>>;
    type Resolver = VecResolver;

    fn resolve(&self, resolver: VecResolver, out: Place<Self::Archived>) {
        ArchivedVec::resolve_from_len(self.0.len() / size_of::<T>(), resolver, out);
    }
}

impl<T: Pod, S: Fallible + ?Sized> Serialize<S> for Placed<T> {
    fn serialize(&self, _: &mut S) -> Result<VecResolver, S::Error> {
        Ok(VecResolver::from_pos(self.0.start))
    }
}

#[inline]
pub(crate) fn peel<T>(rows: &ArchivedVec<Flat<T>>) -> &[T] {
    Flat::peel_slice(rows)
}
