//! The compiler's folders are layers: each uses only those before it.

use tadb_tests::{read_tree, repository};

const LAYERS: [&str; 10] =
    ["base", "syntax", "input", "rules", "pack", "check", "compile", "inspect", "ship", "cli"];

/// Each file of product code, as its layer's place, its path and its text.
fn files() -> Vec<(usize, String, String)> {
    let tree = read_tree(repository().join("compiler/src")).into_iter();
    let code =
        tree.filter(|(path, _)| path.ends_with(".rs") && !["lib.rs", "main.rs"].contains(&&**path));
    let files = code.filter(|(path, _)| !path.contains("/tests")).map(|(path, bytes)| {
        let layer = LAYERS.iter().position(|&layer| path.split(['/', '.']).next() == Some(layer));
        let text = String::from_utf8(bytes).unwrap();
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        (layer.unwrap_or_else(|| panic!("{path} is in no layer")), path, product)
    });
    files.collect()
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let (mut faults, mut uses) = (Vec::new(), 0);
    for (layer, path, text) in files() {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for used in code.flat_map(|line| line.split("crate::").skip(1)) {
            let name = used.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            uses += 1;
            if !LAYERS[..=layer].contains(&name) {
                faults.push(format!("{path} uses crate::{used}"));
            }
        }
        // `super` could reach the top of the crate, and from there any layer.
        let depth = path.trim_end_matches("/mod.rs").split('/').count();
        if LAYERS
            .iter()
            .any(|other| text.contains(&format!(" {}{other}::", "super::".repeat(depth))))
        {
            faults.push(format!("{path} reaches another layer through `super`"));
        }
    }
    assert!(uses > 100 && faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_layers_between_reading_and_writing_open_no_file() {
    let opens = |text: &str| ["std::fs", "fs::", "File::open"].iter().any(|it| text.contains(it));
    let between = ["syntax", "rules", "check", "compile"];
    let faults = files()
        .into_iter()
        .filter(|(layer, _, text)| between.contains(&LAYERS[*layer]) && opens(text));
    assert_eq!(Vec::from_iter(faults.map(|(_, path, _)| path)), [""; 0]);
}
