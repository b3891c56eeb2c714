//! The sides, each with its keys and its HUD.

use askama::Template;
use tadb_runtime::Side;
use tadb_runtime::records::Side as Record;

use super::Input;
use super::cell::Cell;
use super::facts::Facts;
use super::hud::Hud;
use super::listing::Column::{Numbers, Words};
use super::listing::Listing;
use super::page::{Tab, html};
use crate::rules::keys::number_of;

pub(super) const TAB: Tab = Tab { id: "sides", label: "Sides and HUD" };

#[derive(Template)]
#[template(path = "sides.html")]
struct Sides<'a>(Vec<SideView<'a>>);

struct SideView<'a> {
    side: Side<'a>,
    facts: Facts<'a>,
    hud: Hud,
    rects: Listing<'a>,
}

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
    vec![html(&Sides(rules.pack.sides().map(|side| view(rules, side)).collect()))]
}

fn view<'a>(rules: &Input<'a>, side: Side<'a>) -> SideView<'a> {
    let mut facts =
        Facts::of_record(rules, side.row(), const { number_of::<Record>("nameprefix") });
    if let Some((_, commander)) =
        facts.0.iter_mut().find(|(key, _)| key.text.eq_ignore_ascii_case("commander"))
    {
        *commander = Cell::unit_named(rules, side.text(side.commander));
    }
    let [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map(|edge| Numbers(edge, ""));
    let rows = side.hud_rects().map(|(name, rect)| {
        let [x1, y1, x2, y2] = [rect.x1, rect.y1, rect.x2, rect.y2].map(Cell::of);
        [Cell::text(name), x1, y1, x2, y2]
    });
    let rects = Listing::new([Words("Rectangle"), x1, y1, x2, y2], rows);
    SideView { side, facts, hud: Hud::new(side), rects }
}
