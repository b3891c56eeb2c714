//! Runs contenders in turns and takes the median time of each.
//! Invariant: all run equally often, in an order shuffled every round, after one round to warm up.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::table::{Figure, Measured};

const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 500;

/// Something to time.
pub(crate) struct Contender<'a>(Box<dyn FnMut() -> Result<f64> + 'a>);

impl<'a> Contender<'a> {
    /// Each call of `sample` does the work and returns the seconds that it took.
    pub(crate) fn new(sample: impl FnMut() -> Result<f64> + 'a) -> Self {
        Self(Box::new(sample))
    }

    /// Does the work once, and returns the seconds that it took.
    pub(crate) fn sample(mut self) -> Result<f64> {
        self.0()
    }

    /// Work too brief for the clock: a sample is the mean over all of `inputs`.
    pub(crate) fn each<I, T>(inputs: &'a [I], mut work: impl FnMut(&I) -> Result<T> + 'a) -> Self {
        Self::new(move || {
            let start = Instant::now();
            for input in black_box(inputs) {
                black_box(work(input)?);
            }
            Ok(start.elapsed().as_secs_f64() / inputs.len() as f64)
        })
    }
}

/// The median time of each contender. One that fails drops out with its error.
pub(crate) fn race<const N: usize>(
    duration: Duration,
    contenders: [Contender; N],
) -> [Measured; N] {
    race_with::<N, ()>(duration, contenders, []).0
}

/// A [`race`] that any number of others join, each with a key to tell its result by.
pub(crate) fn race_with<'a, const N: usize, Key>(
    duration: Duration,
    ours: [Contender<'a>; N],
    theirs: impl IntoIterator<Item = (Key, Contender<'a>)>,
) -> ([Measured; N], Vec<(Key, Measured)>) {
    let (keys, theirs): (Vec<_>, Vec<_>) = theirs.into_iter().unzip();
    let mut contenders: Vec<_> = ours.into_iter().chain(theirs).collect();
    let mut samples: Vec<Result<Vec<f64>>> =
        contenders.iter_mut().map(|warming| warming.0().map(|_| Vec::new())).collect();

    let mut order: Vec<_> = (0..contenders.len()).collect();
    let start = Instant::now();
    for round in 0..MOST_ROUNDS {
        if round >= FEWEST_ROUNDS && start.elapsed() > duration {
            break;
        }
        fastrand::shuffle(&mut order);
        for &turn in &order {
            let Ok(so_far) = &mut samples[turn] else { continue };
            match contenders[turn].0() {
                Ok(seconds) => so_far.push(seconds),
                Err(error) => samples[turn] = Err(error),
            }
        }
    }

    let mut medians = samples.into_iter().map(|samples| Measured::from(samples.map(median)));
    let ours = std::array::from_fn(|_| medians.next().expect("ours come first"));
    (ours, keys.into_iter().zip(medians).collect())
}

fn median(mut samples: Vec<f64>) -> Figure {
    samples.sort_by(f64::total_cmp);
    Figure::Seconds(samples[samples.len() / 2])
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn the_warm_up_is_dropped_and_a_failure_costs_only_its_own_figure() {
        let mut seconds = [100.0, 9.0, 1.0, 2.0].into_iter();
        let steady = Contender::new(|| Ok(seconds.next().unwrap()));
        let broken = Contender::new(|| bail!("no such file"));
        let ([ours], theirs) = race_with(Duration::ZERO, [steady], [("other", broken)]);
        assert_eq!(ours, Measured::Is(Figure::Seconds(2.0)));
        assert_eq!(theirs, [("other", Measured::Failed("no such file".into()))]);
    }
}
