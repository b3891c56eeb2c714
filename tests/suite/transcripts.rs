//! The `console` blocks of the README and the manual show what `tadb` really prints.
//!
//! A page's commands run in order, in a folder that holds a copy of `examples/`. A line of `...`
//! stands for any lines. With `UPDATE=1`, output without one is rewritten.

use std::fs;

use tadb_tests::{Fixture, assert_current, read_tree, repository};

#[test]
fn every_transcript_is_true() {
    let docs = read_tree(repository().join("docs")).into_keys().map(|name| format!("docs/{name}"));
    let mut commands = 0;
    for path in docs.chain(["README.md".into()]).filter(|path| path.ends_with(".md")) {
        let page = fs::read_to_string(repository().join(&path)).unwrap();
        if page.contains("```console\n") {
            assert_current(&path, replayed(&path, &page, &mut commands));
        }
    }
    assert!(commands > 0);
}

/// The page, with what each command prints now.
fn replayed(path: &str, page: &str, commands: &mut usize) -> String {
    let folder = Fixture::new();
    for version in ["examples/mod-v1", "examples/mod-v2"] {
        for (file, bytes) in read_tree(repository().join(version)) {
            folder.file(&format!("{version}/{file}"), bytes);
        }
    }
    let (mut lines, mut out, mut in_block) = (page.lines().peekable(), String::new(), false);
    while let Some(line) = lines.next() {
        out += &format!("{line}\n");
        if line.starts_with("```") {
            in_block = line == "```console";
        }
        let Some(command) = line.strip_prefix("$ tadb ").filter(|_| in_block) else { continue };
        let is_output = |line: &&str| !line.starts_with("$ ") && !line.starts_with("```");
        let shown: Vec<_> = std::iter::from_fn(|| lines.next_if(is_output)).collect();
        let output = run(&folder, command);
        let printed: Vec<_> = output.lines().collect();
        if shown.contains(&"...") {
            assert!(fits(&shown, &printed), "{path}: `tadb {command}` prints\n{output}");
        }
        let kept = if shown.contains(&"...") { shown } else { printed };
        out.extend(kept.iter().map(|line| format!("{line}\n")));
        *commands += 1;
    }
    out
}

fn run(folder: &Fixture, command: &str) -> String {
    let (arguments, file) = command.split_once(" > ").unwrap_or((command, ""));
    let words = arguments.split('"').enumerate().flat_map(|(n, part)| match n % 2 {
        1 => vec![part],
        _ => part.split_whitespace().collect(),
    });
    let mut run = folder.tadb(words);
    assert!(run.code < 2, "{run}");
    if !file.is_empty() {
        folder.file(file, std::mem::take(&mut run.stdout).into_bytes());
    }
    let output = run.stderr + &run.stdout;
    if cfg!(windows) { output.replace('\\', "/") } else { output }
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        Some((&"...", rest)) => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        Some((line, rest)) => printed.first() == Some(line) && fits(rest, &printed[1..]),
        None => printed.is_empty(),
    }
}
