//! Picks parts out of JSON and compares them with what a test expects.
//! Invariant: a step that finds nothing is never mistaken for `null`.

use serde_json::Value;

/// Follows a dotted path. A step is a key, an index, `key=value` (the first such element),
/// `*` (every element) or `#` (the length).
///
/// ```
/// # use {serde_json::json, tadb_tests::select};
/// let dump = json!({ "units": [{ "name": "A", "id": 1 }, { "name": "B", "id": 2 }] });
/// assert_eq!(select(&dump, "units.*.id"), Some(json!([1, 2])));
/// assert_eq!(select(&dump, "units.name=B.id"), Some(json!(2)));
/// assert_eq!(select(&dump, "units.#"), Some(json!(2)));
/// assert_eq!(select(&dump, "units.2"), None);
/// ```
pub fn select(value: &Value, path: &str) -> Option<Value> {
    if path.is_empty() {
        return Some(value.clone());
    }
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    match (value, step) {
        (Value::Array(items), "#") => Some(items.len().into()),
        (Value::Object(fields), "#") => Some(fields.len().into()),
        (Value::Array(items), "*") => items.iter().map(|item| select(item, rest)).collect(),
        (Value::Array(items), _) => {
            let item = match step.split_once('=') {
                Some((key, wanted)) => items.iter().find(|item| match item.get(key) {
                    Some(Value::String(text)) => text == wanted,
                    other => other.cloned() == wanted.parse().ok() && other.is_some(),
                }),
                None => items.get(step.parse::<usize>().ok()?),
            };
            select(item?, rest)
        }
        _ => select(value.get(step)?, rest),
    }
}

/// Each place where `got` lacks or contradicts `want`, named from `path`.
///
/// An object may have further fields, unless it is a `damage` or `events` table, whose keys are data.
/// Floats compare as the `f32` that a pack stores.
///
/// ```
/// # use {serde_json::json, tadb_tests::mismatches};
/// let got = json!({ "id": 1, "cost": 12, "damage": { "default": 4, "bot": 9 } });
/// assert!(mismatches("w", &json!({ "cost": 12.0 }), &got).is_empty());
/// assert_eq!(mismatches("w", &json!({ "id": 2 }), &got), ["w.id: expected 2, got 1"]);
/// assert_eq!(mismatches("w", &json!({ "damage": { "default": 4 } }), &got).len(), 1);
/// ```
pub fn mismatches(path: &str, want: &Value, got: &Value) -> Vec<String> {
    let exact = path.ends_with(".damage") || path.ends_with(".events");
    let single = |number: &Value| number.as_f64().map(|double| double as f32);
    match (want, got) {
        (Value::Object(want), Value::Object(got)) if !exact || want.len() == got.len() => want
            .iter()
            .flat_map(|(key, want)| match got.get(key) {
                Some(got) => mismatches(&format!("{path}.{key}"), want, got),
                None => vec![format!("{path}.{key}: missing")],
            })
            .collect(),
        (Value::Array(want), Value::Array(got)) if want.len() == got.len() => (0..want.len())
            .flat_map(|n| mismatches(&format!("{path}.{n}"), &want[n], &got[n]))
            .collect(),
        _ if want == got || (want.is_f64() && single(want) == single(got)) => Vec::new(),
        _ => vec![format!("{path}: expected {want}, got {got}")],
    }
}
