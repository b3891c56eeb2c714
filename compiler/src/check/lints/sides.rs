//! Sides that do not load, and HUDs that do not fit the screen.

use tadb_schema::records::{Rect, Side};

use super::{Rules, headers, structure};
use crate::base::Suggester;
use crate::base::listed;
use crate::check::diagnostics::{Code, Fault, Sink};
use crate::syntax::Section;

const OTHER_SECTIONS: [&str; 2] = ["CANBUILD", "GENERAL"];

/// A top-level section of `sidedata.tdf` that is not `SIDE` and a number.
pub(crate) fn check_other_section(sink: &mut Sink<'_>, section: Section<'_>) {
    if headers::is_unclosed(section) {
        return;
    }
    let (name, root) =
        (sink.game.quote(section.name()), sink.game.document(section.id().file).root());
    if name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("side")) {
        sink.warn(Code::SideNotRead, section.span(), || {
            Fault::new(format!("[{name}] is never read"))
                .help("the game asks for [SIDE0], [SIDE1] and so on, spelled just so")
        });
    } else if !OTHER_SECTIONS.iter().any(|other| name.eq_ignore_ascii_case(other)) {
        structure::section_not_read(sink, root, section, &OTHER_SECTIONS);
    }
}

/// A side after the `read` sides that the game reaches.
pub(crate) fn not_reached(sink: &mut Sink<'_>, section: Section<'_>, read: usize) {
    let (name, is_full) =
        (sink.game.quote(section.name()), read == sink.game.settings().limits.sides as usize);
    sink.warn(Code::SideNotRead, section.span(), || {
        if is_full {
            Fault::new(format!("[{name}] is never read: the game stops after {read} sides"))
                .help("for a patched engine, raise `sides` under [limits] in tadb.toml")
        } else {
            Fault::new(format!(
                "[{name}] is never read: the game stops at the missing [SIDE{read}]"
            ))
            .help("number the sides without a gap")
        }
    });
}

/// `unknown` are the side's sections that are no rectangle's.
pub(crate) fn missing_rectangles(
    sink: &mut Sink<'_>,
    side: Section<'_>,
    missing: &[&str],
    unknown: &[Section<'_>],
) {
    if headers::merges_sections(side) {
        return;
    }
    let game = sink.game;
    sink.warn(Code::MissingHudRectangle, side.span(), || {
        let names = listed(missing.iter().map(|key| format!("[{}]", key.to_ascii_uppercase())), 6);
        let fault =
            Fault::new(format!("no side loads: [{}] lacks {names}", game.quote(side.name())))
                .note("the original executable exits on this")
                .help("every side needs all 30 rectangles; an empty section will do");
        let suggester = Suggester::new(missing.iter().copied());
        let slip = unknown.iter().find_map(|section| {
            Some((section.span(), suggester.nearest(&game.quote(section.name()))?))
        });
        slip.into_iter().fold(fault, |fault, (span, meant)| {
            fault.also(span, format!("did you mean [{}]?", meant.to_ascii_uppercase()))
        })
    });
}

pub(super) fn check_huds(sink: &mut Sink<'_>, rules: Rules<'_>) {
    let (width, height) = (640, rules.pack.base_height().max(480));
    let fits = |rect: &Rect| {
        [rect.x1, rect.x2].iter().all(|x| (0..=width).contains(x))
            && [rect.y1, rect.y2].iter().all(|y| (0..=height).contains(y))
    };
    for (side, section) in rules.with_sections::<Side>() {
        for (key, _) in side.hud_rects().filter(|(_, rect)| !fits(rect)) {
            sink.warn(Code::HudOffScreen, section.section(key).unwrap_or(section).span(), || {
                Fault::new(format!(
                    "[{}] of {} lies off the screen",
                    key.to_ascii_uppercase(),
                    side.name()
                ))
                .help(format!("lay the HUD out for {width} by {height}: the game scales it"))
                .cause(side.id.to_string())
            });
        }
    }
}
