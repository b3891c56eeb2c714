//! Sides that do not load, and HUDs that do not fit the screen.

use tadb_schema::Record;
use tadb_schema::records::{Hud, Rect, Side};

use super::{Rules, headers};
use crate::base::{Suggester, listed};
use crate::check::Checker;
use crate::check::diagnostics::{Code, Fault};
use crate::syntax::Section;

pub(super) fn misnamed(cx: &mut Checker<'_>, section: Section<'_>) {
    let game = cx.game;
    if !headers::is_unclosed(section) {
        cx.warn(Code::SideNotRead, section.span(), || {
            Fault::new(format!("[{}] is never read", game.quote(section.name())))
                .help("the game asks for [SIDE0], [SIDE1] and so on, spelled just so")
        });
    }
}

/// A side after the `read` sides that the game reaches.
pub(super) fn not_reached(cx: &mut Checker<'_>, section: Section<'_>, read: u32) {
    let (name, is_full) = (cx.game.quote(section.name()), read == cx.game.settings().limits.sides);
    cx.warn(Code::SideNotRead, section.span(), || {
        let never_read =
            |place| Fault::new(format!("[{name}] is never read: the game stops {place}"));
        match is_full {
            true => never_read(format!("after {read} sides"))
                .help("for a patched engine, raise `sides` under [limits] in tadb.toml"),
            false => never_read(format!("at the missing [SIDE{read}]"))
                .help("number the sides without a gap"),
        }
    });
}

/// `missing` has a bit for each rectangle that the side lacks.
pub(super) fn missing_rectangles(cx: &mut Checker<'_>, side: Section<'_>, missing: u32) {
    if headers::merges_sections(side) {
        return;
    }
    let game = cx.game;
    cx.warn(Code::MissingHudRectangle, side.span(), || {
        let fields = Hud::LAYOUT.fields.iter().enumerate().filter(|(n, _)| missing >> n & 1 == 1);
        let missing: Vec<_> = fields.map(|(_, field)| field.key).collect();
        let names = listed(missing.iter().map(|key| format!("[{}]", key.to_ascii_uppercase())), 6);
        let fault =
            Fault::new(format!("the game exits: [{}] lacks {names}", game.quote(side.name())))
                .note("the pack has no sides")
                .help("every side needs all 30 rectangles; an empty section will do");
        let suggester = Suggester::new(missing);
        let misspelt = side.sections().find_map(|section| {
            let name =
                Some(game.quote(section.name())).filter(|it| Hud::LAYOUT.field(it).is_none())?;
            Some((section.span(), suggester.nearest(&name)?))
        });
        misspelt.into_iter().fold(fault, |fault, (span, meant)| {
            fault.also(span, format!("did you mean [{}]?", meant.to_ascii_uppercase()))
        })
    });
}

pub(super) fn check_huds(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let (width, height) = (640, rules.pack.base_height().max(480));
    let fits = |rect: &Rect| {
        [rect.x1, rect.x2].iter().all(|x| (0..=width).contains(x))
            && [rect.y1, rect.y2].iter().all(|y| (0..=height).contains(y))
    };
    for (side, section) in rules.with_sections::<Side>() {
        for (key, _) in side.hud_rects().filter(|(_, rect)| !fits(rect)) {
            cx.warn(Code::HudOffScreen, section.section(key).unwrap_or(section).span(), || {
                let key = key.to_ascii_uppercase();
                Fault::new(format!("[{key}] of {} lies off the screen", side.name()))
                    .help(format!("lay the HUD out for {width} by {height}: the game scales it"))
                    .cause(side.id.to_string())
            });
        }
    }
}
