//! Work that would hold up a frame. Whoever starts it asks for the result in later frames, and
//! need not know where it runs.

use std::sync::Arc;

use super::{
    slot::Slot,
    threads::{self, Cores},
    waker::Waker,
};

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

impl<T: Send + 'static> Job<T> {
    /// Starts the work. The game is woken when it is done.
    pub fn start(
        &mut self,
        cores: Cores,
        waker: &Waker,
        work: impl FnOnce() -> T + Send + 'static,
    ) {
        let result = Arc::new(Slot::empty());
        let destination = Arc::downgrade(&result);
        let waker = waker.clone();
        self.result = Some(result);
        threads::spawn(cores, move || {
            // Work that was abandoned while it waited is not done.
            if let Some(destination) = destination.upgrade() {
                destination.put(work());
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
