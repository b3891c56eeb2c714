//! A side's HUD, drawn to scale.
//!
//! The rectangles crowd into two thin bars, so their names stand in the empty middle of the screen,
//! on a staircase where no line crosses a name.

use askama::Template;
use askama::filters::HtmlSafe;
use tadb_runtime::Side;
use tadb_runtime::records::Rect;

const WIDTH: i32 = 640;
const HEIGHT: i32 = 480;
/// How far from the top or bottom edge the nearest and the farthest name may stand.
const STAIRS: (i32, i32) = (48, 234);
const LINE_HEIGHT: i32 = 13;
/// The room that the longest name needs.
const NAME_WIDTH: i32 = 110;

#[derive(Template)]
#[template(path = "hud.html")]
pub(super) struct Hud {
    marks: Vec<Mark>,
}

impl HtmlSafe for Hud {}

struct Mark {
    name: &'static str,
    rect: Rect,
    /// The width and height, unless the rectangle has no area. Text needs only its first corner.
    size: Option<(i32, i32)>,
    /// The first corner, or the nearest point of the screen to it.
    x: i32,
    y: i32,
    label_y: i32,
}

impl Hud {
    pub(super) fn new(side: Side<'_>) -> Self {
        let mut marks: Vec<_> =
            side.hud_rects().map(|(name, &rect)| Mark::new(name, rect)).collect();
        let is_low = |mark: &Mark| mark.y > HEIGHT / 2;
        marks.sort_by_key(|mark| (is_low(mark), mark.x, -(mark.y - HEIGHT / 2).abs()));
        for half in marks.chunk_by_mut(|a, b| is_low(a) == is_low(b)) {
            let step = LINE_HEIGHT.min((STAIRS.1 - STAIRS.0) / (half.len() as i32 - 1).max(1));
            for (stair, mark) in (0..).zip(half) {
                let depth = STAIRS.0 + stair * step;
                mark.label_y = if is_low(mark) { HEIGHT - depth } else { depth };
            }
        }
        Self { marks }
    }
}

impl Mark {
    fn new(name: &'static str, rect: Rect) -> Self {
        let (width, height) = (rect.x2.saturating_sub(rect.x1), rect.y2.saturating_sub(rect.y1));
        let size = (width > 0 && height > 0).then_some((width, height));
        let (x, y) = (rect.x1.clamp(0, WIDTH), rect.y1.clamp(0, HEIGHT));
        Self { name, rect, size, x, y, label_y: y }
    }

    /// What it shows, which gives it its colour.
    fn kind(&self) -> &'static str {
        ["energy", "metal"].into_iter().find(|kind| self.name.contains(kind)).unwrap_or("other")
    }

    fn has_room_on_left(&self) -> bool {
        self.x >= NAME_WIDTH
    }
}
