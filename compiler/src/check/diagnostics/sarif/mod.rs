//! Diagnostics as SARIF 2.1.0, which code hosts and editors show beside the source.
//!
//! Invariant: one result is in memory at a time; each has a location with a region, without which
//! GitHub refuses or hides it; and a mod's text never becomes a link or a placeholder in a message.

mod line_hash;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{self, Component, Path};

use foldhash::HashMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::identity::{Identifier, Identity};
use super::{Code, Diagnostic, Diagnostics, Label, Locator, Place};
use crate::base::{FileId, counted};
use crate::input::bounded::read_start;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// What must be escaped in one segment of a URI's path.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// How much is read of a file that is not a rule file, for the hash of its first line.
const HEAD_LEN: u64 = 64 << 10;

#[derive(Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<R>; 1],
}

#[derive(Serialize)]
struct Run<R> {
    #[serde(flatten)]
    head: Value,
    results: R,
}

/// An array whose items are made as they are written.
struct Streamed<I>(RefCell<I>);

impl<I: Iterator<Item = Value>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(&mut *self.0.borrow_mut())
    }
}

/// Writes a log of one run. Its URIs are relative to `root`, which is an absolute path. A result
/// about the sources as a whole is placed at `fallback`.
pub(crate) fn write_sarif(
    out: impl Write,
    diagnostics: &Diagnostics,
    locator: &Locator<'_>,
    root: &Path,
    fallback: &Path,
) -> io::Result<()> {
    let (mut identifier, mut seen) = (Identifier::new(locator.game()), HashMap::default());
    let line_hashes = line_hashes(diagnostics, locator);
    let results = diagnostics.listed().iter().map(|diagnostic| {
        let digest = digest(&identifier.identify(diagnostic));
        let repeat = seen.entry(digest.clone()).and_modify(|n| *n += 1).or_insert(1);
        let identity = format!("{digest}:{repeat}");
        let line_hash = match (&diagnostic.at.place, line_of(diagnostic, locator)) {
            (_, Some((file, line))) => line_hashes[&file].get(&line).cloned(),
            (Place::Path { path, .. }, _) => first_line_hash(Path::new(path)),
            _ => first_line_hash(fallback),
        };
        let locate = |label| location(label, locator, root);
        let related =
            diagnostic.related.iter().filter_map(locate).zip(0..).map(|(mut related, id)| {
                related["id"] = json!(id);
                related
            });
        json!({
            "ruleId": diagnostic.code.name(),
            "ruleIndex": diagnostic.code as usize,
            "level": diagnostic.level.name(),
            "message": message(&words(diagnostic)),
            "locations": [locate(&diagnostic.at).unwrap_or_else(|| whole_file(&uri(fallback, root)))],
            "relatedLocations": Vec::from_iter(related),
            "partialFingerprints": {
                // A folder has no lines, and GitHub then takes any lasting value.
                "primaryLocationLineHash": line_hash.as_ref().unwrap_or(&identity),
                "tadbIdentity/v1": identity,
            },
        })
    });
    let left_out = Some(diagnostics.left_out()).filter(|&count| count > 0).map(|count| {
        let text =
            format!("{} left out: there are too many of one code", counted(count, "more result"));
        json!({ "level": "warning", "message": message(&text) })
    });
    let head = json!({
        "tool": { "driver": {
            "name": "tadb",
            "semanticVersion": env!("CARGO_PKG_VERSION"),
            "rules": Vec::from_iter(Code::ALL.iter().copied().map(rule)),
        } },
        "invocations": [{ "executionSuccessful": true, "toolExecutionNotifications": left_out.as_slice() }],
        "columnKind": "unicodeCodePoints",
    });
    let runs = [Run { head, results: Streamed(RefCell::new(results)) }];
    crate::base::write_json(out, &Log { schema: SCHEMA, version: "2.1.0", runs })
}

