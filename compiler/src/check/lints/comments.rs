//! A comment that never ends, and so hides the rest of its file.

use memchr::{memchr, memmem};

use super::syntax::sections_in;
use crate::check::Checker;
use crate::check::diagnostics::{Code, Fault};
use crate::syntax::Document;

/// Reports a comment that runs over keys to the end of `file`, and says where it starts.
pub(super) fn check(cx: &mut Checker<'_>, file: &Document) -> Option<usize> {
    let (game, (at, hidden)) = (cx.game, unclosed(file)?);
    let is_block = file.saved()[at..].starts_with(b"/*");
    cx.warn(Code::UnclosedComment, file.span(at..at + 2), || {
        let fault = Fault::new(match &*sections_in(game, hidden) {
            _ if file.is_refused() => {
                "the game exits on this file: a comment runs to its end".into()
            }
            "" => "a comment hides the rest of this file".into(),
            names => format!("a comment hides the rest of this file, with {names}"),
        });
        let fault = fault.note_if(file.is_refused(), super::refusals::LEFT_OUT);
        if is_block {
            fault.label("this is never closed").help("add the `*/`")
        } else {
            fault
                .label("only a line feed ends this, and the lines end in carriage returns alone")
                .help("save the file with Windows or Unix line ends")
        }
    });
    Some(at)
}

/// Whether [`check`] reports `file`.
pub(super) fn hides_keys(file: &Document) -> bool {
    unclosed(file).is_some()
}

/// Where such a comment starts, and the text that it was not meant to hide.
fn unclosed(file: &Document) -> Option<(usize, &[u8])> {
    // An unclosed `/*` spares the last byte.
    let place = file.last_comment().filter(|place| place.end + 1 >= file.text().len())?;
    let comment = &file.saved()[place.start..file.text().len()];
    let hidden = match comment.strip_prefix(b"/*") {
        Some(body) => memmem::find(body, b"*/").is_none().then_some(comment)?,
        None => &comment[memchr(b'\r', comment).filter(|_| !comment.ends_with(b"\n"))?..],
    };
    hidden.contains(&b'=').then_some((place.start, hidden))
}
