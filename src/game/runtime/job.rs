//! Work that would hold up a frame. Whoever starts it asks for the result in later frames, and
//! need not know where it runs.

use std::sync::Arc;

#[cfg(web)]
use super::browser::{Portable, spawn};
#[cfg(not(web))]
use super::native::{Portable, spawn};
use super::{cores::Cores, slot::Slot, waker::Waker};

/// One piece of background work at a time. Starting another abandons the last.
pub struct Job<T> {
    /// Where the result will be. It is `None` before the start, and once the result is taken.
    result: Option<Arc<Slot<T>>>,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { result: None }
    }
}

impl<T: Portable> Job<T> {
    /// Starts `work(input)`. The game is woken when it is done.
    ///
    /// The work captures nothing, since in a browser it shares no memory with the game.
    pub fn start<I: Portable>(&mut self, cores: Cores, waker: &Waker, work: fn(I) -> T, input: I) {
        let result = Arc::new(Slot::empty());
        let watched = Arc::downgrade(&result);
        let destination = watched.clone();
        let waker = waker.clone();
        self.result = Some(result);
        let is_wanted = move || watched.strong_count() > 0;
        spawn(cores, work, input, is_wanted, move |done| {
            if let Some(destination) = destination.upgrade() {
                destination.put(done);
                waker.wake();
            }
        });
    }

    /// Whether it has been started, and its result has not been taken.
    pub fn is_running(&self) -> bool {
        self.result.is_some()
    }

    /// The result, once, when it is ready.
    pub fn take(&mut self) -> Option<T> {
        let result = self.result.as_ref()?.take()?;
        self.result = None;
        Some(result)
    }
}
