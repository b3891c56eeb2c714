//! Runs the `tadb` program and holds what it said.
//! Invariant: a failed expectation shows the command line and both streams.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fmt};

use serde_json::Value;

use crate::{Fixture, repository};

/// The program under test: the one that the `TADB` environment variable names (a relative path
/// starts at the repository's root), or else this workspace's, built on first use.
pub fn tadb_path() -> &'static Path {
    static PATH: LazyLock<Result<PathBuf, String>> = LazyLock::new(|| match env::var_os("TADB") {
        Some(path) => Ok(repository().join(path)),
        None => build().map_err(|error| error.to_string()),
    });
    PATH.as_ref().unwrap_or_else(|error| panic!("cannot build tadb: {error}"))
}

fn build() -> escargot::error::CargoResult<PathBuf> {
    // Selecting the whole workspace resolves features as `cargo test` does, so
    // the dependencies that it has just compiled are not compiled again.
    let built = escargot::CargoBuild::new()
        .manifest_path(repository().join("Cargo.toml"))
        .arg("--workspace")
        .bin("tadb")
        .run()?;
    Ok(built.path().to_owned())
}

/// A command for `tadb`, for a test that needs its own pipes or environment. See [`Run::of`].
pub fn command() -> Command {
    let mut command = Command::new(tadb_path());
    // CI services force colour, which would put escape codes in the text that tests compare.
    command.env_remove("CLICOLOR_FORCE");
    command
}

/// Runs `tadb` in an empty folder of its own.
pub fn tadb(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    Fixture::new().tadb(args)
}

/// A finished process.
#[derive(Clone, Debug)]
pub struct Run {
    /// The exit code.
    pub code: i32,
    /// Everything written to standard output.
    pub stdout: String,
    /// Everything written to standard error.
    pub stderr: String,
    command_line: String,
}

impl Run {
    /// Runs `command` to its end. It must exit by itself and write only UTF-8.
    pub fn of(command: &mut Command) -> Self {
        let command_line = format!("{command:?}");
        let output = command.output().unwrap_or_else(|error| panic!("{command_line}: {error}"));
        let text = |bytes| {
            String::from_utf8(bytes).unwrap_or_else(|error| panic!("{command_line}: {error}"))
        };
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        let Some(code) = output.status.code() else {
            panic!("{command_line}: {}\n{stderr}", output.status);
        };
        Self { code, stdout, stderr, command_line }
    }

    /// Asserts exit code 0.
    #[track_caller]
    pub fn success(self) -> Self {
        self.exits(0)
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert!(self.code == code, "expected exit code {code} from {self}");
        self
    }

    /// Asserts that standard output holds `text`.
    #[track_caller]
    pub fn stdout_has(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "expected {text:?} in stdout of {self}");
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub fn stderr_has(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "expected {text:?} in stderr of {self}");
        self
    }

    /// Standard output, parsed.
    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(value) => value,
            Err(error) => panic!("expected JSON ({error}) from {self}"),
        }
    }

    /// The distinct codes that `check --format json` reported.
    #[track_caller]
    pub fn codes(&self) -> BTreeSet<String> {
        let codes = crate::select(&self.json(), "diagnostics.*.code");
        match codes.and_then(|codes| serde_json::from_value(codes).ok()) {
            Some(codes) => codes,
            None => panic!("expected diagnostics from {self}"),
        }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, stdout, stderr, command_line } = self;
        write!(f, "{command_line}\n-- exit code {code}\n-- stdout\n{stdout}\n-- stderr\n{stderr}")
    }
}
