//! What an engine asks of a unit, its build menu and its categories.

use tadb_schema::fold;
use tadb_schema::records::{BuildEntry, Category, Member, MenuButton};

use crate::{
    Feature, MovementClass, Pack, Side, SoundCategory, Unit, View, Views, Weapon, YardCell,
};

impl<'a> Unit<'a> {
    /// `Weapon1`, `Weapon2` and `Weapon3`, each in its place.
    #[inline]
    pub fn weapon_slots(self) -> [Option<Weapon<'a>>; 3] {
        [self.weapon1, self.weapon2, self.weapon3].map(|weapon| self.follow(weapon))
    }

    /// Those of its three weapons that it has.
    #[inline]
    pub fn weapons(self) -> impl Iterator<Item = Weapon<'a>> + Clone {
        self.weapon_slots().into_iter().flatten()
    }

    /// The blast when it is destroyed.
    pub fn explodes_as(self) -> Option<Weapon<'a>> {
        self.follow(self.explodeas)
    }

    /// The blast when it destroys itself.
    pub fn self_destructs_as(self) -> Option<Weapon<'a>> {
        self.follow(self.selfdestructas)
    }

    /// Its movement class. The field `movement` is right with or without one.
    pub fn movement_class(self) -> Option<MovementClass<'a>> {
        self.follow(self.movementclass)
    }

    /// Its voice.
    pub fn sound_category(self) -> Option<SoundCategory<'a>> {
        self.follow(self.soundcategory)
    }

    /// The wreck that it leaves.
    pub fn corpse(self) -> Option<Feature<'a>> {
        self.follow(self.corpse)
    }

    /// The side that its `Side` key names.
    pub fn side(self) -> Option<Side<'a>> {
        self.pack().side(self.text(self.side))
    }

    /// Its name as the game shows it in `language`.
    ///
    /// ```
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// let tank = pack.unit("tank").unwrap();
    /// assert_eq!((tank.name_in("French"), tank.name_in("German")), ("Blindé", "Tank"));
    /// ```
    pub fn name_in(self, language: &str) -> &'a str {
        self.localised(language, "name").unwrap_or_else(|| self.name())
    }

    /// Its description as the game shows it in `language`.
    pub fn description_in(self, language: &str) -> &'a str {
        self.localised(language, "description").unwrap_or_else(|| self.description())
    }

    fn localised(self, language: &str, suffix: &str) -> Option<&'a str> {
        let mut pairs = self.list(self.localised);
        let pair = pairs.find(|pair| {
            let prefix = self.text(pair.key).strip_suffix(suffix);
            prefix.is_some_and(|prefix| prefix.eq_ignore_ascii_case(language))
        })?;
        Some(self.text(pair.value))
    }

    /// The words of its `Category`, upper-cased and sorted.
    pub fn categories(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.list(self.category).map(move |token| self.text(token.name))
    }

    /// Whether it is in a category, named in any case. Every unit is in `ALL`.
    pub fn is_in(self, category: &str) -> bool {
        category.eq_ignore_ascii_case("all")
            || self.list(self.category).any(|token| self.pack().is(token.name, category))
    }

    /// The cell of its yard map at `x`, `z`, if it has one and that lies within its footprint.
    ///
    /// ```
    /// # use tadb_runtime::YardCell;
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// let works = pack.unit("works").unwrap();
    /// assert_eq!(works.yard_cell(1, 0), YardCell::from_letter(b'c'));
    /// assert_eq!(works.yard_cell(3, 0), None);
    /// ```
    pub fn yard_cell(self, x: u16, z: u16) -> Option<YardCell> {
        let width = u16::try_from(self.movement.footprintx).ok().filter(|&width| x < width)?;
        u16::try_from(self.movement.footprintz).ok().filter(|&depth| z < depth)?;
        let letters = self.yardmap.bytes(self.pack().pool());
        let at = usize::from(z) * usize::from(width) + usize::from(x);
        YardCell::from_letter(*letters.get(at).or(letters.last())?)
    }

    /// The list that the computer player builds from.
    pub fn builds(self) -> impl Views<'a, BuildEntry> {
        self.list(self.builds)
    }

    /// The build menu that a player sees, by page and button.
    pub fn menu(self) -> impl Views<'a, MenuButton> {
        self.list(self.menu)
    }

    /// The buttons of one page of its build menu. Pages count from 1.
    ///
    /// ```
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// let works = pack.unit("works").unwrap();
    /// let entry = works.menu_page(1).next().unwrap();
    /// assert_eq!((entry.button, entry.unit().unwrap().unitname()), (0, "TANK"));
    /// assert_eq!(works.menu_pages(), 2);
    /// ```
    pub fn menu_page(self, page: u32) -> impl Iterator<Item = View<'a, MenuButton>> + Clone {
        self.menu().filter(move |entry| entry.page == page)
    }

    /// The number of its last menu page, or 0.
    pub fn menu_pages(self) -> u32 {
        self.menu().map(|entry| entry.page).max().unwrap_or(0)
    }
}

impl<'a> View<'a, BuildEntry> {
    /// The unit that it builds. Only an entry of an unresolved menu has none.
    pub fn unit(self) -> Option<Unit<'a>> {
        self.pack().unit(self.id)
    }
}

impl<'a> View<'a, MenuButton> {
    /// The unit that the button builds. Only a button of an unresolved menu has none.
    pub fn unit(self) -> Option<Unit<'a>> {
        self.pack().unit(self.id)
    }
}

impl Pack<'_> {
    /// The units of a category, named in any case, in id order.
    ///
    /// ```
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// assert!(pack.units_in("ground").map(|unit| unit.unitname()).eq(["TANK"]));
    /// assert_eq!(pack.units_in("ALL").count(), pack.units().len());
    /// ```
    pub fn units_in<'a>(
        &'a self,
        category: &str,
    ) -> impl Iterator<Item = Unit<'a>> + Clone + use<'a> {
        let pack: &'a Pack<'a> = self;
        pack.members(category).iter().filter_map(move |member| pack.unit(member.id))
    }

    /// The ids of a category's units, where they lie in the pack.
    pub fn members(&self, category: &str) -> &[Member] {
        let all = self.records::<Category>();
        let order =
            |other: &Category| fold::cmp(other.name.bytes(self.pool()), category.as_bytes());
        let found = all.binary_search_by(order).ok().and_then(|position| all.get(position));
        found.map_or(&[], |category| self.list(category.units))
    }
}
