//! The name of each record, by its number.
//! Invariant: names of one kind differ, and none holds a `Q`, which marks a misspelling.

const SYLLABLES: [&str; 31] = [
    "BA", "KOR", "DU", "FEN", "GA", "HUL", "JO", "KI", "LAM", "MU", "NE", "PAX", "RO", "SIL", "TA",
    "VOR", "WE", "XAN", "YU", "ZEP", "BRI", "CLO", "DRA", "FLU", "GRE", "PLI", "STO", "TRU", "CHA",
    "SHE", "THI",
];

/// A pronounceable word. No syllable starts another, so different numbers give different words.
pub(super) fn word(number: u32) -> String {
    let base = SYLLABLES.len();
    let mut rest = number as usize + base;
    let mut word = String::new();
    while rest > 0 {
        word += SYLLABLES[rest % base];
        rest /= base;
    }
    word
}

pub(super) fn side(unit: u32) -> &'static str {
    ["EMBER", "TIDE"][unit as usize % 2]
}

pub(super) fn unit(number: u32) -> String {
    format!("{}{}", &side(number)[..3], word(number))
}

pub(super) fn weapon(number: u32) -> String {
    format!("{}_{}", word(number), ["CANNON", "LASER", "MISSILE", "BOMB"][number as usize % 4])
}

pub(super) fn class(number: u32) -> String {
    format!("MOVE{}", word(number))
}

pub(super) fn sound_category(number: u32) -> String {
    format!("VOICE_{}", word(number))
}

pub(super) fn wreck(number: u32) -> String {
    format!("{}_dead", unit(number).to_lowercase())
}

pub(super) fn scenery(number: u32) -> String {
    format!("Wild{}", word(number).to_lowercase())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn words_do_not_repeat() {
        assert_eq!((0..100_000).map(super::word).collect::<HashSet<_>>().len(), 100_000);
    }
}
