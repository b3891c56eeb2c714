//! Models, scripts, pictures and sounds that the rules name and that no layer has.
//!
//! Invariant: of all these files, only the directories of the GAFs that are named are read.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use tadb_runtime::{Pack, UnitFlag};
use tadb_schema::records::{Feature, Side, Sound, SoundCategory, Unit, Weapon};
use tadb_schema::{Field, Record, Table, Text};

use super::Rules;
use crate::base::{Span, Suggester};
use crate::check::diagnostics::{Code, Fault, Level};
use crate::check::{Checker, run_on};
use crate::input::game::{GafDirectory, Game};
use crate::rules::files::{FileKind, has_own_files};
use crate::rules::{ButtonOrigin, Outcome, patched};
use crate::syntax::{KeyValue, Section};

/// What the game does without a file. `{}` stands for the record that names it.
#[derive(Clone, Copy)]
struct Need(FileKind, Code, &'static str);

const MODEL: Need = Need(FileKind::Model, Code::MissingModel, "the game exits when it loads {}");
const MAP_MODEL: Need =
    Need(FileKind::Model, Code::MissingFeatureModel, "the game exits if a map places {}");
const PREVIEW: Need =
    Need(FileKind::Model, Code::MissingPicture, "{} has no preview while it is placed");
const SCRIPT: Need =
    Need(FileKind::Script, Code::MissingScript, "the game crashes when the first {} is made");
const PICTURE: Need = Need(
    FileKind::UnitPicture,
    Code::MissingPicture,
    "{} is blank in the list of unit restrictions",
);
const BUTTON: Need =
    Need(FileKind::Animation, Code::MissingPicture, "the button of {} has no picture");
const EXPLOSION: Need =
    Need(FileKind::Animation, Code::MissingArt, "the game exits when it loads {}");
const SPLASH: Need = Need(
    FileKind::Animation,
    Code::MissingArt,
    "the game exits when it loads {} for a map with water",
);
const LAVA: Need = Need(
    FileKind::Animation,
    Code::MissingArt,
    "the game exits when it loads {} for a map with lava",
);
const SPRITE: Need = Need(FileKind::Animation, Code::MissingPicture, "{} is invisible");
const SEQUENCE: Need =
    Need(FileKind::Animation, Code::MissingPicture, "a sequence of {} is invisible");
const INTERFACE: Need =
    Need(FileKind::Animation, Code::MissingArt, "the game exits when it loads the side {}");
const FONT: Need =
    Need(FileKind::Font, Code::MissingArt, "the game exits when it loads the side {}");
const SOUND: Need = Need(FileKind::Sound, Code::MissingSound, "a sound of {} is silent");

/// One use of a file.
struct Use<'a> {
    need: Need,
    name: &'a str,
    /// The entry of a GAF that is wanted, and the key that names it.
    entry: Option<(&'a str, &'static str)>,
    user: &'a str,
    section: Section<'a>,
    /// The key of `section` that names the file. Without one, any key with that value does.
    key: &'static str,
}

pub(super) fn check(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let game = rules.game;
    if !has_own_files(game) {
        return;
    }
    cx.reporter.files_are_checked();
    let mut uses = Uses { rules, all: Vec::new(), empty: HashSet::default() };
    uses.collect();

    // The file of a download entry's button is named after the unit.
    let file_name = |it: &Use<'_>| {
        if it.need.2 == BUTTON.2 { format!("{}_gadget", it.name) } else { it.name.to_owned() }
    };
    let id =
        |it: &Use<'_>| (it.need.0, it.need.2 == BUTTON.2, it.name.as_ptr().addr(), it.name.len());
    let mut files = HashMap::default();
    for it in &uses.all {
        let (_, wants_entries) =
            files.entry(id(it)).or_insert_with(|| (it.need.0.find(game, &file_name(it)), false));
        *wants_entries |= it.entry.is_some();
    }
    let gafs: Vec<_> = files
        .iter()
        .filter_map(|(id, &(file, wants))| Some((id, file.filter(|_| wants)?)))
        .collect();
    let gafs: HashMap<_, _> =
        gafs.into_par_iter().map(|(id, file)| (id, GafDirectory::read(file))).collect();

    let mut report = MissingFiles { game, stems: HashMap::default(), sound_keys: None };
    for it in &uses.all {
        match (files[&id(it)].0, it.entry) {
            (None, _) => report.missing_file(cx, it, &file_name(it)),
            (Some(_), Some((entry, _))) if !gafs[&id(it)].has(&game.encode(entry)) => {
                report.missing_entry(cx, it, &file_name(it), &gafs[&id(it)]);
            }
            _ => {}
        }
    }
}

struct Uses<'a> {
    rules: Rules<'a>,
    all: Vec<Use<'a>>,
    /// The text keys that are written with no value. The game opens a file for those too.
    empty: HashSet<(crate::syntax::SectionId, &'static str)>,
}

