//! Turns what a test writes into the bytes of a file.
//! Invariant: bytes are never changed; only text has shorthands.

const COPYRIGHT: &str = "Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;";

const HUD_BUT_LAST: &str = "[LOGO]{}[ENERGYBAR]{}[ENERGYNUM]{}[METALBAR]{}[METALNUM]{}\
    [TOTALUNITS]{}[TOTALTIME]{}[ENERGY0]{}[METAL0]{}[ENERGYMAX]{}[METALMAX]{}[ENERGYPRODUCED]{}\
    [ENERGYCONSUMED]{}[METALPRODUCED]{}[METALCONSUMED]{}[LOGO2]{}[UNITNAME]{}[DAMAGEBAR]{}\
    [UNITMETALMAKE]{}[UNITMETALUSE]{}[UNITENERGYMAKE]{}[UNITENERGYUSE]{}[MISSIONTEXT]{}\
    [UNITNAME2]{}[DAMAGEBAR2]{}[NAME]{}[DESCRIPTION]{}[RELOAD1]{}[RELOAD2]{}";

/// A file's content: text, which goes through [`expand`], or bytes, which are written as they are.
pub trait Content {
    /// The bytes to write.
    fn to_bytes(&self) -> Vec<u8>;
}

impl Content for str {
    fn to_bytes(&self) -> Vec<u8> {
        expand(self)
    }
}

impl Content for String {
    fn to_bytes(&self) -> Vec<u8> {
        expand(self)
    }
}

impl Content for [u8] {
    fn to_bytes(&self) -> Vec<u8> {
        self.to_vec()
    }
}

impl<const N: usize> Content for [u8; N] {
    fn to_bytes(&self) -> Vec<u8> {
        self.to_vec()
    }
}

impl Content for Vec<u8> {
    fn to_bytes(&self) -> Vec<u8> {
        self.clone()
    }
}

impl<T: Content + ?Sized> Content for &T {
    fn to_bytes(&self) -> Vec<u8> {
        T::to_bytes(self)
    }
}

/// Writes out the shorthands, then encodes the text as Latin-1, so that `\u{80}` is the byte 0x80.
///
/// | Shorthand | Stands for |
/// |---|---|
/// | `<C>` | the Copyright line that a unit needs |
/// | `<HUD>`, `<HUD-1>` | a side's 30 rectangles; all but the last |
/// | `<1..9:text>` | `text` nine times, with the number in place of each `#` |
/// | `<PAGE A B>` | a build page with these of its six buttons, and blanks on the rest |
/// | `<GAF a b>` | a GAF with these entries, and no pictures |
///
/// ```
/// assert_eq!(tadb_tests::expand("<1..2:[U#]{}> \u{e4} <b>"), b"[U1]{}[U2]{} \xe4 <b>");
/// ```
pub fn expand(text: &str) -> Vec<u8> {
    let text = text
        .replace("<C>", COPYRIGHT)
        .replace("<HUD>", "<HUD-1>[RELOAD3]{}")
        .replace("<HUD-1>", HUD_BUT_LAST);
    let byte = |c| u8::try_from(c).unwrap_or_else(|_| panic!("{c:?} is not Latin-1: pass bytes"));
    let text = with_names(&with_names(&repeat(&text), "<PAGE", page), "<GAF", gaf);
    text.chars().map(byte).collect()
}

/// Replaces each `<MARK a b>` with what `make` makes of its names.
fn with_names(text: &str, mark: &str, make: fn(&[&str]) -> String) -> String {
    let mut pieces = text.split(mark);
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |out, piece| {
        let (names, rest) = piece.split_once('>').expect("a shorthand ends in `>`");
        out + &make(&Vec::from_iter(names.split_whitespace())) + rest
    })
}

/// The panel, a font, two arrows, six buttons and the two tabs.
fn page(units: &[&str]) -> String {
    let plain = |(id, name)| format!("id={id};name={name};");
    let button = |n: usize| {
        let (name, x, y) = (units.get(n).unwrap_or(&"IGPATCH"), n % 2 * 64, 27 + n / 2 * 64);
        format!("id=1;name={name};commonattribs=4;xpos={x};ypos={y};width=64;height=64;")
    };
    let before = [(0, "HEADER"), (7, "FONT"), (1, "ARMPREV"), (1, "ARMNEXT")].map(plain);
    let after = [(1, "CORORDERS"), (1, "CORBUILD")].map(plain);
    let gadgets = before.into_iter().chain((0..6).map(button)).chain(after);
    gadgets.zip(0..).map(|(keys, n)| format!("[GADGET{n}]{{[COMMON]{{{keys}}}}}\n")).collect()
}

fn gaf(entries: &[&str]) -> String {
    let count = entries.len() as u32;
    let offsets = (0..count).map(|n| 12 + 4 * count + 40 * n);
    let header = [0x10100, count, 0].into_iter().chain(offsets).flat_map(u32::to_le_bytes);
    let entries = entries.iter().map(|name| format!("\0\0\u{1}\0\0\0\0\0{name:\0<32}"));
    header.map(char::from).collect::<String>() + &entries.collect::<String>()
}

fn repeat(mut text: &str) -> String {
    let mut out = String::new();
    while let Some((before, after)) = text.split_once('<') {
        out += before;
        text = after;
        match after.split_once('>').and_then(|(inside, rest)| Some((counted(inside)?, rest))) {
            Some(((numbers, body), rest)) => {
                out.extend(numbers.map(|n| body.replace('#', &n)));
                text = rest;
            }
            None => out.push('<'),
        }
    }
    out + text
}

/// Splits `1..9:text` into the numbers 1 to 9 and the text.
pub(crate) fn counted(text: &str) -> Option<(impl Iterator<Item = String>, &str)> {
    let (range, body) = text.split_once(':')?;
    let (first, last) = range.split_once("..")?;
    let numbers = first.parse::<u32>().ok()?..=last.parse().ok()?;
    Some((numbers.map(|n| n.to_string()), body))
}
