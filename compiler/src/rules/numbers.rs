//! Stored numbers in their authors' units: to be read by people, or written back to a file.

use tadb_schema::{Field, Reader, Scale, Value};

use crate::rules::value;
use crate::rules::value::Number;

/// A [`Value`] that may be a number.
pub(crate) trait Numeric {
    /// The number, if it is one. A flag is 0 or 1.
    fn number(&self) -> Option<Number>;

    /// The number in the author's units: a time exactly as it plays, any other as [`written`].
    fn amount(&self, field: &Field) -> Option<f64> {
        match (field.reader, self.number()?) {
            (Some(Reader::Scaled(Scale::Ticks)), Number::Int(ticks)) => {
                Some(ticks as f64 / Scale::Ticks.factor())
            }
            (_, number) => written(field, number).parse().ok(),
        }
    }

    /// The number for people, without its unit. A time is as the game plays it: 7 ticks are 0.233,
    /// though only 0.24 would read back to them. Any other number is as [`written`].
    fn played(&self, field: &Field) -> Option<String> {
        Some(match field.reader {
            Some(Reader::Scaled(Scale::Ticks)) => {
                ((self.amount(field)? * 1000.0).round() / 1000.0).to_string()
            }
            _ => written(field, self.number()?),
        })
    }
}

impl Numeric for Value<'_> {
    fn number(&self) -> Option<Number> {
        match *self {
            Value::Int(number) => Some(Number::Int(number)),
            Value::Flag(on) => Some(Number::Int(on.into())),
            Value::Float(number) => Some(Number::Float(number)),
            _ => None,
        }
    }
}

/// The shortest decimal that the game reads back to `number`: 188 px/s, not 187.9997.
pub(crate) fn written(field: &Field, number: Number) -> String {
    let Some(Reader::Scaled(scale)) = field.reader else { return plain(number) };
    let exact = match number {
        Number::Int(number) => number as f64,
        Number::Float(number) => number.into(),
    } / scale.factor();

    // Reading truncates, so what reads back lies at or just beyond the exact quotient.
    let steps = std::iter::successors(Some(1.0), |step| Some(step * 10.0)).take(13);
    let mut candidates = steps.flat_map(|step: f64| {
        let nearest = (exact * step).round();
        [nearest, nearest + exact.signum()].map(|digits| digits / step)
    });
    // A float prints as the shortest decimal that parses back to it. Adding zero turns -0 into 0.
    let fitting =
        candidates.find(|&decimal| value::scale(field, decimal, scale.factor()).0 == number);
    (fitting.unwrap_or(exact) + 0.0).to_string()
}

/// The stored number and its unit, where an author would want them beside [`written`].
pub(crate) fn stored(field: &Field, number: Number) -> Option<(String, &'static str)> {
    match field.reader? {
        Reader::Scaled(scale) if scale != Scale::Radians => {
            Some((plain(number), scale.stored_unit()))
        }
        _ => None,
    }
}

fn plain(number: Number) -> String {
    match number {
        Number::Int(number) => number.to_string(),
        Number::Float(number) => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use tadb_schema::Record;
    use tadb_schema::records::{Unit, Weapon};

    use super::*;
    use crate::rules::value::read_number;

    fn rewritten<T: Record>(key: &str, text: &str) -> String {
        let field = T::LAYOUT.field(key).unwrap();
        written(field, read_number(field, text.as_bytes()).number)
    }

    #[test]
    fn numbers_come_back_as_short_as_they_can() {
        assert_eq!(rewritten::<Weapon>("weaponvelocity", "188"), "188");
        assert_eq!(rewritten::<Weapon>("minbarrelangle", "-11.25"), "-11.25");
        assert_eq!(
            ["0.5", "0.35", "4.1", "0"].map(|text| rewritten::<Weapon>("reloadtime", text)),
            ["0.5", "0.34", "4.1", "0"]
        );
        assert_eq!(
            ["1.17", "-2.9"].map(|text| rewritten::<Unit>("maxvelocity", text)),
            ["1.17", "-2.9"]
        );
    }

    #[test]
    fn times_are_shown_as_they_play() {
        let field = Weapon::LAYOUT.field("reloadtime").unwrap();
        assert_eq!(
            [0, 7, 15, 122, 65_535].map(|ticks| Value::Int(ticks).played(field).unwrap()),
            ["0", "0.233", "0.5", "4.067", "2184.5"]
        );
    }

    #[test]
    fn every_tick_count_reads_back() {
        let field = Weapon::LAYOUT.field("reloadtime").unwrap();
        for ticks in (0..=i64::from(u16::MAX)).step_by(7).map(Number::Int) {
            assert_eq!(read_number(field, written(field, ticks).as_bytes()).number, ticks);
        }
    }
}
