//! Matches the buttons of a build menu to the lines that asked for them.

use tadb_schema::{Rows, fold};

use super::Subject;
use super::facts::{Fact, Source, text};
use crate::input::settings::Folder;
use crate::syntax::{KeyValue, Section, number, numbered};

/// A line that names a unit for a menu.
struct Offer<'a> {
    unit: KeyValue<'a>,
    /// The page and the button, unless the key gives none.
    place: Option<(u32, u32)>,
    is_download: bool,
}

impl<'a> Subject<'a> {
    /// Each button, and then each line that got none.
    pub(super) fn menu(&self, buttons: Rows<'a>) -> Vec<Fact<'a>> {
        let mut offers = self.offers();
        let mut facts = Vec::new();
        for button in buttons {
            let [unit, page, number] = ["name", "page", "button"].map(|key| text(button, key));
            let (place, is_download) =
                (page.parse().ok().zip(number.parse().ok()), text(button, "download") == "yes");
            let is_rival =
                |offer: &Offer<'_>| offer.place == place && offer.is_download == is_download;
            let lines: Vec<_> = if is_download {
                let names_it = |offer: &Offer<'_>| {
                    self.game.decode(offer.unit.value()).eq_ignore_ascii_case(&unit)
                };
                offers.extract_if(.., |offer| is_rival(offer) && names_it(offer)).take(1).collect()
            } else {
                offers.extract_if(.., |offer| is_rival(offer)).collect()
            };
            let lines = Source::Lines(lines.into_iter().map(|offer| offer.unit).collect());
            facts.push(Fact::new(
                "builds",
                format!("builds.{unit}"),
                format!("page {page}, button {number}"),
                lines,
            ));
        }
        facts.extend(offers.into_iter().map(|Offer { unit, .. }| {
            let source =
                Source::Unused(vec![unit], ", which adds no button; `tadb check --all` says why");
            Fact::new(
                "builds",
                format!("builds.{}", self.game.quote(unit.value())),
                "(not stored)",
                source,
            )
        }));
        facts
    }

    fn offers(&self) -> Vec<Offer<'a>> {
        let builder = self.table.name_of(self.row);
        let is_builder =
            |name: &[u8]| fold::eq(self.game.decode(name).as_bytes(), builder.as_bytes());

        let lists = self.game.gamedata("sidedata").and_then(|file| file.section("CANBUILD"));
        let list =
            lists.into_iter().flat_map(Section::sections).find(|list| is_builder(list.name()));
        let listed = list.into_iter().flat_map(Section::entries).map(|unit| {
            let position = numbered(unit.key(), "canbuild").and_then(|n| n.checked_sub(1));
            Offer { unit, place: position.map(|n| (n / 6 + 1, n % 6)), is_download: false }
        });
        let downloaded = self.game.sections(Folder::Download).filter_map(|entry| {
            entry.get("unitmenu").filter(|menu| is_builder(menu.value()))?;
            let byte =
                |key| entry.get(key).map_or(0, |it| u32::from(number::int(it.value()) as u8));
            let place = Some((byte("menu").saturating_sub(1), byte("button")));
            Some(Offer { unit: entry.get("unitname")?, place, is_download: true })
        });
        listed.chain(downloaded).collect()
    }
}
