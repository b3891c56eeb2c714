//! A second implementation of the hashes, which follows `docs/hashes.md` and nothing else.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};
use tadb_tests::{mod_v1, mod_v2, tadb};

const PAGE: &str = include_str!("../../../docs/hashes.md");
const MAPS: [&str; 6] = ["damage", "events", "extra", "keys", "languages", "localised"];
const ZERO: [u8; 32] = [0; 32];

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

/// One row of the page's last table, as one of the two hashes sees it.
#[derive(Clone, Copy)]
struct Rules {
    table: &'static str,
    floats: &'static str,
    presentation: &'static str,
    unread: &'static str,
    is_gameplay: bool,
}

fn names(cell: &str, key: &str) -> bool {
    cell.contains(&format!("`{key}`"))
}

fn key(name: &str) -> Vec<u8> {
    [&[name.len() as u8], name.as_bytes()].concat()
}

fn counted(count: usize, bytes: impl IntoIterator<Item = u8>) -> Vec<u8> {
    (count as u32).to_le_bytes().into_iter().chain(bytes).collect()
}

impl Rules {
    fn record(self, mut record: Object) -> [u8; 32] {
        if ["units", "features", "sound_categories"].contains(&self.table) {
            record.shift_remove("id");
        }
        if self.is_gameplay {
            let never_opened = matches!(record.get("file"),
                Some(Node::Text(file)) if ["buildinfo", "unitview", "weapons"].contains(&&**file));
            if never_opened || self.presentation == "all" {
                return ZERO;
            }
            if let Some(Node::Object(unresolved)) = record.get_mut("unresolved") {
                unresolved.retain(|key, _| !names(self.presentation, key));
            }
            record.retain(|key, _| !names(self.presentation, key));
            if let Some(Node::Object(extra)) = record.get_mut("extra") {
                extra.retain(|key, _| !self.is_unread(key));
            }
        }
        let mut bytes = [vec![0], self.fields(record)].concat();
        if bytes.len() == 1 {
            return ZERO;
        }
        bytes.resize(bytes.len().next_multiple_of(128), 0);
        blake3::hash(&bytes).into()
    }

    fn is_unread(self, key: &str) -> bool {
        match self.unread.split_once(", and the presentation fields but") {
            Some((own, but)) => {
                names(own, key) || names(self.presentation, key) && !names(but, key)
            }
            None => names(self.unread, key),
        }
    }

    fn fields(self, mut object: Object) -> Vec<u8> {
        let mut fields = std::collections::BTreeMap::new();
        if let Some(Node::Object(unresolved)) = object.shift_remove("unresolved") {
            for (name, written) in unresolved {
                fields.insert(name, [self.value("", written), vec![0]].concat());
            }
        }
        for (name, value) in object {
            let is_empty = match &value {
                Node::Null(()) | Node::Flag(false) | Node::Number(0.0) => true,
                Node::Text(text) => text.is_empty(),
                Node::List(items) => items.is_empty(),
                Node::Object(inner) if MAPS.contains(&&*name) => inner.is_empty(),
                Node::Object(inner) => self.fields(inner.clone()).is_empty(),
                _ => false,
            };
            if !is_empty {
                fields.insert(name.clone(), self.value(&name, value));
            }
        }
        fields.into_iter().flat_map(|(name, value)| [key(&name), value].concat()).collect()
    }

    fn value(self, name: &str, value: Node) -> Vec<u8> {
        let exact = Self { is_gameplay: false, ..self };
        match value {
            Node::Null(()) | Node::Flag(_) => Vec::new(),
            Node::Number(n) if name == "points" => (n as i16).to_le_bytes().into(),
            Node::Number(n) if names(self.floats, name) => (n as f32).to_le_bytes().into(),
            Node::Number(n) => (n as i64 as u32).to_le_bytes().into(),
            Node::Text(text) if self.is_gameplay && name != "yardmap" => {
                exact.value(name, Node::Text(text.to_ascii_lowercase()))
            }
            Node::Text(text) => counted(text.len(), text.bytes()),
            Node::List(items) => counted(
                items.len(),
                items.into_iter().flat_map(|item| match item {
                    Node::List(point) => {
                        point.into_iter().flat_map(|n| self.value(name, n)).collect()
                    }
                    Node::Object(mut object) => {
                        object.retain(|key, _| name != "builds" || key != "id");
                        [self.fields(object), vec![0]].concat()
                    }
                    item => self.value("", item),
                }),
            ),
            Node::Object(map) if MAPS.contains(&name) => {
                let entry =
                    |(key, value)| [self.value("", Node::Text(key)), exact.value("", value)];
                counted(map.len(), map.into_iter().flat_map(entry).flatten())
            }
            Node::Object(reference) if reference.contains_key("id") => {
                [self.value("", reference["name"].clone()), vec![1]].concat()
            }
            Node::Object(object) => [self.fields(object), vec![0]].concat(),
        }
    }
}

/// Asserts that the page leads from `dump` to every hash in `manifest`.
#[track_caller]
pub(super) fn assert_recomputes(dump: &str, manifest: &Value) {
    let dump: Object = serde_json::from_str(dump).unwrap();
    let hex = |hash: [u8; 32]| json!(blake3::Hash::from(hash).to_string());
    let rows = PAGE.lines().skip_while(|line| !line.starts_with("| Table | Float")).skip(2);
    for which in ["content", "gameplay"] {
        let mut root = vec![2, 1, 0, 0, 0];
        for row in rows.clone().take_while(|line| line.starts_with('|')) {
            let cells: Vec<_> = row.split('|').map(str::trim).collect();
            let [_, table, floats, presentation, unread, _] = cells[..] else { panic!("{row}") };
            let (table, is_gameplay) = (table.trim_matches('`'), which == "gameplay");
            let rules = Rules { table, floats, presentation, unread, is_gameplay };

            let Node::List(records) = dump[table].clone() else { panic!("{table}") };
            let mut node = vec![1];
            for (n, record) in records.into_iter().enumerate() {
                let Node::Object(record) = record else { panic!("{table}") };
                let hash = rules.record(record);
                assert_eq!(
                    hex(hash),
                    manifest["tables"][table][n][which],
                    "{which} of {table}.{n}"
                );
                node.extend(hash.iter().filter(|_| hash != ZERO));
            }
            if node.len() > 1 {
                root.extend(key(table).iter().chain(blake3::hash(&node).as_bytes()));
            }
        }
        assert_eq!(hex(blake3::hash(&root).into()), manifest["hash"][which], "{which} root");
    }
}

#[test]
fn the_page_is_enough_to_recompute_every_hash() {
    for source in [mod_v1(), mod_v2(), super::golden()] {
        let manifest = tadb(["hash", &source, "--manifest"]).success().json();
        assert_recomputes(&tadb(["dump", &source]).success().stdout, &manifest);
    }
}
