//! Work that would hold up a frame.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::ThreadPriority;

/// Its threads give way to a frame. There is one more than there are cores, so that a hint need not wait for the bots.
static BACKGROUND: LazyLock<ThreadPool> = LazyLock::new(|| {
    // Where the system refuses, the work is only less polite.
    let give_way = |_| _ = LOW_PRIORITY.try_into().map(|low| ThreadPriority::Crossplatform(low).set_for_current());
    let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads() + 1).start_handler(give_way);
    pool.build().expect("threads can be started")
});
/// From 0 to 99. The lowest would starve behind a software renderer.
const LOW_PRIORITY: u8 = 25;

/// Wakes a sleeping game from another thread.
#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        Self(world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()))
    }
}

impl Waker {
    pub fn wake(&self) {
        if let Some(proxy) = &self.0 {
            // It fails only once the game has closed.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }
}

/// One piece of work on other threads. A new one supersedes the last.
pub struct Job<T>(Option<Arc<Mutex<Option<T>>>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(&mut self, waker: &Waker, work: impl FnOnce() -> T + Send + 'static) {
        BACKGROUND.spawn(self.errand(waker, work));
    }

    /// For work that the player is waiting for, with nothing to look at.
    pub fn start_in_a_hurry(&mut self, waker: &Waker, work: impl FnOnce() -> T + Send + 'static) {
        rayon::spawn(self.errand(waker, work));
    }

    fn errand<F: FnOnce() -> T + Send>(&mut self, waker: &Waker, work: F) -> impl FnOnce() + Send + use<T, F> {
        let (slot, waker) = (Arc::downgrade(self.0.insert(Arc::default())), waker.clone());
        move || {
            // Work that was superseded while it waited is not done.
            if let Some(slot) = slot.upgrade() {
                let result = work();
                *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
                waker.wake();
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once.
    pub fn take(&mut self) -> Option<T> {
        let result = self.0.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        self.0 = None;
        Some(result)
    }
}
