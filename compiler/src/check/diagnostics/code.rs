//! Every kind of diagnostic, with the text that `tadb explain` and the manual show for it.

use std::fmt;
use std::str::FromStr;

use crate::base::Suggester;

/// Declares the codes. A code's doc comment is its explanation: one line, then the details.
macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $code:ident = $name:literal,)*) => {
        /// A kind of diagnostic, named for the fault.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $doc])+ $code,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$code),*];

            /// Its name in output, flags and settings.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$code => $name,)* }
            }

            const fn doc_lines(self) -> &'static [&'static str] {
                match self { $(Self::$code => &[$($doc),+],)* }
            }
        }
    };
}

codes! {
    /// The source holds no rule files.
    ///
    /// A mod keeps its rules in `units/`, `weapons/`, `gamedata/`, `download/` and `features/`,
    /// loose or in archives. Give the folder above those, or name a mod's own folders with
    /// `--profile` or under `[folders]` in `tadb.toml`.
    NoGameData = "no-game-data",
    /// The game reads nothing of the mod, or of this unit file, because it lies in the wrong place.
    ///
    /// The game looks for each kind of file in one folder at the top of the mod: units in `units/`,
    /// models in `objects3d/`, and so on. Most often an FBI lies loose beside its model, or the whole
    /// mod was unpacked into a folder of its own. Move the files to where the message says, or give
    /// that inner folder as the source.
    NothingRead = "nothing-read",
    /// A rule file, or a member of an archive, cannot be read.
    ///
    /// A pack without it would not be the truth, so none is written. Mend the file's permissions,
    /// or get an undamaged copy of the archive.
    UnreadableFile = "unreadable-file",
    /// The input passes one of tadb's safety limits.
    ///
    /// The limits are far above real use: 64 MiB for one file, 1 GiB for all files or for the pack,
    /// 1 million sections and 16 million fields in all, and sections nested 64 deep.
    LimitPassed = "limit-passed",
    /// The file starts with a byte order mark, or is UTF-16.
    ///
    /// The game takes the mark for the start of a key, and loads nothing from the file. Save it as
    /// ANSI (Windows-1252), or run `tadb check --fix`. In a loose file of the mod this is an error.
    ByteOrderMark = "byte-order-mark",
    /// Broken structure makes the game refuse the whole file.
    ///
    /// A `[` without `]`, a header without `{`, text without `=`, a value without `;` and a section
    /// without `}` each lose everything in the file, even what comes before the fault. The original
    /// executable exits.
    ///
    /// ```text
    /// [GUN] { ID=7; };     // the `;` after `}` has no `=` after it
    /// ```
    RefusedFile = "refused-file",
    /// A `}` outside any section, or a NUL byte, hides the rest of the file.
    ///
    /// The game stops reading there without a word, and keeps what came before. Look for a `}` too
    /// many, or a `{` too few, above it.
    ///
    /// ```text
    /// [GUN] { ID=7; } }
    /// [BOMB] { ID=8; }     // never read
    /// ```
    StrayBrace = "stray-brace",
    /// A rule file has no bytes.
    ///
    /// It loads nothing. Where it hides a lower layer's file, which is how mods delete one, nothing
    /// is reported.
    EmptyFile = "empty-file",
    /// The file was saved as UTF-8.
    ///
    /// The game shows each byte as a character of its own, so `ä` appears as `Ã¤`. Save the file as
    /// ANSI (Windows-1252), or set `encoding` in `tadb.toml` if your engine reads another.
    Utf8Text = "utf8-text",
    /// A value runs on into the next key.
    ///
    /// A value ends only at a `;`, not at the end of the line. The key that follows becomes part of
    /// it and is lost.
    ///
    /// ```text
    /// burst=3
    /// range=400;     // part of `burst`; the range stays at its default
    /// ```
    MissingSemicolon = "missing-semicolon",
    /// Stray text runs on into the next key.
    ///
    /// A key is everything up to the next `=`. A doubled `;`, a `;` after `}` or a loose word
    /// becomes part of the next key, which is then lost.
    ///
    /// ```text
    /// burst=3;;
    /// range=400;     // the key is `; range`, which the game never asks for
    /// ```
    StrayText = "stray-text",
    /// A comment runs to the end of the file, and hides keys.
    ///
    /// A `/*` needs its `*/`. A `//` ends only at a line feed, so in a file whose lines end in
    /// carriage returns alone the first one hides all that follows.
    UnclosedComment = "unclosed-comment",
    /// A header lacks its `]`, and runs on to the next one.
    ///
    /// The game takes all between for one name, so both sections are lost.
    ///
    /// ```text
    /// [rock { metal=10; }
    /// [tree] { energy=50; }
    /// ```
    UnclosedHeader = "unclosed-header",
    /// A key stands outside any section.
    ///
    /// The game reads keys only between a section's braces. Most often a `}` came too early.
    KeyOutsideSection = "key-outside-section",
    /// The game never looks for a section of this name here.
    ///
    /// Check its spelling, and that the section before it is closed.
    SectionNotRead = "section-not-read",
    /// A section sets one key twice, to different values.
    ///
    /// The game takes the last, whatever the letter case. Delete the other.
    ///
    /// ```text
    /// MaxWaterDepth=0;
    /// maxwaterdepth=255;     // this one counts
    /// ```
    DuplicateKey = "duplicate-key",
    /// Two sections have one name.
    ///
    /// The game finds the first and never merges them. Delete or rename the other.
    DuplicateSection = "duplicate-section",
    /// Only the start of a value is a number.
    ///
    /// The game reads what digits it can and ignores the rest: `13O` is 13, `1,5` is 1 and `true`
    /// is 0. A decimal in a whole-number key loses its fraction, which is only a note.
    NumberPrefix = "number-prefix",
    /// A number does not fit where the game keeps it.
    ///
    /// The game keeps the low bits: a flag of `2` is off, and damage of `70000` is 4464.
    ValueWraps = "value-wraps",
    /// A text is longer than the game keeps.
    ///
    /// The rest is dropped. For text that is only shown to players this is a note.
    TextCut = "text-cut",
    /// The game does not read this key.
    ///
    /// It is kept in the pack's `extra`, where a patched engine can find it. This is a warning
    /// where the key looks like a misspelling of a real one, and otherwise a note.
    ///
    /// ```text
    /// relaodtime=2;     // a warning: `reloadtime` was meant
    /// author=me;        // a note
    /// ```
    UnknownKey = "unknown-key",
    /// An explosion has only one of its two keys.
    ///
    /// The game reads `explosiongaf` and `explosionart` only as a pair, and likewise their `water`
    /// and `lava` forms.
    UnpairedArt = "unpaired-art",
    /// A weapon has no `ID`, or one outside the table.
    ///
    /// The `ID` is the weapon's slot, from 0 to 255 unless the profile has more. `tadb slots` lists
    /// the free ones.
    WeaponSkipped = "weapon-skipped",
    /// Two weapons have one `ID`.
    ///
    /// The one listed last takes the slot, even from an archive of lower priority, and units that
    /// name the other are disarmed. Move one to a free slot; `tadb slots` lists them. To change a
    /// weapon of the base, hide its file with one of the same name instead.
    ///
    /// ```text
    /// [GUN] { ID=200; }      // gone, and its units are disarmed
    /// [HAIL] { ID=200; }
    /// ```
    WeaponReplaced = "weapon-replaced",
    /// Two weapons have one name.
    ///
    /// A name finds the lowest slot, so nothing can use the other. Rename it.
    WeaponNameReused = "weapon-name-reused",
    /// Weapons are defined where the game does not look.
    ///
    /// Only `.tdf` files directly in `weapons/` are loaded: not those in its subfolders, and not
    /// `gamedata/weapons.tdf`.
    WeaponNotLoaded = "weapon-not-loaded",
    /// A weapon is not `ballistic`, `lineofsight` or `dropped`.
    ///
    /// One of the three says how a shot moves. For a `vlaunch` weapon, or one that no unit fires,
    /// this is a note.
    NoArchetype = "no-archetype",
    /// A `rendertype=4` weapon has a `color` above 4.
    ///
    /// Colours 0 to 4 pick a sprite from `anims/fx.gaf`, and any other draws nothing. Mods do this
    /// on purpose, so it is a note.
    NoSprite = "no-sprite",
    /// No weapon has this name.
    ///
    /// A weapon is named by its section, not by its `name` key. The pack holds no weapon here; the
    /// original executable uses slot 0.
    ///
    /// ```text
    /// [GUN] { ID=7; name=Cannon; }
    /// Weapon1=Cannon;     // finds nothing: write `GUN`
    /// ```
    UnknownWeapon = "unknown-weapon",
    /// No unit has this `UnitName`.
    ///
    /// An entry of a list, or a button, builds nothing. In `[DAMAGE]`, and for `UNITMENU=BLANK`, this is a note.
    UnknownUnit = "unknown-unit",
    /// No movement class has this `Name`.
    ///
    /// The unit uses its own keys, with the game's defaults for those that it lacks: without
    /// `MaxWaterDepth` it wades to a depth of 10000.
    UnknownMovementClass = "unknown-movement-class",
    /// `sound.tdf` has no section of this name.
    ///
    /// The original executable gives the unit the first category; the pack holds no sounds for it.
    /// `SoundCategory=NONE` is a note.
    UnknownSoundCategory = "unknown-sound-category",
    /// No feature has this name.
    ///
    /// The original executable exits when it loads the unit or feature that names it. The pack holds no
    /// feature here.
    UnknownFeature = "unknown-feature",
    /// Names point into a table that is wholly absent.
    ///
    /// This is usual for a mod that is laid over a game. Give that game with `--base`, or with
    /// `base` in `tadb.toml`, to have the names resolved and checked.
    MissingTable = "missing-table",
    /// A section of `moveinfo.tdf` is not one of `[CLASS0]` to `[CLASS31]`.
    ///
    /// The game asks for those 32 names exactly, so `[CLASS01]` and `[CLASS32]` are never read.
    /// `tadb slots` lists the free ones.
    ClassNotRead = "class-not-read",
    /// A unit's own movement key has no effect.
    ///
    /// Its class supplies the footprint, depths and slopes, with the game's defaults for those that
    /// the class lacks. Most units have such keys, so this is a note.
    ///
    /// ```text
    /// MovementClass=TANK2;
    /// MaxSlope=20;     // the class decides
    /// ```
    OverriddenByClass = "overridden-by-class",
    /// The game never reaches this side.
    ///
    /// It reads `[SIDE0]`, `[SIDE1]` and so on up to the first missing number, and five at most.
    SideNotRead = "side-not-read",
    /// A side lacks one of its 30 HUD rectangles.
    ///
    /// Then no side loads at all, and the original executable exits. An empty section is enough.
    MissingHudRectangle = "missing-hud-rectangle",
    /// A HUD rectangle lies outside 640 by 480.
    ///
    /// The game scales the HUD from that size by itself.
    HudOffScreen = "hud-off-screen",
    /// A numbered key comes after a missing number.
    ///
    /// The game reads `canbuild1`, `canbuild2` and so on up to the first that is missing, and sound
    /// variants likewise. Renumber them, or run `tadb check --fix` for a menu.
    ///
    /// ```text
    /// canbuild1=TANK;
    /// canbuild3=SCOUT;     // never read
    /// ```
    NumberingGap = "numbering-gap",
    /// A unit has a list in `[CANBUILD]`, but not `Builder=1`.
    ///
    /// The computer player builds nothing with it. A player's menu does not need the flag, so for a
    /// download entry this is a note, as it is with an explicit `Builder=0`.
    NotABuilder = "not-a-builder",
    /// The computer player's list for a builder has more entries than the game keeps.
    ///
    /// The list has room for 30 unless the profile allows more. The original executable writes
    /// further `[CANBUILD]` entries, and one download entry, past its end; later download entries are
    /// left out. A player's menu has no such limit.
    MenuFull = "menu-full",
    /// Two different units are on one button of a player's menu.
    ///
    /// A download entry takes over the button of a page, and of several entries the last listed
    /// wins. Change its `MENU` or `BUTTON`; `tadb slots` lists the free buttons.
    ButtonClash = "button-clash",
    /// A download entry is on no page, or on no unit button of its page.
    ///
    /// `MENU=2` is the first page, and the stock pages have `BUTTON=0` to `5`. Past those, the entry
    /// takes over an order button, or memory that is no button at all. An entry with neither key only
    /// adds to the computer player's list, and is a note.
    ///
    /// ```text
    /// UNITMENU=ARMLAB; MENU=1; BUTTON=0;     // no page
    /// ```
    NoSuchButton = "no-such-button",
    /// No player's menu has this unit.
    ///
    /// Maps and missions can still place it, so this is a note.
    UnreachableUnit = "unreachable-unit",
    /// A download entry does nothing.
    ///
    /// The game reads the first five sections of each file, and each needs a `UNITMENU` and a
    /// `UNITNAME`.
    DownloadNotRead = "download-not-read",
    /// The original executable would not load this unit whole.
    ///
    /// It wants the exact `Copyright` line, a `Version` of at most 3.1, and a file named after the
    /// `UnitName`. The pack keeps the unit, with `loads_in_retail` false.
    RetailDropsUnit = "retail-drops-unit",
    /// Two files have one `UnitName`.
    ///
    /// The pack takes the file that is named after the unit, or else the first listed. The original
    /// executable makes two units of it.
    DuplicateUnit = "duplicate-unit",
    /// A unit file has no `[UNITINFO]`, or that has no `UnitName`.
    ///
    /// The file gives no unit. Without the section, the original executable also loses every unit
    /// listed after it.
    NoUnitinfo = "no-unitinfo",
    /// A building's `YardMap` does not fill its footprint.
    ///
    /// The last letter repeats, but only if it is one of `. y O c o Y C w f G`. The pack leaves the
    /// other cells open; the original executable fills them from stale memory.
    ///
    /// ```text
    /// FootprintX=2; FootprintZ=2;
    /// YardMap=oog;     // `g` is no letter, so two cells are left
    /// ```
    ShortYardmap = "short-yardmap",
    /// A `YardMap` has more or fewer letters than the footprint has cells.
    ///
    /// The game fills the cells row by row, ignoring spaces, so the rows no longer line up. A map of
    /// one letter is not reported, and one whose letters are all the same is a note.
    ///
    /// ```text
    /// FootprintX=2; FootprintZ=2;
    /// YardMap=oco oco oco;     // the cells are `oc` and `oo`
    /// ```
    YardmapSize = "yardmap-size",
    /// A key needs another that is not set.
    ///
    /// This is a warning where the unit or weapon cannot do what the key asks for, and a note where
    /// the key merely does nothing.
    ///
    /// ```text
    /// rendertype=1;     // a 3D model, but there is no `model`
    /// ```
    MissingCompanion = "missing-companion",
    /// A feature turns into itself.
    ///
    /// Its `featuredead`, `featurereclamate` or `featureburnt` leads back to it, so it never goes
    /// away. Where that does no harm, as for a scar on the ground, this is a note.
    WreckLoop = "wreck-loop",
    /// A 3D model is in no layer, or is empty.
    ///
    /// The game exits when it loads the unit, weapon or wreck that names it in `objects3d/`. `tadb
    /// pack` refuses such a mod. Named files are checked only if a layer has the game's own
    /// `anims/fx.gaf`.
    MissingModel = "missing-model",
    /// The 3D model of a feature that no unit leaves is in no layer.
    ///
    /// The game loads such a feature only for a map that places it, and exits then. Add the model, or
    /// delete the feature.
    MissingFeatureModel = "missing-feature-model",
    /// A unit's script is in no layer, or is empty.
    ///
    /// The game wants `scripts/<UnitName>.cob`, and crashes when the first such unit is made. `tadb
    /// pack` refuses such a mod.
    MissingScript = "missing-script",
    /// An explosion, or a side's interface or font, is in no layer.
    ///
    /// Without the file the game exits, and without the entry of a GAF it crashes. `tadb pack`
    /// refuses such a mod.
    MissingArt = "missing-art",
    /// A picture is in no layer.
    ///
    /// The unit's picture in `unitpics/`, its download button in `anims/<UnitName>_gadget.gaf`, or a
    /// feature's sprite is blank. The game goes on.
    MissingPicture = "missing-picture",
    /// A sound is in no layer.
    ///
    /// The game plays nothing for it, and goes on.
    MissingSound = "missing-sound",
    /// There are more unit types than the game has room for.
    ///
    /// Its categories hold 511 unless the profile allows more. The pack keeps them all.
    TooManyUnits = "too-many-units",
    /// A feature has an `object` key with no value.
    ///
    /// The key's presence makes the feature a 3D model, so its sprite keys are not read, and the
    /// game exits for lack of a model. Delete it, or name a model.
    EmptyObject = "empty-object",
    /// A line of `los.tdf` has fewer points than its count says.
    ///
    /// The game keeps 511 bytes of a line. The pack holds the whole pairs that are there; what the
    /// original executable does is not known.
    ShortLosLine = "short-los-line",
    /// The default meteor shower lacks its weapon, or has a zero.
    ///
    /// The original executable exits when a map needs these values.
    IncompleteMeteor = "incomplete-meteor",
    /// A higher layer hides a file of the mod.
    ///
    /// The game reads the first copy of a path: loose, then `rev31.gp3`, `*.ccx`, `*.ufo` and
    /// `*.hpi`. `tadb which` lists the copies.
    HiddenFile = "hidden-file",
    /// Loose files that win now would lose once packed.
    ///
    /// A `.ufo` lies beneath the base's `rev31.gp3` and `*.ccx`. Set `archive` in `tadb.toml` to
    /// compile the mod as players will get it.
    HiddenWhenPacked = "hidden-when-packed",
    /// The game passes over this archive.
    ///
    /// It mounts only Total Annihilation archives that end in Cavedog's copyright line, and of
    /// `.gp3` files only its own revision. An archive in a mod's folder, as a rule an old release, does
    /// not mount either; that is a note. If the mod builds on it, give it with `--base`.
    ArchiveNotMounted = "archive-not-mounted",
    /// A zlib member of an archive lacks its Adler-32 checksum.
    ///
    /// Some packers leave it off. The member was read whole, but stricter engines refuse it; `tadb
    /// pack` writes it.
    MissingAdler = "missing-adler",
    /// Units or weapons lie loose in an installed game.
    ///
    /// The original executable loads them only from archives, and does not fall back on the copy
    /// that a loose file hides. tadb compiles them; pack them to play them.
    LooseFileIgnored = "loose-file-ignored",
    /// A rule file is passed over for its name or its place.
    ///
    /// Dot files, such as the `._` files that macOS leaves, are never read or packed. `units/` and
    /// `download/` are read without their subfolders.
    FileNotRead = "file-not-read",
    /// Game data lies in a folder that the profile does not read.
    ///
    /// Choose the mod's profile with `--profile`, or name the folder under `[folders]` in
    /// `tadb.toml`.
    FolderNotRead = "folder-not-read",
    /// The result depends on the order in which files are packed.
    ///
    /// `kbot hpi pack` stores `Z.tdf` before `a.tdf`, unlike a folder or `tadb pack`, so its
    /// archive would give other rules. Remove the clash, or give the files names in one letter
    /// case.
    PackerOrder = "packer-order",
}

