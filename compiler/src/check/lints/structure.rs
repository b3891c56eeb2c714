//! Sections that lie where the game does not look for them.

use crate::base::Suggester;
use crate::check::diagnostics::{Code, Fault, Level, Sink};
use crate::syntax::Section;

/// Reports the sections within `parent` but for those that are `read`.
#[inline]
pub(crate) fn only_sections(sink: &mut Sink<'_>, parent: Section<'_>, read: &[&str]) {
    for section in parent.sections() {
        if !read.iter().any(|name| section.name().eq_ignore_ascii_case(name.as_bytes())) {
            section_not_read(sink, parent, section, read);
        }
    }
}

/// It is a warning where the name is a slip, or where the section looks like its parent's sibling.
pub(crate) fn section_not_read(
    sink: &mut Sink<'_>,
    parent: Section<'_>,
    section: Section<'_>,
    read: &[&str],
) {
    let (game, name) = (sink.game, sink.game.quote(section.name()));
    let meant = Suggester::new(read.iter().copied()).nearest(&name);
    let is_sibling = ["id", "footprintx"].iter().any(|key| section.get(key).is_some());
    sink.report(
        Level::note_if(meant.is_none() && !is_sibling),
        Code::SectionNotRead,
        section.span(),
        || {
            let fault = match parent.name() {
                [] => Fault::new(format!("the game does not read [{name}]")),
                outer => Fault::new(format!(
                    "the game does not read [{name}], which lies within [{}]",
                    game.quote(outer)
                )),
            };
            if is_sibling {
                fault.help("close the section before it with `}`")
            } else {
                fault.suggest(meant)
            }
        },
    );
}
