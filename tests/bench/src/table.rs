//! The Markdown table: figures, their ratio, and whether it meets the goal.
//! Invariant: a figure that could not be measured shows as failed, with the reason.

use std::fmt::{self, Display};
use std::thread;

use anyhow::Result;
use sysinfo::System;

pub(crate) const HEADING: &str = "\
| Work | Data | tadb | Against | Theirs | Ratio | Goal | Met | Note |
|---|---|--:|---|--:|--:|---|---|---|";

/// One line on the machine.
pub(crate) fn hardware() -> String {
    let mut system = System::new();
    system.refresh_cpu_all();
    system.refresh_memory();
    format!(
        "Medians of interleaved runs on {}, {} cores, {} GiB, {}.",
        system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand()),
        thread::available_parallelism().map_or(1, usize::from),
        system.total_memory() >> 30,
        System::long_os_version().as_deref().unwrap_or(std::env::consts::OS),
    )
}

/// A quantity of which less is better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Figure {
    Seconds(f64),
    Bytes(u64),
    Count(u64),
}

impl Figure {
    pub(crate) fn value(self) -> f64 {
        match self {
            Self::Seconds(seconds) => seconds,
            Self::Bytes(n) | Self::Count(n) => n as f64,
        }
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut value, units): (f64, &[&str]) = match *self {
            Self::Seconds(seconds) => (seconds * 1e9, &["ns", "µs", "ms", "s"]),
            Self::Bytes(bytes) => (bytes as f64, &["B", "kB", "MB", "GB"]),
            Self::Count(count) => return write!(f, "{count}"),
        };
        let mut unit = 0;
        while value >= 1000.0 && unit + 1 < units.len() {
            (value, unit) = (value / 1000.0, unit + 1);
        }
        write!(f, "{} {}", three_digits(value), units[unit])
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

/// A figure, or why there is none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Measured {
    Is(Figure),
    Failed(String),
}

impl Measured {
    /// A time, divided among `bytes`.
    pub(crate) fn per_byte(&self, bytes: u64) -> Self {
        match self {
            Self::Is(time) => Self::Is(Figure::Seconds(time.value() / bytes as f64)),
            Self::Failed(_) => self.clone(),
        }
    }
}

impl From<Result<Figure>> for Measured {
    fn from(result: Result<Figure>) -> Self {
        result.map_or_else(|error| Self::Failed(format!("{error:#}")), Self::Is)
    }
}

impl Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(figure) => figure.fmt(f),
            Self::Failed(_) => f.write_str("**failed**"),
        }
    }
}

/// What a row must show.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// Theirs is at least so many times ours.
    Faster(f64),
    /// Ours is at most so many times theirs.
    Within(f64),
    /// Ours is 0.
    Zero,
    /// Nothing: the row is for information.
    None,
}

#[derive(Clone)]
pub(crate) struct Row {
    work: String,
    data: String,
    ours: Measured,
    theirs: Option<(String, Measured)>,
    goal: Goal,
    note: String,
}

impl Row {
    pub(crate) fn new(work: &str, data: &str, ours: &Measured) -> Self {
        let (work, data, ours) = (work.to_owned(), data.to_owned(), ours.clone());
        Self { work, data, ours, theirs: None, goal: Goal::None, note: String::new() }
    }

    pub(crate) fn against(&self, name: &str, theirs: &Measured) -> Self {
        Self { theirs: Some((name.to_owned(), theirs.clone())), ..self.clone() }
    }

    pub(crate) fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    pub(crate) fn note(self, note: impl Display) -> Self {
        Self { note: note.to_string(), ..self }
    }

    /// A row against each of `peers`, or this one alone if there are none.
    pub(crate) fn against_each(&self, peers: &[(&str, Measured)], goal: Goal) -> Vec<Self> {
        if peers.is_empty() {
            return vec![self.clone().note("no peer given")];
        }
        peers.iter().map(|(name, theirs)| self.against(name, theirs).goal(goal)).collect()
    }

    pub(crate) fn failed(&self) -> bool {
        self.failure().is_some()
    }

    fn failure(&self) -> Option<&str> {
        match (&self.ours, &self.theirs) {
            (Measured::Failed(why), _) | (_, Some((_, Measured::Failed(why)))) => Some(why),
            _ => None,
        }
    }

    /// Ours over theirs.
    fn share(&self) -> Option<f64> {
        match (&self.ours, &self.theirs) {
            (Measured::Is(ours), Some((_, Measured::Is(theirs)))) => {
                Some(ours.value() / theirs.value())
            }
            _ => None,
        }
    }
}

impl Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = self.share();
        let (goal, met) = match self.goal {
            Goal::Faster(times) => (format!("{times}x faster"), share.map(|s| s * times <= 1.0)),
            Goal::Within(times) => (format!("within {times}x"), share.map(|s| s <= times)),
            Goal::Zero => ("0".into(), Some(self.ours == Measured::Is(Figure::Count(0)))),
            Goal::None => (String::new(), None),
        };
        let ratio = share.map(|share| match self.goal {
            Goal::Within(_) => format!("{}x", three_digits(share)),
            _ if share > 1.0 => format!("{}x slower", three_digits(share)),
            _ => format!("{}x faster", three_digits(share.recip())),
        });
        let (against, theirs) =
            self.theirs.as_ref().map(|(name, theirs)| (name.as_str(), theirs.to_string())).unzip();
        let cells: [&str; 9] = [
            &self.work,
            &self.data,
            &self.ours.to_string(),
            against.unwrap_or_default(),
            &theirs.unwrap_or_default(),
            &ratio.unwrap_or_default(),
            &goal,
            met.map_or("", |met| if met { "yes" } else { "**no**" }),
            self.failure().unwrap_or(&self.note),
        ];
        let cells = cells.map(|cell| cell.replace('|', "\\|").replace(char::is_control, " "));
        write!(f, "| {} |", cells.join(" | "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_gives_the_ratio_and_the_verdict_or_the_failure() {
        let time = |seconds| Measured::Is(Figure::Seconds(seconds));
        let row = |theirs, goal| {
            Row::new("w", "d", &time(0.004)).against("p", &theirs).goal(goal).to_string()
        };
        assert_eq!(
            row(time(0.05), Goal::Faster(5.0)),
            "| w | d | 4.00 ms | p | 50.0 ms | 12.5x faster | 5x faster | yes |  |"
        );
        assert_eq!(
            row(time(0.002), Goal::Within(1.5)),
            "| w | d | 4.00 ms | p | 2.00 ms | 2.00x | within 1.5x | **no** |  |"
        );
        assert_eq!(
            row(Measured::Failed("a|b".into()), Goal::Faster(5.0)),
            "| w | d | 4.00 ms | p | **failed** |  | 5x faster |  | a\\|b |"
        );
    }
}
