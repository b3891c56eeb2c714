//! Waits for the sources of a request to change.
//!
//! Invariant: folders are watched and not files, since editors save by replacing a file; and a
//! [`Watch`] starts before the build that it follows, so no edit falls between the two.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, path};

use notify::event::ModifyKind;
use notify::{
    Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher,
};

use crate::input::sources::Request;
use crate::input::sources::ResolvedRequest;

/// One save is several events, and a checkout is thousands. They are over after this much quiet.
const QUIET: Duration = Duration::from_millis(60);

/// Why changes cannot be followed.
#[derive(Debug, thiserror::Error)]
#[error("cannot watch for changes: {0}")]
pub(crate) struct Error(#[from] notify::Error);

/// The source, the bases and the settings of one build, watched from now on.
pub(crate) struct Watch {
    plan: Option<ResolvedRequest>,
    /// Where each of them lies, whether or not it exists.
    roots: Vec<PathBuf>,
    events: Receiver<notify::Result<Event>>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Starts to watch. The settings may name other bases tomorrow, so start anew for each build.
    pub(crate) fn start(request: &Request) -> Result<Self, Error> {
        let (plan, roots) = roots_of(request);
        let (sender, events) = mpsc::channel();
        // Without the events for reading, which each build would cause.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(sender, config)?;

        let trees: Vec<_> = roots.iter().filter(|root| root.is_dir()).collect();
        // The folder above a root sees it come and go.
        let holders =
            roots.iter().filter_map(|root| root.ancestors().skip(1).find(|it| it.is_dir()));
        let holders = holders.filter(|holder| !trees.iter().any(|tree| holder.starts_with(tree)));
        let holders = holders.map(|holder| (holder, RecursiveMode::NonRecursive));
        for (folder, mode) in
            holders.chain(trees.iter().map(|it| (&***it, RecursiveMode::Recursive)))
        {
            match watcher.watch(folder, mode) {
                // It went just now, and the folder above it has seen that.
                Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => {}
                // A user may be let into a folder, but not into the one above it.
                Err(_) if mode == RecursiveMode::NonRecursive => {}
                other => other?,
            }
        }
        // The settings were read before they were watched.
        if roots_of(request).1 != roots {
            return Self::start(request);
        }
        Ok(Self { plan, roots, events, _watcher: watcher })
    }

    /// Returns once something has changed that may change the rules, and the changes have ended.
    pub(crate) fn wait(self) -> Result<(), Error> {
        let matters = |event: notify::Result<Event>| match event {
            Ok(event) => Ok(self.matters(&event)),
            Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => Err(error),
            // A link loop, or a folder that cannot be read. A build that needs it says so.
            Err(_) => Ok(false),
        };
        while let Ok(event) = self.events.recv()
            && !matters(event)?
        {}
        let mut end = Instant::now() + QUIET;
        while let Some(left) = end.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            if matters(event)? {
                end = Instant::now() + QUIET;
            }
        }
        Ok(())
    }

    /// A pack, its temporary file and a log are no inputs, so a build never sets off the next.
    fn matters(&self, event: &Event) -> bool {
        let moves = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let is_input = |path: &PathBuf, root: &PathBuf| match path.strip_prefix(root) {
            Ok(inside) if inside.iter().any(|name| name.as_encoded_bytes().starts_with(b".")) => {
                false
            }
            Ok(inside) if let Some(name) = inside.file_name() => {
                // What has gone may have been a folder.
                self.plan.as_ref().is_none_or(|plan| plan.may_read(name.as_encoded_bytes()))
                    || moves && !path.is_file() && !is_pack(path)
            }
            // The root itself, or a folder on the way to it.
            _ => root.starts_with(path) && (moves || path.is_file()),
        };
        event.need_rescan()
            || event.paths.iter().any(|path| self.roots.iter().any(|root| is_input(path, root)))
    }
}

/// Windows reports a pack that is replaced as one that is removed.
fn is_pack(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("tadb") || it.eq_ignore_ascii_case("zst"))
}

/// While the settings are broken, only the flags say what to watch. That includes the settings.
fn roots_of(request: &Request) -> (Option<ResolvedRequest>, Vec<PathBuf>) {
    let plan = ResolvedRequest::of(request).ok();
    let kbot = request.context.as_ref().map(|_| crate::input::settings::kbot::file());
    let named = [&request.source].into_iter().chain(&request.bases).chain(&request.config);
    let all = named
        .chain(&kbot)
        .chain(plan.iter().flat_map(|it| it.bases.iter().chain(&it.settings_files)));
    let mut roots: Vec<_> = all.map(|path| real_path(path)).collect();
    roots.sort_unstable();
    roots.dedup();
    (plan, roots)
}

/// The path by which the system reports changes to `path`, which need not exist.
fn real_path(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |start| Some(fs::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?));
    let real = path.ancestors().find_map(resolve);
    real.map_or(path, |real| real.components().collect())
}