impl Code {
    /// What the code means, in one sentence of Markdown.
    pub fn summary(self) -> &'static str {
        self.doc_lines()[0].trim()
    }

    /// What the game does and how to mend it, in Markdown.
    pub fn explanation(self) -> String {
        let lines = self.doc_lines().iter().skip(2);
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
    }

    /// Whether it is about how a file is written, and so true whatever section the text lands in.
    pub(super) const fn is_of_syntax(self) -> bool {
        matches!(
            self,
            Self::ByteOrderMark
                | Self::RefusedFile
                | Self::StrayBrace
                | Self::Utf8Text
                | Self::MissingSemicolon
                | Self::StrayText
                | Self::UnclosedComment
                | Self::UnclosedHeader
        )
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Code {
    type Err = UnknownCode;

    fn from_str(name: &str) -> Result<Self, UnknownCode> {
        let codes = || Self::ALL.iter().copied();
        codes().find(|code| code.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let hint = match Suggester::new(codes().map(Self::name)).nearest(name) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "`tadb explain` lists them all".to_owned(),
            };
            UnknownCode { name: name.to_owned(), hint }
        })
    }
}

/// A name that is not a [`Code`]'s.
#[derive(Debug, thiserror::Error)]
#[error("no diagnostic is called `{name}`; {hint}")]
pub struct UnknownCode {
    name: String,
    hint: String,
}
