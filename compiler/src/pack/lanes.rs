//! BLAKE3 of many short inputs at once, one to each SIMD lane.
//!
//! One input at a time uses one lane of up to sixteen, and would be the largest part of a build.
//! `blake3::platform` has the routine for many, but outside its stable interface: hence the exact
//! version in `Cargo.toml`.
//!
//! Invariant: each result is what `blake3::hash` gives.

use blake3::hazmat::{ChainingValue, Mode, merge_subtrees_non_root, merge_subtrees_root};
use blake3::platform::Platform;
use blake3::{CHUNK_LEN, IncrementCounter};
use foldhash::HashMap;
use tadb_schema::Digest;

/// Inputs are a multiple of this long, so that they come in few lengths and can share lanes.
pub(super) const PADDING: usize = 128;

/// From this many chunks on, one input fills lanes enough by itself.
const MANY_CHUNKS: usize = 8;
const LANES: usize = 16;

// From the BLAKE3 specification.
const IV: [u32; 8] = [
    0x6A09_E667,
    0xBB67_AE85,
    0x3C6E_F372,
    0xA54F_F53A,
    0x510E_527F,
    0x9B05_688C,
    0x1F83_D9AB,
    0x5BE0_CD19,
];
const CHUNK_START: u8 = 1;
const CHUNK_END: u8 = 2;
const ROOT: u8 = 8;

/// What chunks must have in common to be hashed together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    len: u16,
    /// The chunk's place in its input.
    counter: u8,
    /// Whether it is all of its input.
    is_root: bool,
}

/// The hash of each input, or zero for an empty one.
pub(super) fn hash_all(inputs: &[&[u8]]) -> Vec<Digest> {
    let is_short = |input: &[u8]| input.len() < MANY_CHUNKS * CHUNK_LEN;
    let mut kinds = HashMap::default();
    let mut count = 0;
    for input in inputs.iter().filter(|input| is_short(input)) {
        for (counter, chunk) in (0..).zip(input.chunks(CHUNK_LEN)) {
            let kind =
                Kind { len: chunk.len() as u16, counter, is_root: chunk.len() == input.len() };
            kinds.entry(kind).or_insert_with(|| Vec::with_capacity(64)).push((count, chunk));
            count += 1;
        }
    }

    let mut values = vec![ChainingValue::default(); count];
    for (kind, chunks) in kinds {
        for chunks in chunks.chunks(LANES) {
            for (&(place, _), value) in chunks.iter().zip(hash_chunks(kind, chunks)) {
                values[place] = value;
            }
        }
    }

    let mut values = &values[..];
    let digests = inputs.iter().map(|input| {
        if !is_short(input) {
            return Digest(blake3::hash(input).into());
        }
        match values.split_off(..input.len().div_ceil(CHUNK_LEN)).unwrap_or_default() {
            [] => Digest::ZERO,
            [root] => Digest(*root),
            chunks => {
                let [left, right] = halves(chunks);
                Digest(merge_subtrees_root(&left, &right, Mode::Hash).into())
            }
        }
    });
    digests.collect()
}

/// The values of the two subtrees over two or more chunks.
fn halves(chunks: &[ChainingValue]) -> [ChainingValue; 2] {
    let (left, right) = chunks.split_at(chunks.len().next_power_of_two() / 2);
    [left, right].map(|half| match half {
        [chunk] => *chunk,
        _ => {
            let [left, right] = halves(half);
            merge_subtrees_non_root(&left, &right, Mode::Hash)
        }
    })
}

fn hash_chunks(kind: Kind, chunks: &[(usize, &[u8])]) -> [ChainingValue; LANES] {
    let of_length = [
        hash_sized::<PADDING>,
        hash_sized::<{ 2 * PADDING }>,
        hash_sized::<{ 3 * PADDING }>,
        hash_sized::<{ 4 * PADDING }>,
        hash_sized::<{ 5 * PADDING }>,
        hash_sized::<{ 6 * PADDING }>,
        hash_sized::<{ 7 * PADDING }>,
        hash_sized::<CHUNK_LEN>,
    ];
    of_length[usize::from(kind.len) / PADDING - 1](kind, chunks)
}

fn hash_sized<const N: usize>(kind: Kind, chunks: &[(usize, &[u8])]) -> [ChainingValue; LANES] {
    let platform = Platform::detect();
    // A spare lane costs nothing, while a remainder is hashed in several narrower passes.
    let lanes =
        chunks.len().next_multiple_of(platform.simd_degree()).min(chunks.len().next_power_of_two());
    let inputs: [&[u8; N]; LANES] = std::array::from_fn(|lane| {
        let (_, chunk) = chunks[lane.min(chunks.len() - 1)];
        chunk.try_into().expect("inputs are padded")
    });
    let (mut values, end) = (
        [ChainingValue::default(); LANES],
        if kind.is_root { CHUNK_END | ROOT } else { CHUNK_END },
    );
    let (counter, out) = (kind.counter.into(), values.as_flattened_mut());
    platform.hash_many(
        &inputs[..lanes],
        &IV,
        counter,
        IncrementCounter::No,
        0,
        CHUNK_START,
        end,
        out,
    );
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_mix_of_lengths_hashes_as_one_at_a_time_does() {
        let bytes: Vec<u8> = (0..20_000_u32).map(|n| (n * 7 % 251) as u8).collect();
        for repeats in [1, 3, 16, 21] {
            let inputs: Vec<_> =
                (0..80 * repeats).map(|n| &bytes[n..][..(1 + n % 80) * PADDING]).collect();
            let expected: Vec<_> =
                inputs.iter().map(|input| Digest(blake3::hash(input).into())).collect();
            assert_eq!(hash_all(&inputs), expected);
        }
        assert_eq!(hash_all(&[&[]]), [Digest::ZERO]);
    }
}
