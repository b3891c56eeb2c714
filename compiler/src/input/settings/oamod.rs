//! `oamod.yaml`: the layout and limits that a mod states for Open Annihilation.
//! Invariant: only keys that bear on rules are read and checked; the rest are that engine's affair.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::config::{Count, MAX_BUILD_LIST, MAX_SIDES, MAX_UNITS, MAX_WEAPONS, replace};
use super::layout::{FolderNames, Name, Patterns};
use super::{Profile, Settings};

#[derive(Clone, Debug)]
pub(crate) struct Oamod {
    folders: FolderNames,
    ai_folder: Option<Name>,
    mobile_yard_maps: Option<bool>,
    unit_extension: Option<Name>,
    archives: Patterns,
    installation: Vec<Name>,
    network_version: Option<(i32, i32)>,
    weapons: Option<Count<MAX_WEAPONS>>,
    unit_ids: Option<Count<{ MAX_UNITS + 1 }>>,
    sides: Option<Count<MAX_SIDES>>,
    build_list: Option<Count<MAX_BUILD_LIST>>,
    /// Whether a list grows to take every download entry.
    is_dynamic: bool,
}

impl Oamod {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        // In its standard `no`, `on` and `1_000` are text.
        let options =
            serde_saphyr::options! { strict_booleans: true, allow_numeric_underscores: false };
        let tree = serde_saphyr::from_str_with_options(text, options);
        let file = Yaml(tree.map_err(|error| error.to_string())?);
        if file.find("oamod") != Some(&json!(1)) {
            return Err("it must state `oamod: 1`, the only version that tadb reads".to_owned());
        }
        let directory = |key: &str| file.get(&format!("layout.directories.{key}"));
        let folders = FolderNames {
            weapons: directory("weapons")?,
            units: directory("units")?,
            gamedata: directory("gamedata")?,
            download: directory("download")?,
            features: None,
            guis: directory("guis")?,
            unitpics: directory("unitpics")?,
        };
        let is_dynamic = ["", ".copy", ".overflow"].into_iter().any(|key| {
            file.find(&format!("limits.build-list-entries{key}")) == Some(&json!("dynamic"))
        });
        Ok(Self {
            folders,
            ai_folder: directory("ai")?,
            mobile_yard_maps: file.0["hacks"]
                .get("units.mobile-unit-yardmap")
                .map(|it| !matches!(it, Value::Null | Value::Bool(false))),
            unit_extension: file.get("layout.file-extensions.unit-definition")?,
            archives: Patterns {
                revision: file.get("layout.revision-archive")?,
                ccx: file.get("layout.archive-patterns.ccx")?,
                ufo: file.get("layout.archive-patterns.ufo")?,
                hpi: file.get("layout.archive-patterns.hpi")?,
            },
            installation: file.get("layout.installation-archives")?.unwrap_or_default(),
            network_version: file.get("identity.network-version")?,
            weapons: file.limit("weapon-types", "types", [256, 4096])?,
            unit_ids: file.limit("unit-types", "bitset-bits", [512, 16_384])?,
            sides: file.limit("sides", "count", [5, 10])?,
            is_dynamic,
            build_list: if is_dynamic {
                Some(i64::from(MAX_BUILD_LIST).try_into()?)
            } else {
                file.limit("build-list-entries", "copy", [30, 36])?
            },
        })
    }

    pub(super) fn apply(&self, settings: &mut Settings) {
        let Settings { folders, archives, limits, unit_extension, .. } = settings;
        self.folders.apply(folders);
        replace(unit_extension, self.unit_extension.as_ref().map(|name| &name.0));
        self.archives.apply(archives);
        archives.installation = self.installation.iter().map(|name| name.0.clone()).collect();
        replace(&mut limits.weapons, self.weapons);
        // Id 0 is no unit.
        replace(&mut limits.units, self.unit_ids.map(|ids| (u32::from(ids) - 1).max(1)));
        replace(&mut limits.sides, self.sides);
        replace(&mut limits.build_list, self.build_list);
        limits.downloads =
            if self.is_dynamic { limits.build_list + 1 } else { Profile::STOCK.limits.downloads };
        replace(&mut settings.mobile_yard_maps, self.mobile_yard_maps);
        settings.ai_folder = self.ai_folder.as_ref().map(|name| name.0.clone());
        replace(&mut settings.max_unit_version, self.network_version);
    }
}

/// The file as a tree, with keys found by dotted paths.
struct Yaml(Value);

impl Yaml {
    fn find(&self, path: &str) -> Option<&Value> {
        path.split('.').try_fold(&self.0, |value, key| value.get(key)).filter(|it| !it.is_null())
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Option<T>, String> {
        self.find(path).map(|value| convert(value, path)).transpose()
    }

    /// A limit is `false` for its `baseline`, `true` for its `raised` value, a number, or a mapping
    /// with the number under `parameter` or with a `preset`.
    fn limit<T: DeserializeOwned>(
        &self,
        name: &str,
        parameter: &str,
        [baseline, raised]: [u32; 2],
    ) -> Result<Option<T>, String> {
        let path = format!("limits.{name}");
        let Some(limit) = self.find(&path) else { return Ok(None) };
        let unstated = match limit.get("preset") {
            None => raised,
            Some(preset) if preset == "baseline" => baseline,
            Some(other) => {
                return Err(format!("`{path}`: the only preset is `baseline`, not {other}"));
            }
        };
        let number = match limit.get(parameter).unwrap_or(limit) {
            Value::Bool(false) => &json!(baseline),
            Value::Bool(true) | Value::Object(_) => &json!(unstated),
            number => number,
        };
        convert(number, &path).map(Some)
    }
}

fn convert<T: DeserializeOwned>(value: &Value, path: &str) -> Result<T, String> {
    T::deserialize(value).map_err(|error| format!("`{path}`: {error}"))
}
