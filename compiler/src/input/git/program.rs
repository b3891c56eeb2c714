//! Runs the `git` program.
//! Invariant: only commands that read are run, and none of them refreshes the index.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::Arc;

use super::Error;

/// `git`, to be run in `folder`.
pub(super) fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).arg("--no-optional-locks");
    command
}

/// The standard output of `command`, which must succeed.
pub(super) fn output(command: &mut Command) -> Result<Vec<u8>, Error> {
    checked(command.stdin(Stdio::null()).output()?)
}

fn checked(output: Output) -> Result<Vec<u8>, Error> {
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let first_line = said.lines().next().unwrap_or("it failed without a message");
    Err(Error::Git(first_line.trim_start_matches("fatal: ").to_owned()))
}

/// The items of what git prints with `-z`.
pub(super) fn items(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|item| !item.is_empty())
}

/// The words before the tab in an item of `ls-tree` or `ls-files`, and the path after it.
pub(super) fn words_and_path(item: &[u8]) -> Option<(Vec<&str>, &[u8])> {
    let tab = memchr::memchr(b'\t', item)?;
    Some((str::from_utf8(&item[..tab]).ok()?.split(' ').collect(), &item[tab + 1..]))
}

/// The length of each of the objects `ids`.
pub(super) fn lengths(folder: &Path, ids: &[&str]) -> Result<Vec<u64>, Error> {
    let output = cat_file(folder, "--batch-check", ids)?;
    let mut rest = &output[..];
    ids.iter().map(|id| take_header(&mut rest).ok_or_else(|| Error::object(id))).collect()
}

/// The contents of each of the objects `ids`.
pub(super) fn contents(folder: &Path, ids: &[&str]) -> Result<Vec<Arc<[u8]>>, Error> {
    let output = cat_file(folder, "--batch", ids)?;
    let mut rest = &output[..];
    let mut take = || {
        let len = usize::try_from(take_header(&mut rest)?).ok()?;
        let bytes = rest.split_off(..len)?;
        rest.split_off_first().map(|_line_end| bytes.into())
    };
    ids.iter().map(|id| take().ok_or_else(|| Error::object(id))).collect()
}

/// Takes the line `ID TYPE LENGTH` off `rest`, and gives the length.
fn take_header(rest: &mut &[u8]) -> Option<u64> {
    let line = rest.split_off(..=memchr::memchr(b'\n', rest)?)?;
    str::from_utf8(line).ok()?.split_whitespace().nth(2)?.parse().ok()
}

fn cat_file(folder: &Path, mode: &str, ids: &[&str]) -> Result<Vec<u8>, Error> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let mut command = git(folder);
    command.args(["cat-file", "--buffer", mode]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stdin = child.stdin.take();
    // Git answers while it is still being asked, so one thread would block on a full pipe.
    std::thread::scope(|scope| {
        // If git stops reading, its own message says why.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all((ids.join("\n") + "\n").as_bytes())));
        checked(child.wait_with_output()?)
    })
}
