//! Diagnostics as text, with excerpts of the source.
//!
//! Invariant: a mod's text reaches the terminal only as printable characters, and an excerpt is
//! of bounded size however long the lines are.

use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Element, Origin, Renderer, Snippet};
use foldhash::HashMap;

use super::{Diagnostic, Diagnostics, Label, Level, Levels, Locator, Place};
use crate::base::{Span, counted, listed, printable};

/// The most bytes of a span that are marked, and of its lines that are shown on either side.
const REACH: usize = 200;

/// The columns that words are wrapped to, and that excerpts are trimmed to.
const WIDTH: usize = 100;

/// How many more places of one fault are named, unless all are asked for.
const MOST_PLACES: usize = 8;

/// How much of the listed diagnostics to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// This many faults, each with a few of its places.
    First(usize),
    /// Every fault, with every place.
    Everything,
}

/// Writes the listed diagnostics with their excerpts, then how many more there are.
pub(crate) fn write_text(
    out: &mut impl Write,
    diagnostics: &Diagnostics,
    locator: &Locator<'_>,
    extent: Extent,
    colour: bool,
) -> io::Result<()> {
    let (most, most_places) = match extent {
        Extent::First(most) => (most, MOST_PLACES),
        Extent::Everything => (usize::MAX, usize::MAX),
    };
    let groups = groups(diagnostics.listed());
    for group in groups.iter().take(most) {
        writeln!(out, "{}\n", render_places(group, locator, most_places, colour))?;
    }
    let more = groups.iter().skip(most).map(Vec::len).sum::<usize>() + diagnostics.left_out();
    match (more, counted(more, "more diagnostic")) {
        (0, _) => Ok(()),
        (_, more) if most == usize::MAX => {
            let most = Levels::MOST_OF_A_CODE;
            writeln!(out, "... and {more}: at most {most} of one code are listed\n")
        }
        (_, more) => writeln!(out, "... and {more}; `tadb check` lists them all\n"),
    }
}

/// The diagnostics in order, with those of one code and one cause brought together.
pub fn groups(diagnostics: &[Diagnostic]) -> Vec<Vec<&Diagnostic>> {
    let (mut groups, mut by_cause) = (Vec::<Vec<_>>::new(), HashMap::default());
    for diagnostic in diagnostics {
        let (&Diagnostic { code, level, in_base, ref cause, .. }, next) =
            (diagnostic, groups.len());
        let key = cause.as_deref().map(|cause| (code, level, in_base, cause));
        let position = key.map_or(next, |key| *by_cause.entry(key).or_insert(next));
        match groups.get_mut(position) {
            Some(group) => group.push(diagnostic),
            None => groups.push(vec![diagnostic]),
        }
    }
    groups
}

/// One of [`groups`] as text: its first diagnostic in full, then where the others are.
pub fn render(group: &[&Diagnostic], locator: &Locator<'_>, colour: bool) -> String {
    render_places(group, locator, MOST_PLACES, colour)
}

fn render_places(
    group: &[&Diagnostic],
    locator: &Locator<'_>,
    most: usize,
    colour: bool,
) -> String {
    use annotate_snippets::Level as Heading;

    let Some((first, others)) = group.split_first() else { return String::new() };
    let heading = match first.level {
        Level::Error | Level::Denied => Heading::ERROR,
        Level::Warning => Heading::WARNING,
        Level::Note => Heading::NOTE,
    };
    let lead = first.level.name().len() + first.code.name().len() + "[]: ".len();
    let title = heading.primary_title(wrapped(&first.message, lead)).id(first.code.name());

    let (near, far): (Vec<_>, Vec<_>) =
        first.related.iter().partition(|label| are_near(&first.at, label));
    let mut elements = excerpt(&first.at, &near, AnnotationKind::Primary, locator);
    elements
        .extend(far.iter().flat_map(|label| excerpt(label, &[], AnnotationKind::Context, locator)));

    let likewise = likewise(first, others, most, locator);
    let notes = first.notes.iter().chain(&likewise).map(|note| (Heading::NOTE, note));
    for (heading, text) in notes.chain(first.help.iter().map(|help| (Heading::HELP, help))) {
        elements.push(heading.message(wrapped(text, "     = note: ".len())).into());
    }

    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    renderer.term_width(WIDTH).render(&[title.elements(elements)])
}

