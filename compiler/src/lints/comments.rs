//! A comment that never ends, and so hides the rest of its file.

use memchr::{memchr, memmem};

use super::syntax::names_in;
use crate::diagnostics::{Code, Fault, Sink};
use crate::output::listed;
use crate::tdf::{Document, is_space, trim_end};

/// Reports a comment that runs over keys to the end of `file`, and says where it starts.
pub(super) fn check(sink: &mut Sink<'_>, file: &Document) -> Option<usize> {
    let (game, (at, hidden)) = (sink.game, unclosed(file)?);
    let is_block = file.saved()[at..].starts_with(b"/*");
    sink.warn(Code::UnclosedComment, file.span(at..at + 2), || {
        let names = names_in(hidden).take(1000).map(|name| format!("[{}]", game.quote(name)));
        let fault = Fault::new(match listed(names, 4) {
            _ if file.is_refused() => {
                "the game refuses this whole file: a comment runs to its end".to_owned()
            }
            none if none.is_empty() => "a comment hides the rest of this file".to_owned(),
            some => format!("a comment hides the rest of this file, with {some}"),
        });
        let fault = fault.note_if(file.is_refused(), "the original executable exits on this");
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
    let at = last_comment(file)?;
    let comment = &file.saved()[at..file.text().len()];
    let hidden =
        if comment.starts_with(b"/*") { comment } else { &comment[memchr(b'\r', comment)?..] };
    hidden.contains(&b'=').then_some((at, hidden))
}

/// Where the comment starts that the text ends in, if it does. Only the blank tail is looked at.
fn last_comment(file: &Document) -> Option<usize> {
    // An unclosed `/*` spares the last byte.
    let (_, text) = file.text().split_last()?;
    let mut rest = &file.saved()[trim_end(text).len()..=text.len()];
    loop {
        rest = &rest[rest.iter().position(|&byte| !is_space(byte))?..];
        let end = match rest {
            [b'/', b'/', ..] => memchr(b'\n', rest),
            [b'/', b'*', body @ ..] => memmem::find(body, b"*/").map(|end| end + 4),
            _ => return None,
        };
        let Some(end) = end else { return Some(file.text().len() - rest.len()) };
        rest = &rest[end..];
    }
}
