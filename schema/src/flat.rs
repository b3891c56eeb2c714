//! Maps a vector of records into an rkyv archive as the bytes that it already is.
//!
//! Invariant: a record is its own archived form, so writing is one copy and validation checks
//! only where the vector lies. All of this crate's `unsafe` is here.

#![expect(unsafe_code, reason = "rkyv's and bytemuck's marker traits")]

use bytemuck::{Pod, TransparentWrapper, Zeroable};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Fallible;
use rkyv::ser::{Writer, WriterExt};
use rkyv::vec::{ArchivedVec, VecResolver};
use rkyv::with::{ArchiveWith, SerializeWith};
use rkyv::{Place, Portable};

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

// SAFETY: `Flags` is a `u64` and a marker that takes no space.
unsafe impl<F: Keys> Zeroable for Flags<F> {}
// SAFETY: as above, and its alignment equals its size, so it has no padding.
unsafe impl<F: Keys> Pod for Flags<F> {}

/// The rkyv wrapper that archives a `Vec<T>` as a vector of [`Flat`].
pub struct AsFlat;

impl<T: Pod> ArchiveWith<Vec<T>> for AsFlat {
    type Archived = ArchivedVec<Flat<T>>;
    type Resolver = VecResolver;

    fn resolve_with(rows: &Vec<T>, resolver: VecResolver, out: Place<Self::Archived>) {
        ArchivedVec::resolve_from_len(rows.len(), resolver, out);
    }
}

impl<T: Pod, S: Fallible + Writer + ?Sized> SerializeWith<Vec<T>, S> for AsFlat {
    fn serialize_with(rows: &Vec<T>, serializer: &mut S) -> Result<VecResolver, S::Error> {
        let position = serializer.align_for::<T>()?;
        serializer.write(bytemuck::cast_slice(rows))?;
        Ok(VecResolver::from_pos(position))
    }
}

#[inline]
pub(crate) fn peel<T>(rows: &ArchivedVec<Flat<T>>) -> &[T] {
    Flat::peel_slice(rows)
}
