//! Has the clerk work at once, in a browser. Its storage is in memory, and a tab may close before
//! any later moment. What is refused is tried again with the next change.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{clerk::Clerk, outbox::Change};

/// The way to the clerk.
pub struct Desk(Mutex<Clerk>);

impl Desk {
    pub fn new(clerk: Clerk) -> Self {
        Self(Mutex::new(clerk))
    }

    pub fn write(&self, change: Change) {
        // No player could take a replay out of a browser, and they would crowd out the save.
        if !matches!(change, Change::RecentReplay(_) | Change::BestReplay(..)) {
            self.clerk().add(change);
            self.flush();
        }
    }

    pub fn flush(&self) {
        self.clerk().write_all();
    }

    fn clerk(&self) -> MutexGuard<'_, Clerk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
