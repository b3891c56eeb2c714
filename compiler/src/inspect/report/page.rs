//! The frame around the views: navigation, style, script, and the policy that allows nothing else.

use askama::Template;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::base::{printable, printable_char};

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
    /// The style sheet that holds the pictures.
    pub(super) pictures: &'a str,
}

impl Page<'_> {
    pub(super) fn finish(mut self) -> String {
        self.views.par_iter_mut().chain([&mut self.overview]).for_each(replace_controls);
        let content = self.overview.len() + self.views.iter().map(String::len).sum::<usize>();
        let frame = STYLE.len() + SCRIPT.len() + self.pictures.len() + 4096;
        let title = &printable(self.title);
        append(String::with_capacity(content + frame), &Page { title, ..self })
    }
}

/// A page may be printed on a terminal, and escaping for HTML leaves control characters alone.
fn replace_controls(html: &mut String) {
    let replaced = |c| if matches!(c, '\n' | '\t') { c } else { printable_char(c) };
    if html.chars().any(|c| replaced(c) != c) {
        *html = html.chars().map(replaced).collect();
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