impl<'a> Uses<'a> {
    fn collect(&mut self) {
        let rules = self.rules;
        self.empty.extend(rules.decisions.iter().filter_map(|it| match it.outcome {
            Outcome::EmptyText(field) => Some((it.node.section, field.key)),
            _ => None,
        }));
        self.of_units();
        self.of_weapons();
        self.of_features();
        for (side, section) in rules.with_sections::<Side>() {
            self.add(INTERFACE, side.name(), section, ("intgaf", side.intgaf));
            self.add(FONT, side.name(), section, ("font", side.font));
        }
        for (voice, section) in rules.with_sections::<SoundCategory>() {
            let variants = voice.list(voice.events).flat_map(|event| event.list(event.variants));
            variants.for_each(|it| _ = self.add(SOUND, voice.name(), section, ("", it.sound)));
        }
        for (sound, section) in
            rules.with_sections::<Sound>().filter(|(it, _)| !it.sound.is_empty())
        {
            self.add(SOUND, sound.text(sound.section), section, ("sound", sound.sound));
        }
    }

    /// Adds the file that a key names, if the key is there.
    fn add(
        &mut self,
        need: Need,
        user: &'a str,
        section: Section<'a>,
        (key, text): (&'static str, Text),
    ) -> Option<&mut Use<'a>> {
        let is_opened = !text.is_empty()
            || need.0 != FileKind::Sound && self.empty.contains(&(section.id(), key));
        let name = self.rules.pack.text(text);
        is_opened.then(|| self.all.push_mut(Use { need, name, entry: None, user, section, key }))
    }

    fn of_units(&mut self) {
        let Rules { pack, game, decisions } = self.rules;
        let mut has_button = vec![false; pack.units().len()];
        for (position, (unit, section)) in self.rules.with_sections::<Unit>().enumerate() {
            let (user, name) = (unit.unitname(), ("unitname", unit.unitname));
            self.add(MODEL, user, section, ("objectname", unit.objectname));
            self.add(SCRIPT, user, section, name);
            if !unit.flags.has(UnitFlag::NoRestrict) {
                self.add(PICTURE, user, section, name);
            }
            for pair in unit.list(unit.extra) {
                if let Some((key, patched::Meaning::Model)) =
                    patched::key(game.settings(), Table::Unit, pack.text(pair.key).as_bytes())
                {
                    self.add(PREVIEW, user, section, (key, pair.value));
                }
            }
            for (button, stored) in
                decisions.menus.buttons(position).iter().zip(unit.list(unit.menu))
            {
                let is_first = button.origin == ButtonOrigin::Download
                    && button
                        .unit
                        .is_some_and(|it| !std::mem::replace(&mut has_button[it as usize], true));
                let (built, entry) = (pack.text(stored.name), game.section(button.at.section));
                if let Some(it) = is_first
                    .then(|| self.add(BUTTON, built, entry, ("unitname", stored.name)))
                    .flatten()
                {
                    it.entry = Some((built, "unitname"));
                }
            }
        }
    }

    fn of_weapons(&mut self) {
        for (it, section) in self.rules.with_sections::<Weapon>() {
            let user = it.section();
            self.add(MODEL, user, section, ("model", it.model));
            for sound in [
                ("soundstart", it.soundstart),
                ("soundhit", it.soundhit),
                ("soundwater", it.soundwater),
            ] {
                self.add(SOUND, user, section, sound);
            }
            for (need, file, (key, entry)) in [
                (EXPLOSION, ("explosiongaf", it.explosiongaf), ("explosionart", it.explosionart)),
                (
                    SPLASH,
                    ("waterexplosiongaf", it.waterexplosiongaf),
                    ("waterexplosionart", it.waterexplosionart),
                ),
                (
                    LAVA,
                    ("lavaexplosiongaf", it.lavaexplosiongaf),
                    ("lavaexplosionart", it.lavaexplosionart),
                ),
            ] {
                if let Some(added) = self.add(need, user, section, file) {
                    added.entry = Some((it.text(entry), key));
                }
            }
        }
    }

    fn of_features(&mut self) {
        let is_sequence = |field: &&Field| field.key.starts_with("seqname");
        let sequences: Vec<_> = Feature::LAYOUT.fields.iter().filter(is_sequence).collect();
        let is_wreck = wrecks(self.rules.pack);
        for (it, section) in self.rules.with_sections::<Feature>() {
            let (user, file) = (it.section(), ("filename", it.filename));
            // An empty `object` is reported as that.
            if !it.object.is_empty() {
                let need = if is_wreck[it.id.0 as usize] { MODEL } else { MAP_MODEL };
                self.add(need, user, section, ("object", it.object));
            }
            if it.filename.is_empty() {
                continue;
            }
            self.add(SPRITE, user, section, file);
            for field in &sequences {
                let entry = it.text(it.row().read_at(field.offset));
                if let Some(added) =
                    (!entry.is_empty()).then(|| self.add(SEQUENCE, user, section, file)).flatten()
                {
                    added.entry = Some((entry, field.key));
                }
            }
        }
    }
}

