//! A second implementation of the hashes, which follows `docs/hashes.md` and nothing else.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Deserialize;
use tadb::{Files, Levels, Request};
use tadb_runtime::{Pack, Table};
use tadb_tests::{Fixture, mod_v1, mod_v2};

const PAGE: &str = include_str!("../../../docs/hashes.md");
const PAIRS: [&str; 5] = ["extra", "written", "keys", "languages", "localised"];

/// JSON whose objects keep their order.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
enum Node {
    Null(()),
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Object(Object),
}

type Object = IndexMap<String, Node>;

/// One row of the page's last table.
struct Rules {
    table: Table,
    floats: &'static str,
    presentation: &'static str,
    unread: &'static str,
}

/// The play bytes and the rest.
#[derive(Default)]
struct Bytes {
    play: Vec<u8>,
    rest: Vec<u8>,
}

impl Bytes {
    fn put(&mut self, plays: bool, pieces: &[&[u8]]) {
        if plays { &mut self.play } else { &mut self.rest }.extend(pieces.concat());
    }
}

fn names(cell: &str, key: &str) -> bool {
    cell.contains(&format!("`{key}`"))
}

fn tag(key: &str) -> [u8; 2] {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
    let [a, b, c, d] = key.bytes().fold(2_166_136_261, step).to_le_bytes();
    [a ^ c, b ^ d]
}

fn text(text: &str) -> Vec<u8> {
    match text.len() {
        ..255 => [&[text.len() as u8], text.as_bytes()].concat(),
        long => [&[255][..], &(long as u32).to_le_bytes(), text.as_bytes()].concat(),
    }
}

fn hash<const N: usize>(first: u8, rest: &[u8]) -> [u8; N] {
    let hash = blake3::hash(&[&[first], rest].concat());
    std::array::from_fn(|n| if rest.is_empty() { 0 } else { hash.as_bytes()[n] })
}

