//! Diagnostics as JSON, one for every place.

use std::io::{self, Write};

use serde::Serialize;

use super::{Diagnostics, Label, Locator, Place};

#[derive(Serialize)]
struct JsonDiagnostics<'a> {
    diagnostics: Vec<JsonDiagnostic<'a>>,
    left_out: usize,
}

#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    code: &'static str,
    level: &'static str,
    message: &'a str,
    #[serde(flatten)]
    at: At,
    notes: &'a [String],
    help: Option<&'a str>,
    related: Vec<Related<'a>>,
    in_base: bool,
}

#[derive(Serialize)]
struct Related<'a> {
    message: &'a str,
    #[serde(flatten)]
    at: At,
}

#[derive(Default, Serialize)]
struct At {
    archive: Option<String>,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

/// Writes `{"diagnostics": [..], "left_out": 0}`.
pub fn write_json<'a>(
    out: impl Write,
    diagnostics: &'a Diagnostics,
    locator: &Locator<'_>,
) -> io::Result<()> {
    let at = |place: &Place| {
        locator.locate(place).map_or_else(At::default, |location| {
            let (line, column) = location.position.unzip();
            let archive = location.archive.map(|path| path.display().to_string());
            At { archive, file: Some(location.file), line, column }
        })
    };
    let related = |label: &'a Label| Related { message: &label.text, at: at(&label.place) };
    let entries = diagnostics.listed().iter().map(|it| JsonDiagnostic {
        code: it.code.name(),
        level: it.level.name(),
        message: &it.message,
        at: at(&it.at.place),
        notes: &it.notes,
        help: it.help.as_deref(),
        related: it.related.iter().map(related).collect(),
        in_base: it.in_base,
    });
    let (left_out, diagnostics) = (diagnostics.left_out(), entries.collect());
    crate::base::write_json(out, &JsonDiagnostics { diagnostics, left_out })
}