/// Whether the game loads each feature whatever the map: as a unit's corpse, or as what one leaves.
fn wrecks(pack: &Pack<'_>) -> Vec<bool> {
    let mut is_loaded = vec![false; pack.features().len()];
    let mut next: Vec<_> = pack.units().filter_map(|unit| unit.corpse()).collect();
    while let Some(it) = next.pop() {
        if !std::mem::replace(&mut is_loaded[it.id.0 as usize], true) {
            let successors = [it.featuredead, it.featurereclamate, it.featureburnt];
            next.extend(successors.into_iter().filter_map(|successor| it.follow(successor)));
        }
    }
    is_loaded
}

struct MissingFiles<'a> {
    game: &'a Game,
    /// The names of each kind's files, for hints.
    stems: HashMap<FileKind, OnceCell<Suggester<'a>>>,
    /// The keys of the sound category that was last asked about, by value.
    sound_keys: Option<(crate::syntax::SectionId, HashMap<Vec<u8>, KeyValue<'a>>)>,
}

impl<'a> MissingFiles<'a> {
    /// Where `key` names something, unless a lost `;` has been reported for it.
    fn place(&mut self, it: &Use<'a>, key: &str) -> Option<Span> {
        let entry = if key.is_empty() {
            let section = it.section;
            self.sound_keys.take_if(|(id, _)| *id != section.id());
            let by_value =
                || (section.id(), section.entries().map(|it| (it.value().to_vec(), it)).collect());
            self.sound_keys.get_or_insert_with(by_value).1.get(&*self.game.encode(it.name)).copied()
        } else {
            // A unit's model is named after the unit, unless a key names another.
            it.section.get(key).or_else(|| it.section.get("unitname"))
        };
        match entry {
            Some(entry) if run_on::runs_on(entry) => None,
            _ => Some(entry.map_or(it.section.span(), KeyValue::value_span)),
        }
    }

    fn missing_file(&mut self, cx: &mut Checker<'_>, it: &Use<'a>, name: &str) {
        let (game, Need(kind, code, consequence)) = (self.game, it.need);
        // The feature as a whole is reported once, and not each of its sequences too.
        let Some(span) = self.place(it, it.key).filter(|_| consequence != SEQUENCE.2) else {
            return;
        };
        let wants_hint = cx.wants_hint(span);
        cx.report(Level::Warning, code, span, || {
            let (path, lead) = (kind.path(game, name), consequence.replace("{}", it.user));
            let fault = match (kind.copies(game, name), kind.folder(game).and_then(|it| it.error()))
            {
                (Some(file), _) => {
                    Fault::new(format!("{lead}: {path} is empty")).also(file.winner(), "")
                }
                (_, Some(error)) => {
                    Fault::new(format!("{lead}: there is no {path}")).note(error.to_string())
                }
                _ => Fault::new(format!("{lead}: there is no {path}")),
            };
            let stems = self.stems.entry(kind).or_default();
            let nearest = wants_hint
                .then(|| stems.get_or_init(|| file_stems(game, kind)).nearest(name))
                .flatten();
            let fault = fault.cause(path.to_ascii_lowercase());
            // The unit's own name decides these, so the file is what has the wrong name.
            match nearest {
                Some(near) if it.key == "unitname" => {
                    fault.help(format!("add the file; the nearest is {}", kind.path(game, near)))
                }
                _ => fault.help("add the file, or name one that is there").suggest(nearest),
            }
        });
    }

    fn missing_entry(
        &mut self,
        cx: &mut Checker<'_>,
        it: &Use<'a>,
        name: &str,
        gaf: &GafDirectory,
    ) {
        let (game, Need(kind, code, consequence)) = (self.game, it.need);
        let Some((entry, key)) = it.entry else { return };
        let Some(span) = self.place(it, key) else { return };
        let wants_hint = cx.wants_hint(span);
        cx.report(Level::note_if(key.ends_with("shad")), code, span, || {
            // For a missing file the game shows an error box. For a missing entry it does not.
            let (path, lead) = (
                kind.path(game, name),
                consequence.replace("exits", "crashes").replace("{}", it.user),
            );
            let fault = match &gaf.damage {
                Some(damage) => {
                    Fault::new(format!("{lead}: {path} is damaged, and has no entry `{entry}`"))
                        .note(damage)
                }
                None => Fault::new(format!("{lead}: {path} has no entry `{entry}`")),
            };
            let fault =
                kind.find(game, name).into_iter().fold(fault, |fault, file| fault.also(file, ""));
            let nearest = wants_hint.then(|| Suggester::new(gaf.names()).nearest(entry)).flatten();
            fault.suggest(nearest).cause(format!("{path} {entry}").to_ascii_lowercase())
        });
    }
}

/// The names, without their extension, of all files of a kind.
fn file_stems(game: &Game, kind: FileKind) -> Suggester<'_> {
    let files = kind.folder(game).into_iter().flat_map(|folder| folder.files());
    Suggester::new(files.filter_map(|file| {
        let (stem, extension) = str::from_utf8(file.winner().name()).ok()?.rsplit_once('.')?;
        extension.eq_ignore_ascii_case(kind.extension()).then_some(stem)
    }))
}
