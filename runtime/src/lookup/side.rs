//! What an engine asks of a side.

use tadb_schema::Record;
use tadb_schema::records::{General, Hud, Rect};

use crate::{Pack, Side, Unit};

impl<'a> Side<'a> {
    /// The unit that a player of this side starts with.
    pub fn commander(self) -> Option<Unit<'a>> {
        self.pack().unit(self.text(self.commander))
    }

    /// All 30 rectangles of its HUD, each with its name in lower case.
    pub fn hud_rects(self) -> impl ExactSizeIterator<Item = (&'static str, &'a Rect)> + Clone {
        let rects: &[Rect; Hud::LAYOUT.fields.len()] = bytemuck::must_cast_ref(&self.record().hud);
        Hud::LAYOUT.fields.iter().map(|field| field.key).zip(rects)
    }

    /// The HUD rectangle of this name, in any case. Each is also a field of `hud`.
    ///
    /// ```
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// let side = pack.side("north").unwrap();
    /// assert_eq!(side.hud_rect("ENERGYBAR"), Some(&side.hud.energybar));
    /// assert_eq!(side.hud.energybar.x2, 600);
    /// ```
    pub fn hud_rect(self, name: &str) -> Option<&'a Rect> {
        self.hud_rects().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, rect)| rect)
    }
}

impl Pack<'_> {
    /// The height of the screen that the HUD was laid out for.
    pub fn base_height(&self) -> i32 {
        self.records::<General>().first().map_or(480, |general| general.baseheight)
    }
}
