//! Files that are read again whenever they change.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError, Weak,
        mpsc::{Receiver, channel},
    },
    time::Duration,
};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::Waker;

/// An editor's save is often several writes and a rename.
const QUIET: Duration = Duration::from_millis(50);
const MOST_PATIENT: usize = 5;
/// How often a folder that is not there is looked for.
const SEARCH_EVERY: Duration = Duration::from_millis(250);

/// What to watch. Paths are absolute, since the working folder may itself be deleted and made again.
#[derive(Clone)]
pub enum Watched {
    /// Every level in it and in those within it.
    Folder(PathBuf),
    /// This file, and the RON files beside it.
    File(PathBuf),
}

/// The latest reading of what is watched.
pub struct Watch<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Watch<T> {
    /// Calls `read` on another thread, at once and after every change. It is told why, if nothing can be watched.
    pub fn start(
        watched: Watched,
        waker: Waker,
        read: impl Fn(Option<String>) -> T + Send + 'static,
    ) -> Self {
        let latest = Arc::default();
        let slot = Arc::downgrade(&latest);
        std::thread::spawn(move || follow(&watched, &slot, &waker, read));
        Self(latest)
    }

    /// Each reading comes once.
    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// The system watches a folder itself and not its name, so the watch is set anew after every change.
fn follow<T>(
    watched: &Watched,
    slot: &Weak<Mutex<Option<T>>>,
    waker: &Waker,
    read: impl Fn(Option<String>) -> T,
) {
    while let Some(latest) = slot.upgrade() {
        let watching = watched.watch();
        let reading = read(watching.as_ref().err().map(ToString::to_string));
        *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(reading);
        drop(latest);
        waker.wake();
        match watching {
            Ok((_watcher, changes)) => await_change(&changes),
            Err(_) => {
                while watched.watch().is_err() && slot.strong_count() > 0 {
                    std::thread::sleep(SEARCH_EVERY);
                }
            }
        }
    }
}

fn await_change(changes: &Receiver<()>) {
    // The sender lives in the watcher, which outlives this call.
    let _ = changes.recv();
    for _ in 0..MOST_PATIENT {
        if changes.recv_timeout(QUIET).is_err() {
            return;
        }
        changes.try_iter().count();
    }
}

impl Watched {
    fn watch(&self) -> notify::Result<(RecommendedWatcher, Receiver<()>)> {
        let (sender, changes) = channel();
        let watched = self.clone();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| {
                    !event.kind.is_access() && event.paths.iter().any(|path| watched.concerns(path))
                }) {
                    // It fails only once the watch has been set anew.
                    let _ = sender.send(());
                }
            })?;
        match self {
            Self::Folder(folder) => watcher.watch(folder, RecursiveMode::Recursive)?,
            // The folder is watched, not the file, since many editors save by renaming another over it.
            Self::File(file) => {
                watcher.watch(&file.with_file_name(""), RecursiveMode::NonRecursive)?;
                if let Ok(target) = file.canonicalize() {
                    watcher.watch(&target.with_file_name(""), RecursiveMode::NonRecursive)?;
                }
            }
        }
        Ok((watcher, changes))
    }

    fn concerns(&self, path: &Path) -> bool {
        let (Self::Folder(own) | Self::File(own)) = self;
        let is_ron = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        // What has gone may have been a folder of levels.
        let could_be_a_folder = path.is_dir() || (!path.exists() && path.extension().is_none());
        is_ron || could_be_a_folder || own.starts_with(path) || path.file_name() == own.file_name()
    }
}
