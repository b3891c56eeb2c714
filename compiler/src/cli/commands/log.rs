//! `tadb log`

use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;

use anstyle::{AnsiColor, Style};
use clap::Args;
use foldhash::HashMap;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use tadb_schema::{Table, Value};

use super::diff::Version;
use crate::base::{printable, singular, write_json};
use crate::check::diagnostics::Level;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::format::Format;
use crate::cli::input::{self, Layers};
use crate::cli::terminal::{self, Stream};
use crate::compile::compile_quietly;
use crate::input::git::{Commit, History};
use crate::inspect::diff::{Diff, JsonChange, Notes, RecordChange, Scope, write_records};
use crate::pack;

const COMMIT: Style = AnsiColor::Yellow.on_default();

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb log mymod unit ARMPW
  tadb log mymod weapon EMG --format json

Each commit is read in place, with today's settings. Exit code 1 means that no commit has the record.")]
pub(crate) struct Log {
    /// A mod's folder in a git repository
    #[arg(value_name = "SRC")]
    source: PathBuf,
    /// units, weapons, features, movement_classes and so on
    #[arg(value_parser = input::parse_table)]
    table: Table,
    /// The record's name
    name: String,
    /// How to print the commits, which come newest first
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    layers: Layers,
}

impl Log {
    pub(crate) fn run(self) -> Result {
        let history = History::open(self.layers.request(&self.source))?;
        let commits = history.commits()?;
        let style = ProgressStyle::with_template("Reading {wide_bar} {pos}/{len} commits")?;
        let bar = ProgressBar::new(commits.len() as u64).with_style(style);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        let by_id = commits.iter().map(|commit| (&*commit.id, commit)).collect();
        let mut versions = CommitCache { history, by_id, compiled: HashMap::default(), bar: &bar };

        let (mut is_found, mut entries) = (false, Vec::new());
        for commit in bar.wrap_iter(commits.iter()) {
            let new = versions.at(Some(&commit.id));
            // A commit comes after all of its children, so nothing needs it again.
            versions.compiled.remove(&Some(&*commit.id));
            let Some(new) = new else { continue };
            let parents = versions.before(commit)?;
            let diffs = parents.iter().map(|old| self.change(old, &new));
            // A merge that takes the record from one of its parents has not changed it.
            let Some(diffs) = diffs.collect::<Option<Vec<_>>>() else {
                is_found = is_found || self.is_in(&new);
                continue;
            };
            is_found = true;
            if self.format == Format::Json {
                let mut entry = Vec::new();
                write_json(&mut entry, &self.json(commit, &diffs[0]))?;
                entries.push(entry);
            } else if !bar
                .suspend(|| terminal::print_if_read(|out| write(out, commit, &diffs[0])))?
            {
                break;
            }
        }
        bar.finish_and_clear();

        if self.format == Format::Json {
            let entries: Vec<_> = entries.iter().map(|entry| entry.trim_ascii_end()).collect();
            terminal::print(|out| out.write_all(&[b"[", &*entries.join(&b','), b"]\n"].concat()))?;
        }
        if !is_found {
            let message = format!("no commit has a {} `{}`", singular(self.table), self.name);
            terminal::tell(|out| terminal::write_error(out, &message));
        }
        Ok(Outcome::findings_if(!is_found))
    }

    fn is_wanted(&self, record: &RecordChange<'_>) -> bool {
        record.table == self.table && record.name.eq_ignore_ascii_case(&self.name)
    }

    fn is_in(&self, version: &Version) -> bool {
        let mut rows = version.snapshot().pack().into_iter().flat_map(|it| it.rows(self.table));
        rows.any(|row| self.table.name_of(row).eq_ignore_ascii_case(&self.name))
    }

