//! Lays out TDF text as modders do, with tabs and CRLF, and makes up its values.
//! Invariant: every fault enters through [`Writer::fault`], so a clean mod has none.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{Spec, names};

pub(super) struct Writer {
    pub(super) spec: Spec,
    pub(super) rng: Rng,
    text: String,
    depth: usize,
    files: Vec<(String, Vec<u8>)>,
}

impl Writer {
    pub(super) fn new(spec: Spec) -> Self {
        let rng = Rng::with_seed(spec.seed);
        Self { spec, rng, text: String::new(), depth: 0, files: Vec::new() }
    }

    /// Ends the current file. Its text is Latin-1, which the game's encoding includes.
    pub(super) fn save(&mut self, path: impl Display) {
        self.files.push((path.to_string(), self.text.drain(..).map(|c| c as u8).collect()));
    }

    pub(super) fn into_files(self) -> Vec<(String, Vec<u8>)> {
        self.files
    }

    pub(super) fn line(&mut self, text: impl Display) {
        write!(self.text, "{:\t<1$}{text}\r\n", "", self.depth).expect("a string takes any text");
    }

    pub(super) fn section(&mut self, name: impl Display, body: impl FnOnce(&mut Self)) {
        self.line(format_args!("[{name}]"));
        self.depth += 1;
        self.line('{');
        body(self);
        self.line('}');
        self.depth -= 1;
    }

    pub(super) fn key(&mut self, key: impl Display, value: impl Display) {
        self.line(format_args!("{key}={value};"));
    }

    /// Sets each of the keys, which spaces divide, to 1.
    pub(super) fn flags(&mut self, keys: &str) {
        keys.split(' ').for_each(|key| self.key(key, 1));
    }

    /// Gives each of the keys a whole number. A faulty mod mistypes some.
    pub(super) fn ints(&mut self, keys: &str, range: RangeInclusive<u32>) {
        for key in keys.split(' ') {
            let value = self.rng.u32(range.clone());
            match self.fault(8).then(|| self.rng.u8(..4)) {
                None => self.key(key, value),
                Some(0) => self.key(key, format_args!("{value}O")),
                Some(1) => self.key(self.misspell(key), value),
                Some(2) => self.line(format_args!("{key}={value}; {key}=1;")),
                Some(_) => self.line(format_args!("{key}={value}\r\n\tNotes=none;")),
            }
        }
    }

    /// Gives each of the keys a number with two decimals, from a range in hundredths.
    pub(super) fn decimals(&mut self, keys: &str, hundredths: RangeInclusive<u32>) {
        for key in keys.split(' ') {
            let value = f64::from(self.rng.u32(hundredths.clone())) / 100.0;
            self.key(key, value);
        }
    }

    /// Gives each of the keys one of `choices` made-up file names.
    pub(super) fn assets(&mut self, keys: &str, choices: u32) {
        for key in keys.split(' ') {
            let name = names::word(self.rng.u32(..choices)).to_lowercase();
            self.key(key, name);
        }
    }

    /// Gives `key` a value of whole words, at most `limit` bytes long.
    pub(super) fn prose(&mut self, key: impl Display, limit: usize) {
        let text = self.phrase(limit);
        self.key(key, text);
    }

    /// Names a record. A faulty mod misspells `percent` of such names.
    pub(super) fn refer(&mut self, key: impl Display, name: &str, percent: u32) {
        let name = if self.fault(percent) { self.misspell(name) } else { name.to_owned() };
        self.key(key, name);
    }

    /// Names one of `count` records, as [`Self::refer`] does.
    pub(super) fn refer_to_any(&mut self, key: impl Display, name: fn(u32) -> String, count: u32) {
        let name = name(self.rng.u32(..count));
        self.refer(key, &name, 25);
    }

    pub(super) fn phrase(&mut self, limit: usize) -> String {
        let mut phrase = names::word(self.rng.u32(..900)).to_lowercase();
        loop {
            let mut word = names::word(self.rng.u32(..4000)).to_lowercase();
            if self.chance(10) {
                word = word.replace('e', "é");
            }
            if phrase.len() + 1 + word.len() > limit {
                return phrase;
            }
            phrase = phrase + " " + &word;
        }
    }

    pub(super) fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    pub(super) fn fault(&mut self, percent: u32) -> bool {
        self.spec.faulty && self.chance(percent)
    }

    /// One letter from a real name, so that the search for the nearest has work to do.
    pub(super) fn misspell(&self, name: &str) -> String {
        let (start, end) = name.split_at(name.len() / 2);
        format!("{start}Q{end}")
    }
}
