//! The views of a diff that are not about records: files, switched-off units, edits with no effect.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::base::counted;
use crate::inspect::diff::Notes;
use crate::inspect::report::listing::SearchView;
use crate::inspect::report::page::{Tab, html};
use crate::inspect::report::search::Search;

pub(super) struct OtherView {
    pub(super) tab: Tab,
    /// How much it holds, for the summary: `3 files`.
    pub(super) size: String,
    pub(super) lead: &'static str,
    pub(super) html: String,
}

/// Each row has a subject and some words on it, which wrap on any screen.
#[derive(Template)]
#[template(
    source = r#"<ul class="rows" data-items="200">
{%- for (subject, words) in self.0 %}<li><b>{{ subject }}</b> <span>{{ words }}</span>{% endfor -%}
</ul>"#,
    ext = "html"
)]
struct Rows(Vec<(String, String)>);

impl HtmlSafe for Rows {}

/// Those of the views that would not be empty.
pub(super) fn views(notes: &Notes) -> Vec<OtherView> {
    let files = notes.files.iter().map(|file| {
        let effect = if file.affects_play { "gameplay" } else { "presentation" };
        (file.path.clone(), format!("{} ({effect}) {}", file.kind.name(), file.provenance))
    });
    let switched_off = notes.switched_off.iter().flat_map(|(reason, units)| {
        units.iter().map(move |unit| (unit.to_string(), reason.clone()))
    });
    let edits = notes.no_effect.iter();
    let edits = edits.map(|edit| (format!("{} {edit}", edit.place()), edit.reason.clone()));
    let views = [
        view(
            Tab { id: "files", label: "Other files" },
            "file",
            "Scripts, models, pages, art and sounds that differ.",
            Rows(files.collect()),
        ),
        view(
            Tab { id: "switched-off", label: "Switched off" },
            "unit",
            "The original game would take these out of a match between the two versions.",
            Rows(switched_off.collect()),
        ),
        view(
            Tab { id: "no-effect", label: "No effect" },
            "edit",
            "Changes to the files that the game does not notice.",
            Rows(edits.collect()),
        ),
    ];
    views.into_iter().flatten().collect()
}

fn view(tab: Tab, noun: &str, lead: &'static str, list: Rows) -> Option<OtherView> {
    let (count, search) = (list.0.len(), Search::default());
    let html = (count > 0).then(|| html(&SearchView { tab, lead, search, list }))?;
    Some(OtherView { tab, size: counted(count, noun), lead, html })
}
