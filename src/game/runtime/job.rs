//! Work that would hold up a frame.

use std::{
    sync::{Arc, LazyLock, Mutex, PoisonError},
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::ThreadPriority;

/// The threads that do a job.
#[derive(Clone, Copy)]
pub enum Crew {
    /// Every core, for work that the player waits for with nothing to look at.
    Everyone,
    /// One thread, for short work.
    Helper,
    /// All cores but one: whatever its priority, a thread on the frame's core takes milliseconds at a time.
    Spare,
}

static HELPER: LazyLock<ThreadPool> = LazyLock::new(|| polite_pool(1));
static SPARE: LazyLock<ThreadPool> =
    LazyLock::new(|| polite_pool((rayon::current_num_threads() - 1).max(1)));
/// From 0 to 99. The lowest would starve behind a software renderer.
const LOW_PRIORITY: u8 = 25;
/// The helper is asked in a level's busiest frame, and is often woken on that frame's core.
const REST_OF_THE_FRAME: Duration = Duration::from_millis(4);

fn polite_pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .start_handler(|_| give_way())
        .build()
        .expect("threads can be started")
}

/// Lets frames go before this thread. Where the system refuses, it is only less polite.
pub fn give_way() {
    let Ok(low) = LOW_PRIORITY.try_into().map(ThreadPriority::Crossplatform) else {
        return;
    };
    // Linux would otherwise run it as soon as it is woken, in the middle of the frame that woke it.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    {
        use thread_priority::unix::{
            NormalThreadSchedulePolicy::Batch, ThreadSchedulePolicy::Normal,
            set_thread_priority_and_policy, thread_native_id,
        };
        _ = set_thread_priority_and_policy(thread_native_id(), low, Normal(Batch));
    }
    #[cfg(not(any(target_os = "linux", target_os = "android")))]
    let _ = low.set_for_current();
}

/// Wakes a sleeping game from another thread.
#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        Self(
            world
                .get_resource::<EventLoopProxyWrapper>()
                .map(|proxy| (**proxy).clone()),
        )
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
    pub fn start(&mut self, crew: Crew, waker: &Waker, work: impl FnOnce() -> T + Send + 'static) {
        let (slot, waker) = (Arc::downgrade(self.0.insert(Arc::default())), waker.clone());
        let errand = move || {
            // Work that was superseded while it waited is not done.
            if let Some(slot) = slot.upgrade() {
                let result = work();
                *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
                waker.wake();
            }
        };
        match crew {
            Crew::Everyone => rayon::spawn(errand),
            Crew::Helper => HELPER.spawn(|| {
                std::thread::sleep(REST_OF_THE_FRAME);
                errand()
            }),
            Crew::Spare => SPARE.spawn(errand),
        }
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once.
    pub fn take(&mut self) -> Option<T> {
        let result = self
            .0
            .as_ref()?
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()?;
        self.0 = None;
        Some(result)
    }
}