fn object<const N: usize>(fields: [(&str, Node); N]) -> Object {
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

impl Node {
    fn is_empty(&self, key: &str) -> bool {
        match self {
            Self::Null(()) | Self::Flag(false) | Self::Number(0.0) => true,
            Self::Text(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Object(map) if PAIRS.contains(&key) || key == "damage" => map.is_empty(),
            Self::Object(inner) => inner.iter().all(|(key, value)| value.is_empty(key)),
            _ => false,
        }
    }

    fn text(&self) -> &str {
        let Self::Text(text) = self else { panic!("not text") };
        text
    }

    fn items(&self) -> &[Node] {
        let Self::List(items) = self else { panic!("not a list") };
        items
    }

    fn fields(&self) -> Object {
        let Self::Object(fields) = self else { panic!("not an object") };
        fields.clone()
    }
}

impl Rules {
    /// The content hash and the gameplay hash.
    fn record(&self, mut record: Object) -> [[u8; 16]; 2] {
        if ["units", "features", "sound_categories"].contains(&self.table.name()) {
            record.shift_remove("id");
        }
        let never_opened = matches!(record.get("file"),
            Some(Node::Text(file)) if ["buildinfo", "unitview", "weapons"].contains(&&**file));
        let sequences = ["seqnameburn", "seqnamedie", "seqnamereclamate"];
        let has_sequence =
            sequences.iter().any(|&key| record.get(key).is_some_and(|it| !it.is_empty(key)));
        let plays = |key: &str| {
            let is_presentation =
                names(self.presentation, key) && !(key == "filename" && has_sequence);
            !never_opened && self.presentation != "all" && !is_presentation
        };
        let mut bytes = Bytes::default();
        self.fields(&mut bytes, "", record, &plays);
        let gameplay = hash(0, &bytes.play);
        let key = [gameplay, [0; 16]].concat().try_into().unwrap();
        [*blake3::keyed_hash(&key, &bytes.rest).as_bytes().first_chunk().unwrap(), gameplay]
    }

    fn fields(
        &self,
        out: &mut Bytes,
        owner: &str,
        mut fields: Object,
        plays: &dyn Fn(&str) -> bool,
    ) {
        for (key, name) in fields.shift_remove("unresolved").iter().flat_map(Node::fields) {
            fields.insert(key, Node::Object(object([("id", Node::Null(())), ("name", name)])));
        }
        let is_reference = |key: &str, it: &Object| {
            !PAIRS.contains(&key) && key != "damage" && it.contains_key("id")
        };
        let mut fields: Vec<_> = fields.into_iter().filter(|(key, it)| !it.is_empty(key)).collect();
        fields.sort_by_key(|(key, value)| match value {
            Node::Flag(_) | Node::Number(_) => (0, key.clone()),
            Node::Text(_) => (1, key.clone()),
            Node::Object(it) if is_reference(key, it) => (1, key.clone()),
            _ => (2, key.clone()),
        });
        for (key, value) in fields {
            let (key, tag, plays) = (&*key, &tag(&key)[..], plays(&key));
            let mut string = |string: &str, after: &[u8]| {
                let folds = plays && key != "yardmap" && owner != "category";
                let seen = if folds { string.to_ascii_lowercase() } else { string.to_owned() };
                out.put(plays, &[tag, &text(&seen), after]);
                if seen != string {
                    out.put(false, &[tag, &text(string)]);
                }
            };
            match value {
                Node::Null(()) | Node::Flag(_) => out.put(plays, &[tag]),
                Node::Number(n) if names(self.floats, key) => {
                    out.put(plays, &[tag, &(n as f32).to_le_bytes()])
                }
                Node::Number(n) => out.put(plays, &[tag, &(n as i64 as u32).to_le_bytes()]),
                Node::Text(it) => string(&it, &[]),
                Node::Object(it) if is_reference(key, &it) => {
                    string(it["name"].text(), &[matches!(it["id"], Node::Number(_)).into()]);
                }
                Node::Object(map) if PAIRS.contains(&key) => self.pairs(out, key, &map, plays),
                Node::List(points) if key == "points" => {
                    out.put(plays, &[tag, &(points.len() as u32).to_le_bytes()]);
                    for n in points.iter().flat_map(Node::items) {
                        let Node::Number(n) = *n else { panic!("not a number") };
                        out.put(plays, &[&(n as i16).to_le_bytes()]);
                    }
                }
                value => {
                    objects(key, value).into_iter().for_each(|it| self.inner(out, key, it, plays))
                }
            }
        }
    }

    fn inner(&self, out: &mut Bytes, key: &str, mut fields: Object, plays: bool) {
        let mark = |out: &mut Bytes, mark: &[u8]| {
            out.rest.extend(mark);
            out.play.extend(mark.iter().filter(|_| plays));
        };
        fields.retain(|own, _| own != "id");
        mark(out, &tag(key));
        self.fields(out, key, fields, &|own| {
            plays && !["x", "y", "width", "height"].contains(&own)
        });
        mark(out, &[0, 0]);
    }

    fn pairs(&self, out: &mut Bytes, list: &str, map: &Object, plays: bool) {
        for (key, value) in map {
            let is_held = self.table.layout().field(key).is_some_and(|it| it.reader.is_some());
            let mut put =
                |plays, value: &str| out.put(plays, &[&tag(list), &text(key), &text(value)]);
            match list {
                "extra" => put(plays && !is_held && !names(self.unread, key), value.text()),
                "written" => {
                    put(false, value.text());
                    if plays && is_held && !names(self.presentation, key) {
                        put(true, &value.text().to_ascii_lowercase());
                    }
                }
                _ => put(plays, value.text()),
            }
        }
    }
}

/// The items of a list, or an object itself.
fn objects(key: &str, value: Node) -> Vec<Object> {
    let entries = |name, other| {
        let entry = |(key, value)| object([(name, Node::Text(key)), (other, value)]);
        value.fields().into_iter().map(entry).collect()
    };
    match (key, &value) {
        ("damage", _) => entries("name", "amount"),
        ("events", _) => entries("event", "variants"),
        ("category", _) => value.items().iter().map(|it| object([("name", it.clone())])).collect(),
        (_, Node::List(items)) => items.iter().map(Node::fields).collect(),
        _ => vec![value.fields()],
    }
}

/// Asserts that the page leads from `dump` to every hash in `pack`.
#[track_caller]
pub(super) fn assert_recomputes(dump: &str, pack: &Pack<'_>) {
    let dump: Object = serde_json::from_str(dump).unwrap();
    let rows = PAGE.lines().skip_while(|line| !line.starts_with("| Table | Float")).skip(2);
    let mut roots = [(); 2].map(|()| vec![2, 0, 0, 0]);
    for (row, &table) in rows.zip(Table::ALL) {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let [_, name, floats, presentation, unread, _] = cells[..] else { panic!("{row}") };
        let rules = Rules { table, floats, presentation, unread };
        let name = name.trim_matches('`');

        let records: Vec<_> =
            dump[name].items().iter().map(|it| rules.record(it.fields())).collect();
        for (n, (own, stored)) in records.iter().zip(pack.record_hashes(table)).enumerate() {
            assert_eq!(own[1], stored.gameplay.0[..16], "gameplay of {name}.{n}");
            assert_eq!(own[0], stored.content.0[..16], "content of {name}.{n}");
        }
        for (which, root) in roots.iter_mut().enumerate() {
            let node = records.iter().map(|it| it[which]).filter(|it| *it != [0; 16]);
            let own: [u8; 32] = hash(1, &node.flatten().collect::<Vec<_>>());
            if own != [0; 32] {
                root.extend(text(name).into_iter().chain(own));
            }
        }
    }
    let stored = pack.hashes();
    assert_eq!(roots.map(|root| hash(2, &root)), [stored.content.0, stored.gameplay.0]);
}

fn build(game: &Fixture) -> Pack<'static> {
    game.tadb(["build"]).success();
    Pack::from_bytes(game.read("rules.tadb")).unwrap()
}

#[test]
fn the_page_is_enough_to_recompute_every_hash() {
    let with_written = Fixture::copy_of(super::golden());
    with_written.file("tadb.toml", "keep_written = true");
    with_written.file("features/long.tdf", "[T]{filename=A;seqnameburn=B;x=<1..200:Ab>;}");
    for game in [mod_v1(), mod_v2(), super::golden()]
        .map(Fixture::copy_of)
        .into_iter()
        .chain([with_written])
    {
        assert_recomputes(&game.tadb(["dump"]).success().stdout, &build(&game));
    }
}

#[test]
fn a_feature_plays_by_its_timed_sequences_and_by_having_an_object() {
    let gameplay = |keys: &str| {
        build(Fixture::new().file("features/f.tdf", format!("[TREE]{{flamable=1;{keys}}}")))
            .hashes()
            .gameplay
    };
    let plain = gameplay("filename=a;seqname=s;");
    assert_eq!(plain, gameplay("filename=b;seqname=t;seqnameburnshad=x;"));
    assert_ne!(plain, gameplay("object=a;"));
    assert_eq!(gameplay("object=a;"), gameplay("object=b;seqnameburn=unread;"));
    for key in ["seqnameburn", "seqnamedie", "seqnamereclamate"] {
        let timed = gameplay(&format!("filename=a;{key}=x;"));
        assert_ne!(timed, gameplay("filename=a;"));
        assert_ne!(timed, gameplay(&format!("filename=b;{key}=x;")));
    }
}

/// Games of a few sections, out of so few words that many are equal or nearly so.
#[test]
fn equal_content_hashes_mean_equal_bytes() {
    const FILES: [(&str, &[&str]); 6] = [
        ("gamedata/sound.tdf", &["[]{}", "[A]{}", "[a]{}", "[A]{ok=x;}", "[A]{ok=;}", "[]{ok=x;}"]),
        ("gamedata/x.tdf", &["[]{}", "[]{[]{}}", "[A]{}", "a=;", "[]{a=;}", "[A]{[]{}}"]),
        ("gamedata/allsound.tdf", &["[]{sound=;}", "[A]{sound=;}", "[A]{sound=x;}", "[]{}"]),
        ("gamedata/category.tdf", &["[]{}", "[A]{}", "[]{description=;}", "[]{a=;}"]),
        (
            "features/f.tdf",
            &["[]{}", "[]{object=;autoreclaimable=0;}", "[A]{featuredead=a;}", "[a]{}"],
        ),
        (
            "weapons/w.tdf",
            &["[]{id=0;range=0;}", "[A]{id=0;}", "[A]{id=1;[DAMAGE]{a=0;}}", "[A]{id=1;}"],
        ),
    ];
    let (mut rng, mut packs, mut repeats) = (fastrand::Rng::with_seed(14), HashMap::new(), 0);
    for _ in 0..600 {
        let mut files = Files::new();
        files.add("gamedata/version.tdf", &b"[Version]{}"[..]);
        let (path, sections) = FILES[rng.usize(..FILES.len())];
        let text: String =
            (0..rng.usize(1..4)).map(|_| sections[rng.usize(..sections.len())]).collect();
        files.add(path, text.as_bytes());
        let mut request = Request::new("game");
        request.files = Some(files);
        let pack = tadb::compile(&request, &Levels::default()).unwrap().pack.unwrap();
        if let Some(earlier) = packs.insert(pack.hashes().content, pack.as_bytes().to_vec()) {
            assert!(earlier == pack.as_bytes(), "{path}: {text}");
            repeats += 1;
        }
    }
    assert!(repeats > 100 && packs.len() > 100, "{repeats} repeats of {} packs", packs.len());
}