/// `text` in lines that fit after a lead of this width. One that nearly fits stays whole.
fn wrapped(text: &str, lead: usize) -> String {
    let text = printable(text);
    if lead + text.chars().count() <= WIDTH + 10 {
        return text.into_owned();
    }
    let options = textwrap::Options::new(WIDTH - lead).break_words(false);
    textwrap::fill(&text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// Where the first `most` of the `others` are.
fn likewise(
    first: &Diagnostic,
    others: &[&Diagnostic],
    most: usize,
    locator: &Locator<'_>,
) -> Option<String> {
    let is_one_file = others.iter().all(|it| {
        it.at.place.file() == first.at.place.file() && matches!(it.at.place, Place::Span(_))
    });
    let place = |other: &&Diagnostic| {
        let location = locator.locate(&other.at.place)?;
        Some(match location.position {
            Some((line, _)) if is_one_file => line.to_string(),
            Some((line, _)) => format!("{}:{line}", location.path()),
            None => location.path(),
        })
    };
    let places = listed(others.iter().filter_map(place), most);
    let lead = match others {
        [_] if is_one_file => "on line",
        _ if is_one_file => "on lines",
        _ => "in",
    };
    (!places.is_empty()).then(|| format!("likewise {lead} {places}"))
}

fn are_near(a: &Label, b: &Label) -> bool {
    matches!((&a.place, &b.place), (Place::Span(a), Place::Span(b)) if a.file == b.file && a.start.abs_diff(b.start) < 2000)
}

/// The place of `label`, and the source around it and around the labels `near` it.
fn excerpt<'a>(
    label: &'a Label,
    near: &[&'a Label],
    kind: AnnotationKind,
    locator: &Locator<'_>,
) -> Vec<Element<'a>> {
    let Some(location) = locator.locate(&label.place) else { return Vec::new() };
    let path = printable(&location.path()).into_owned();
    let (Place::Span(Span { file, .. }), Some((line, column))) = (&label.place, location.position)
    else {
        return vec![Origin::path(path).into()];
    };

    let (game, bytes) = (locator.game(), locator.game().document(*file).saved());
    let labels = std::iter::once((label, kind))
        .chain(near.iter().map(|&label| (label, AnnotationKind::Context)));
    let marks = labels.filter_map(|(label, kind)| {
        let Place::Span(span) = label.place else { return None };
        let Range { start, end } = span.range();
        Some((start..end.min(start + REACH), label, kind))
    });
    let marks: Vec<_> = marks.collect();

    let first = marks.iter().map(|(range, ..)| range.start).min().unwrap_or(0);
    let last = marks.iter().map(|(range, ..)| range.end).max().unwrap_or(0);
    let (first_line, line_start) = locator.line_at(*file, first);
    let start = line_start.max(first.saturating_sub(REACH));
    let end =
        last + bytes[last..].iter().take(REACH).take_while(|byte| !b"\r\n".contains(byte)).count();

    // Decoding piece by piece gives each mark's place in the decoded text.
    let mut cuts: Vec<usize> =
        marks.iter().flat_map(|(range, ..)| [range.start, range.end]).chain([start, end]).collect();
    cuts.sort_unstable();
    let (mut text, mut offsets) = (String::new(), vec![0]);
    for piece in cuts.windows(2) {
        let decoded = game.decode(&bytes[piece[0]..piece[1]]);
        text.extend(decoded.replace("\r\n", "\n").chars().map(|c| match c {
            '\n' | '\t' => c,
            _ => crate::base::printable_char(c),
        }));
        offsets.push(text.len());
    }
    let offset = |at: usize| offsets[cuts.partition_point(|&cut| cut < at)];
    let annotations = marks.iter().map(|(range, label, kind)| -> Annotation<'a> {
        let words = (!label.text.is_empty()).then(|| printable(&label.text));
        kind.span(offset(range.start)..offset(range.end)).label(words)
    });
    let snippet = Snippet::source(text).line_start(first_line).annotations(annotations);
    if start == line_start {
        vec![snippet.path(path).into()]
    } else {
        // The renderer would count the column from the start of what is shown.
        vec![Origin::path(path).line(line).char_column(column).into(), snippet.into()]
    }
}