    /// How the record differs between two versions, if it does, with any record that it inherits
    /// one of those changes from.
    fn change<'a>(&self, old: &'a Version, new: &'a Version) -> Option<Diff<'a>> {
        let mut diff = Diff::new(old.snapshot(), new.snapshot());
        let record = diff.records.iter().find(|record| self.is_wanted(record))?;
        let inherited_from = record.fields.iter().filter_map(|change| {
            match record.new?.field(change.field.overridden_by)? {
                Value::Ref { table, id: Some(_), name } => Some((table, name)),
                _ => None,
            }
        });
        let inherited_from: Vec<_> = inherited_from.collect();
        diff.records
            .retain(|it| self.is_wanted(it) || inherited_from.contains(&(it.table, &it.name)));
        Some(diff)
    }

    fn json<'a>(&self, commit: &'a Commit, diff: &'a Diff<'a>) -> JsonCommit<'a> {
        let Commit { id, date, author, subject, .. } = commit;
        let changes =
            diff.records.iter().filter(|it| self.is_wanted(it)).flat_map(JsonChange::all_of);
        JsonCommit { commit: id, date, author, subject, changes: changes.collect() }
    }
}

#[derive(Serialize)]
struct JsonCommit<'a> {
    commit: &'a str,
    date: &'a str,
    author: &'a str,
    subject: &'a str,
    changes: Vec<JsonChange<'a>>,
}

fn write(out: &mut Stream, commit: &Commit, diff: &Diff<'_>) -> io::Result<()> {
    let (style, colour) = (out.style(COMMIT), out.colour);
    let about = format!("{} {} ({})", commit.date, commit.subject, commit.author);
    writeln!(out, "{style}{}{style:#} {}", commit.short_id, printable(&about))?;
    write_records(out, &Notes::new(diff, Scope::Everything), colour)?;
    writeln!(out)
}

/// Compiles each commit once.
struct CommitCache<'a> {
    history: History,
    by_id: HashMap<&'a str, &'a Commit>,
    /// By commit id; under none, the bases alone. A commit that gives no pack has no version.
    compiled: HashMap<Option<&'a str>, Option<Rc<Version>>>,
    bar: &'a ProgressBar,
}

impl<'a> CommitCache<'a> {
    /// The version at each parent of `commit`, or at its nearest ancestor that gives a pack.
    fn before(&mut self, commit: &'a Commit) -> Result<Vec<Rc<Version>>> {
        let starts = commit.parents.iter().map(|id| Some(&**id));
        let starts = starts.chain(commit.parents.is_empty().then_some(None));
        let nearest = starts.map(|mut id| {
            loop {
                if let Some(version) = self.at(id) {
                    return Ok(version);
                }
                let failed = id.ok_or_else(|| Failure::new("the bases give no pack"))?;
                id = self.by_id.get(failed).and_then(|it| Some(&**it.parents.first()?));
            }
        });
        nearest.collect()
    }

    fn at(&mut self, id: Option<&'a str>) -> Option<Rc<Version>> {
        if let Some(known) = self.compiled.get(&id) {
            return known.clone();
        }
        let version = self.compile(id).inspect_err(|why| {
            let name = id.and_then(|id| self.by_id.get(id)).map_or("the base", |it| &it.short_id);
            let message = format!("warning: {name} is passed over: {why}");
            self.bar.suspend(|| terminal::tell(|out| terminal::write_line(out, &message)));
        });
        self.compiled.entry(id).or_insert(version.ok().map(Rc::new)).clone()
    }

    fn compile(&mut self, id: Option<&str>) -> std::result::Result<Version, String> {
        let sources = self.history.mount_rules(id).map_err(|error| error.to_string())?;
        if sources.files().is_empty() {
            return Ok(Version::Pack(pack::empty()));
        }
        let mut compiled = compile_quietly(sources).map_err(|error| error.to_string())?;
        let Some(pack) = compiled.pack.take() else {
            let error = compiled.diagnostics.listed().iter().find(|it| it.level == Level::Error);
            return Err(error.map(|it| it.message.clone()).unwrap_or_default());
        };
        Ok(Version::Sources(Box::new(compiled), pack))
    }
}
