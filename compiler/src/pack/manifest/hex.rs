//! Hashes, whole or cut short, as hexadecimal text in JSON.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tadb_schema::Digest;

/// `N` bytes, at most 32. In JSON, all zeros are the empty text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hex<const N: usize>(pub(crate) [u8; N]);

impl<const N: usize> Hex<N> {
    pub(crate) fn start_of(digest: Digest) -> Self {
        Self(std::array::from_fn(|at| digest.0[at]))
    }

    /// These bytes, and zeros after them.
    pub(crate) fn padded(self) -> Digest {
        Digest(std::array::from_fn(|at| self.0.get(at).copied().unwrap_or(0)))
    }
}

impl<const N: usize> fmt::Display for Hex<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&blake3::Hash::from(self.padded().0).to_hex()[..2 * N])
    }
}

impl<const N: usize> Serialize for Hex<N> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0 == [0; N] { out.serialize_str("") } else { out.collect_str(self) }
    }
}

impl<'de, const N: usize> Deserialize<'de> for Hex<N> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let text = Cow::<str>::deserialize(json)?;
        if !text.is_empty() && text.len() != 2 * N {
            return Err(de::Error::custom(format_args!("a hash here has {} hex digits", 2 * N)));
        }
        let whole = blake3::Hash::from_hex(format!("{text:0<64}")).map_err(de::Error::custom)?;
        Ok(Self::start_of(Digest(whole.into())))
    }
}
