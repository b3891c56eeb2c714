//! Which diagnostics the user wants, and at what level.

use std::collections::BTreeMap;

use super::{Code, Level, UnknownCode};
use crate::input::settings::LintLevel;

/// A caller's choices about diagnostics. They replace those of `tadb.toml`.
#[derive(Clone, Debug, Default)]
pub struct Levels {
    /// A level for each of these codes; of two for one code, the later counts.
    pub codes: Vec<(Code, LintLevel)>,
    /// Denies every warning in the source.
    pub deny_warnings: bool,
    /// Lists notes, and faults that lie wholly in a base. Otherwise they are only counted.
    pub list_all: bool,
    /// Lists only this many of one code and level, and counts the others. A caller that prints
    /// few saves the work of wording the rest. By default it is [`Levels::MOST_OF_A_CODE`].
    pub most_of_a_code: Option<usize>,
}

impl Levels {
    /// More than any real mod has, and few enough that a file full of faults costs little memory.
    pub const MOST_OF_A_CODE: usize = 20_000;
}

/// The settings and the caller's choices together.
#[derive(Clone)]
pub(crate) struct Policy {
    by_code: [Option<LintLevel>; Code::ALL.len()],
    deny_warnings: bool,
    pub(super) list_all: bool,
    pub(super) most_of_a_code: usize,
}

impl Policy {
    pub(crate) fn new(
        levels: &Levels,
        settings: &BTreeMap<String, LintLevel>,
    ) -> Result<Self, UnknownCode> {
        let mut by_code = [None; Code::ALL.len()];
        for (name, &level) in settings {
            by_code[name.parse::<Code>()? as usize] = Some(level);
        }
        for &(code, level) in &levels.codes {
            by_code[code as usize] = Some(level);
        }
        Ok(Self {
            by_code,
            deny_warnings: levels.deny_warnings,
            list_all: levels.list_all,
            most_of_a_code: levels.most_of_a_code.unwrap_or(Levels::MOST_OF_A_CODE).max(1),
        })
    }

    /// The level of a diagnostic in the source, or `None` if it is allowed. An error stays one.
    pub(super) fn level(&self, code: Code, level: Level) -> Option<Level> {
        let level = match self.by_code[code as usize].filter(|_| level != Level::Error) {
            None => level,
            Some(LintLevel::Allow) => return None,
            Some(LintLevel::Warn) => Level::Warning,
            Some(LintLevel::Deny) => Level::Denied,
        };
        Some(if level == Level::Warning && self.deny_warnings { Level::Denied } else { level })
    }
}