/// The rule file that a diagnostic is in, and its line there.
fn line_of(diagnostic: &Diagnostic, locator: &Locator<'_>) -> Option<(FileId, usize)> {
    match diagnostic.at.place {
        Place::Span(span) => Some((span.file, locator.line(span))),
        ref other => Some((other.file()?, 1)),
    }
}

/// The fingerprints of the lines that have a diagnostic, by file and line.
fn line_hashes(
    diagnostics: &Diagnostics,
    locator: &Locator<'_>,
) -> HashMap<FileId, HashMap<usize, String>> {
    let mut lines = HashMap::<_, BTreeSet<_>>::default();
    for (file, line) in diagnostics.listed().iter().filter_map(|it| line_of(it, locator)) {
        lines.entry(file).or_default().insert(line);
    }
    let text = |file| locator.game().document(file).saved();
    lines.iter().map(|(&file, lines)| (file, line_hash::fingerprints(text(file), lines))).collect()
}

fn first_line_hash(path: &Path) -> Option<String> {
    let head = read_start(path, HEAD_LEN).ok()?;
    line_hash::fingerprints(&head, &BTreeSet::from([1])).remove(&1)
}

fn rule(code: Code) -> Value {
    let explanation = code.explanation();
    let prose = explanation.split("\n\n").next().unwrap_or_default().replace('\n', " ");
    json!({
        "id": code.name(),
        "shortDescription": { "text": code.summary() },
        "fullDescription": { "text": prose },
        "help": { "text": explanation, "markdown": explanation },
    })
}

fn words(diagnostic: &Diagnostic) -> String {
    let notes = diagnostic.notes.iter().map(|note| format!("\nnote: {note}"));
    let help = diagnostic.help.iter().map(|help| format!("\nhelp: {help}"));
    std::iter::once(diagnostic.message.clone()).chain(notes).chain(help).collect()
}

/// SARIF reads `[text](target)` as a link and `{0}` as a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace("](", "] (").replace('{', "{{").replace('}', "}}") })
}

fn digest(Identity { file, section, code, text }: &Identity) -> String {
    let parts = [file, section, code, text].map(String::as_str);
    blake3::hash(parts.join("\0").as_bytes()).to_hex()[..16].to_owned()
}

fn location(label: &Label, locator: &Locator<'_>, root: &Path) -> Option<Value> {
    let found = locator.locate(&label.place)?;
    let uri = match found.archive {
        Some(archive) => {
            let member = found.file.split('/').map(|name| segment(name.as_bytes()));
            std::iter::once(uri(archive, root)).chain(member).collect::<Vec<_>>().join("/")
        }
        None => uri(Path::new(&found.file), root),
    };
    let mut location = whole_file(&uri);
    if let Place::Span(span) = label.place {
        let [start, end] =
            [span.start, span.end].map(|at| locator.position(span.file, at as usize));
        location["physicalLocation"]["region"] = json!({ "startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1 });
    }
    if !label.text.is_empty() {
        location["message"] = message(&label.text);
    }
    Some(location)
}

fn whole_file(uri: &str) -> Value {
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": { "startLine": 1 } } })
}

/// The way from `root` to `path` or, from another drive, a `file:` URI.
fn uri(path: &Path, root: &Path) -> String {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let shared = path.components().zip(root.components()).take_while(|(a, b)| a == b).count();
    let down = path.components().skip(shared).filter_map(|part| match part {
        Component::RootDir => None,
        Component::Prefix(drive) => Some(drive.as_os_str().to_string_lossy().replace('\\', "/")),
        _ => Some(segment(part.as_os_str().as_encoded_bytes())),
    });
    let up = match shared {
        0 => vec!["file://".to_owned()],
        _ => vec!["..".to_owned(); root.components().count() - shared],
    };
    let parts: Vec<_> = up.into_iter().chain(down).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

fn segment(name: &[u8]) -> String {
    percent_encode(name, RESERVED).to_string()
}
