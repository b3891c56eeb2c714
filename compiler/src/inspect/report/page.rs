//! The frame around the views: navigation, style, script, and the policy that allows nothing else.

use askama::Template;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

const STYLE: &str = concat!(
    include_str!("assets/page.css"),
    include_str!("assets/panels.css"),
    include_str!("assets/tables.css"),
    include_str!("assets/figures.css"),
    include_str!("assets/changes.css")
);
const SCRIPT: &str = include_str!("assets/page.js");

/// A link of the navigation.
#[derive(Clone, Copy)]
pub(super) struct Tab {
    /// The id of the view that it leads to.
    pub(super) id: &'static str,
    pub(super) label: &'static str,
}

#[derive(Template)]
#[template(path = "page.html")]
pub(super) struct Page<'a> {
    pub(super) title: &'a str,
    pub(super) tabs: Vec<Tab>,
    /// HTML.
    pub(super) overview: String,
    /// HTML that shows nothing until the address names it.
    pub(super) views: Vec<String>,
}

impl Page<'_> {
    pub(super) fn finish(&self) -> String {
        let content = self.overview.len() + self.views.iter().map(String::len).sum::<usize>();
        let frame = STYLE.len() + SCRIPT.len() + 4096;
        append(String::with_capacity(content + frame), self)
    }
}

/// How a content security policy names one inline style or script.
fn policy_hash(source: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(source)))
}

/// The HTML of `template`.
pub(super) fn html(template: &impl Template) -> String {
    append(String::new(), template)
}

/// `html` followed by the HTML of `template`.
pub(super) fn append(mut html: String, template: &impl Template) -> String {
    template.render_into(&mut html).expect("no template has a step that can fail");
    html
}
