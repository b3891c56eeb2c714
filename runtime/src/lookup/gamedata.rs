//! What an engine asks of the small tables, and of files with no table of their own.

use tadb_schema::records::{
    GamedataFile, GamedataSection, LosLine, LosTable, Meteor, Point, Translation,
};

use crate::{Pack, View};

impl Pack<'_> {
    /// `english` in `language`, or itself if there is no translation. As in the game, the
    /// English is matched with its case and the language without.
    ///
    /// ```
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// assert_eq!(pack.translate("Metal", "french"), "Métal");
    /// assert_eq!(pack.translate("METAL", "french"), "METAL");
    /// ```
    pub fn translate<'a>(&'a self, english: &'a str, language: &str) -> &'a str {
        let found =
            self.search(english.as_bytes(), |entry: &Translation| self.text(entry.text) == english);
        found.and_then(|entry| entry.value(entry.languages, language)).unwrap_or(english)
    }

    /// A value of a `gamedata` file with no table of its own, by the path `file/section/../key`.
    /// The path matches in any case, with or without `.tdf`; the first section of a name counts.
    ///
    /// ```
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// assert_eq!(pack.gamedata("weather/Storm/wind/max"), Some("40"));
    /// assert_eq!(pack.gamedata("weather.tdf/storm/max"), None);
    /// ```
    pub fn gamedata(&self, path: &str) -> Option<&str> {
        let mut steps = path.split('/');
        let (name, key) = (steps.next()?, steps.next_back()?);
        let stem = name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("tdf"));
        let file = self.find::<GamedataFile>(stem.map_or(name, |(stem, _)| stem))?;

        let (mut keys, mut sections) = (file.keys, self.list(file.sections).iter());
        for (depth, step) in (0..).zip(steps) {
            let is_step = |it: &&GamedataSection| it.depth == depth && self.is(it.section, step);
            keys = sections.by_ref().take_while(|it| it.depth >= depth).find(is_step)?.keys;
        }
        file.value(keys, key)
    }

    /// The meteor shower for maps whose own is incomplete.
    pub fn meteor(&self) -> Option<View<'_, Meteor>> {
        self.all().next()
    }

    /// `[TABLEn]` of `los.tdf`, from 1.
    pub fn los_table(&self, n: u32) -> Option<View<'_, LosTable>> {
        Some(View::new(self, self.records().get((n as usize).checked_sub(1)?)?))
    }
}

/// One of the four ways that the game turns each line of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// `(x, -y)`
    Up,
    /// `(y, x)`
    Right,
    /// `(-x, y)`
    Down,
    /// `(-y, -x)`
    Left,
}

impl Direction {
    /// All four, in the game's order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Where a stored point lies on the ray in this direction.
    #[inline]
    pub fn turn(self, Point { x, y, .. }: Point) -> Point {
        match self {
            Self::Up => Point::new(x, y.wrapping_neg()),
            Self::Right => Point::new(y, x),
            Self::Down => Point::new(x.wrapping_neg(), y),
            Self::Left => Point::new(y.wrapping_neg(), x.wrapping_neg()),
        }
    }
}

impl<'a> View<'a, LosTable> {
    /// The four rays of every line that has points, grouped by direction.
    ///
    /// ```
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// let rays = pack.los_table(1).unwrap().rays();
    /// let ends: Vec<_> = rays.filter_map(Iterator::last).map(|end| (end.x, end.y)).collect();
    /// assert_eq!(ends, [(1, -2), (2, 1), (-1, 2), (-2, -1)]);
    /// ```
    pub fn rays(self) -> impl Iterator<Item = impl ExactSizeIterator<Item = Point>> {
        let lines = self.list(self.lines);
        Direction::ALL.into_iter().flat_map(move |way| lines.clone().map(move |line| line.ray(way)))
    }
}

impl<'a> View<'a, LosLine> {
    /// The cells of this line, turned one way.
    pub fn ray(self, direction: Direction) -> impl ExactSizeIterator<Item = Point> {
        self.pack().list(self.points).iter().map(move |&point| direction.turn(point))
    }
}
