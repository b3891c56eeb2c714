//! The game's number readers. Each takes what it can from the start of the text and never fails.

/// A number, and what the reader left of the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prefix<'a, T> {
    /// The number; 0 if the text does not start with one.
    pub value: T,
    /// What follows the number, or all of the text if there is none.
    pub rest: &'a [u8],
}

/// An optional sign and decimal digits, as written. The game keeps the low 32 bits.
///
/// Past 58 bits only those are right, and the magnitude stays large.
#[inline]
pub fn wide_int(text: &[u8]) -> Prefix<'_, i64> {
    const HUGE: u64 = 1 << 58;
    let (negative, unsigned) = sign(skip_space(text));
    let (mut magnitude, mut rest) = (0_u64, unsigned);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        magnitude = magnitude * 10 + u64::from(digit - b'0');
        if magnitude >= HUGE {
            magnitude = HUGE | magnitude & u64::from(u32::MAX);
        }
        rest = tail;
    }
    let value = if negative { -(magnitude as i64) } else { magnitude as i64 };
    Prefix { value, rest: if rest.len() == unsigned.len() { text } else { rest } }
}

/// An optional sign and decimal digits, wrapping at 32 bits.
#[inline]
pub fn int(text: &[u8]) -> i32 {
    wide_int(text).value as i32
}

/// A decimal with an optional fraction and an optional exponent after `e` or `d`.
pub fn float(text: &[u8]) -> Prefix<'_, f64> {
    let number = skip_space(text);
    let unsigned = sign(number).1;
    let point = skip_digits(unsigned);
    let after_mantissa = point.strip_prefix(b".").map_or(point, skip_digits);
    if !unsigned[..unsigned.len() - after_mantissa.len()].iter().any(u8::is_ascii_digit) {
        return Prefix { value: 0.0, rest: text };
    }
    let rest = match after_mantissa {
        [b'e' | b'E' | b'd' | b'D', exponent @ ..] => match sign(exponent).1 {
            digits @ [b'0'..=b'9', ..] => skip_digits(digits),
            _ => after_mantissa,
        },
        _ => after_mantissa,
    };

    // The standard parser rounds correctly and takes all of this syntax but the `d`.
    let written = str::from_utf8(&number[..number.len() - rest.len()]).unwrap_or_default();
    let parsed = written.parse().or_else(|_| written.replace(['d', 'D'], "e").parse());
    Prefix { value: parsed.unwrap_or_default(), rest }
}

/// Toward zero into 64 bits. What does not fit gives 0: the game never saturates.
#[inline]
pub fn trunc(x: f64) -> i64 {
    if x.abs() < i64::MAX as f64 { x as i64 } else { 0 }
}

/// Numbers skip more than the grammar does: a vertical tab and a form feed too.
#[inline]
fn skip_space(mut text: &[u8]) -> &[u8] {
    while let [b' ' | 0x09..=0x0D, rest @ ..] = text {
        text = rest;
    }
    text
}

fn skip_digits(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| byte.is_ascii_digit()).count()..]
}

/// Whether `text` starts with a minus, and what follows any sign.
#[inline]
fn sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}
