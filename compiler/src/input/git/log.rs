//! Lists the commits that may have changed a mod's rules.

use super::program::{git, items, output};
use super::{Error, History};
use crate::input::settings::Folder;

/// A commit, with the parents that it has among the listed commits.
pub(crate) struct Commit {
    pub(crate) id: String,
    pub(crate) short_id: String,
    pub(crate) parents: Vec<String>,
    /// `2027-01-31`
    pub(crate) date: String,
    pub(crate) author: String,
    pub(crate) subject: String,
}

impl History {
    /// The commits before `HEAD` that touch a rule file, or an archive if any of the folder's
    /// mounts. Each comes before its parents.
    pub(crate) fn commits(&self) -> Result<Vec<Commit>, Error> {
        let today = self.mount_as_today(None)?;
        let extensions = Folder::ALL.iter().map(|&folder| today.settings().extension(folder));
        let mut paths: Vec<_> = extensions.map(|it| format!(":(icase,glob)*/**/*.{it}")).collect();
        paths.push(":(icase,exclude)maps".into());
        if today.layers().iter().any(|layer| layer.is_archive() && !layer.in_base()) {
            paths.push(":(glob)*".into());
        }
        let mut command = git(self.folder());
        // The user's configuration could otherwise add to the output, or change what is listed.
        command.args(["-c", "log.follow=false", "log", "--no-show-signature", "--encoding=UTF-8"]);
        command.args(["-z", "--date-order", "--parents", "--format=%H%n%h%n%P%n%as%n%an%n%s"]);
        let log = output(command.arg("--").args(paths))?;
        let commits = items(&log).map(|item| {
            let item = String::from_utf8_lossy(item);
            let mut lines = item.split('\n').map(str::to_owned);
            let [id, short_id, parents, date, author, subject] =
                std::array::from_fn(|_| lines.next().unwrap_or_default());
            let parents = parents.split_whitespace().map(str::to_owned).collect();
            Commit { id, short_id, parents, date, author, subject }
        });
        Ok(commits.collect())
    }
}
