//! A designer's files, which are read again whenever they change.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Weak,
        mpsc::{Receiver, channel},
    },
    thread,
    time::Duration,
};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::{slot::Slot, waker::Waker};

/// An editor's save is often several writes and a rename, so a reading waits for this much quiet.
const QUIET: Duration = Duration::from_millis(50);
/// Files that keep changing are read anyway, after this many waits.
const MOST_WAITS_FOR_QUIET: usize = 5;
/// How often a folder that is not there is looked for.
const SEARCH_EVERY: Duration = Duration::from_millis(250);

/// What to watch. Paths are absolute, since the working folder may be deleted and made again.
#[derive(Clone)]
pub enum Watched {
    /// Every level in it and in those within it.
    Folder(PathBuf),
    /// This file, and the RON files beside it.
    File(PathBuf),
}

/// The latest reading of what is watched.
pub struct Watch<T>(Arc<Slot<T>>);

impl<T: Send + 'static> Watch<T> {
    /// Calls `read` in the background, at once and after every change. If nothing can be watched,
    /// `read` is given the reason.
    pub fn start(
        watched: Watched,
        waker: Waker,
        read: impl Fn(Option<String>) -> T + Send + 'static,
    ) -> Self {
        let latest = Arc::new(Slot::empty());
        let destination = Arc::downgrade(&latest);
        thread::spawn(move || keep_reading(&watched, &destination, &waker, read));
        Self(latest)
    }

    /// Each reading comes once.
    pub fn take(&self) -> Option<T> {
        self.0.take()
    }
}

/// The system follows a folder itself and not its name, so this subscribes anew after every change.
/// It does so before it reads, so that no change falls between the two.
fn keep_reading<T>(
    watched: &Watched,
    destination: &Weak<Slot<T>>,
    waker: &Waker,
    read: impl Fn(Option<String>) -> T,
) {
    while let Some(latest) = destination.upgrade() {
        let subscription = Subscription::to(watched);
        let failure = subscription.as_ref().err().map(ToString::to_string);
        latest.put(read(failure));
        drop(latest);
        waker.wake();
        match subscription {
            Ok(subscription) => subscription.wait_for_change(),
            Err(_) => {
                while Subscription::to(watched).is_err() && destination.strong_count() > 0 {
                    thread::sleep(SEARCH_EVERY);
                }
            }
        }
    }
}

/// The system's reports of changes, which end when this is dropped.
struct Subscription {
    _watcher: RecommendedWatcher,
    changes: Receiver<()>,
}

impl Subscription {
    fn to(watched: &Watched) -> notify::Result<Self> {
        let (sender, changes) = channel();
        let subject = watched.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| subject.is_changed_by(&event)) {
                // It fails only once the subscription has ended.
                let _ = sender.send(());
            }
        })?;
        match watched {
            Watched::Folder(folder) => watcher.watch(folder, RecursiveMode::Recursive)?,
            // Its folder is watched, since many editors save by renaming another file over it.
            Watched::File(file) => {
                watcher.watch(&file.with_file_name(""), RecursiveMode::NonRecursive)?;
                if let Ok(target) = file.canonicalize() {
                    watcher.watch(&target.with_file_name(""), RecursiveMode::NonRecursive)?;
                }
            }
        }
        Ok(Self {
            _watcher: watcher,
            changes,
        })
    }

    /// Blocks until something has changed, and the changes have stopped.
    fn wait_for_change(&self) {
        // It cannot fail, since the sender lives in the watcher.
        let _ = self.changes.recv();
        for _ in 0..MOST_WAITS_FOR_QUIET {
            if self.changes.recv_timeout(QUIET).is_err() {
                return;
            }
            // The changes that came with this one need no wait of their own.
            while self.changes.try_recv().is_ok() {}
        }
    }
}

impl Watched {
    fn is_changed_by(&self, event: &Event) -> bool {
        !event.kind.is_access() && event.paths.iter().any(|path| self.depends_on(path))
    }

    fn depends_on(&self, path: &Path) -> bool {
        let (Self::Folder(own) | Self::File(own)) = self;
        let is_ron = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        // What has gone may have been a folder of levels.
        let could_be_a_folder = path.is_dir() || (!path.exists() && path.extension().is_none());
        is_ron || could_be_a_folder || own.starts_with(path) || path.file_name() == own.file_name()
    }
}
