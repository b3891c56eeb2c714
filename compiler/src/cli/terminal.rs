//! Standard output and standard error: buffered, coloured only on a terminal, quiet when closed.

use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use tadb_runtime::Pack;

use crate::base::printable;
use crate::check::diagnostics::{self, Diagnostics, Extent, Locator};
use crate::cli::failure::{Failure, Result};
use crate::input::game::Game;
use crate::input::hpi::Progress;
use crate::inspect::diff::{Diff, Notes, Scope, write_text};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// One of the two streams.
pub(crate) struct Stream {
    out: BufWriter<Box<dyn Write>>,
    /// Whether styles may be written to it.
    pub(crate) colour: bool,
}

impl Stream {
    fn new<S: RawStream + anstream::stream::AsLockedWrite + 'static>(raw: S) -> Self {
        let colour = AutoStream::choice(&raw) != ColorChoice::Never;
        // Only a Windows console needs its colours translated, and plain text needs no filter.
        let out: Box<dyn Write> =
            if colour { Box::new(AutoStream::always(raw)) } else { Box::new(raw) };
        Self { out: BufWriter::with_capacity(64 * 1024, out), colour }
    }

    /// `style`, or none where there is no colour. `{style}` starts it and `{style:#}` ends it.
    pub(crate) fn style(&self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }
}

impl Write for Stream {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes a command's result. A reader that has had enough, as `head` does, is no failure.
pub(crate) fn print(write: impl FnOnce(&mut Stream) -> io::Result<()>) -> Result<()> {
    print_if_read(write).map(drop)
}

/// As [`print`], and says whether the reader is still there.
pub(crate) fn print_if_read(write: impl FnOnce(&mut Stream) -> io::Result<()>) -> Result<bool> {
    let mut out = Stream::new(io::stdout());
    match write(&mut out).and_then(|()| out.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::new(format_args!("cannot write to standard output: {error}"))),
    }
}

/// Writes to standard error. Failing to is no reason to stop a job.
pub(crate) fn tell(write: impl FnOnce(&mut Stream) -> io::Result<()>) {
    let mut out = Stream::new(io::stderr());
    let _ = write(&mut out).and_then(|()| out.flush());
}

/// Writes one line that may quote a mod.
pub(crate) fn write_line(out: &mut Stream, line: &str) -> io::Result<()> {
    writeln!(out, "{}", printable(line))
}

/// Writes `error: message`. The message may quote a mod, and may have several lines.
pub(crate) fn write_error(out: &mut Stream, message: &str) -> io::Result<()> {
    let style = out.style(BAD);
    write!(out, "{style}error{style:#}: ")?;
    message.lines().try_for_each(|line| write_line(out, line))
}

/// Prints the first few diagnostics with their excerpts, and then how many more there are.
pub(crate) fn show_first(diagnostics: &Diagnostics, game: &Game) {
    const MOST: usize = 8;
    tell(|out| {
        let colour = out.colour;
        diagnostics::write_text(out, diagnostics, &Locator::new(game), Extent::First(MOST), colour)
    });
}

/// Writes how the rules of `new` differ from those of `old`.
pub(crate) fn write_changes(out: &mut Stream, old: &Pack<'_>, new: &Pack<'_>) -> io::Result<()> {
    let (diff, colour) = (Diff::new(old, new), out.colour);
    write_text(out, &Notes::new(&diff, Scope::Everything), colour)
}

/// A bar on standard error, if that is a terminal, from when work on `members` files turns out to
/// be long. Dropping it clears the bar.
pub(crate) fn progress_bar(verb: &'static str, members: usize) -> impl Fn(Progress) + Sync {
    const DELAY: Duration = Duration::from_millis(500);
    let (start, bar) = (Instant::now(), OnceLock::new());
    let new_bar = move || {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} files, {msg}");
        ProgressBar::new(members as u64)
            .with_style(style.expect("the template is well formed"))
            .with_prefix(verb)
            .with_finish(ProgressFinish::AndClear)
    };
    move |done| {
        if start.elapsed() > DELAY {
            let bar = bar.get_or_init(new_bar);
            bar.set_message(HumanBytes(done.bytes).to_string());
            bar.set_position(done.members as u64);
        }
    }
}
