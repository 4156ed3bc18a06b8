//! The threads that run jobs. A platform with no threads needs only another [`spawn`].
//!
//! These are rayon's pools, not `bevy_tasks`', because the atlas and the bots divide their work
//! with rayon, which stays within the pool that it is called from. Called from one of Bevy's
//! threads, it would spread over the global pool: on every core, and at the frame's own priority.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::ThreadPriority;

/// From 0 to 99. The lowest would starve behind a software renderer.
const LOW_PRIORITY: u8 = 25;

static ONE_THREAD: LazyLock<ThreadPool> = LazyLock::new(|| low_priority_pool(1));
static SPARE_CORES: LazyLock<ThreadPool> =
    LazyLock::new(|| low_priority_pool((rayon::current_num_threads() - 1).max(1)));

/// How much of the machine a job may use.
#[derive(Clone, Copy)]
pub enum Cores {
    /// Every core, for work that the player waits for with nothing to look at.
    All,
    /// One thread, for short work that must not queue behind long work.
    One,
    /// All cores but one. Whatever its priority, a thread that shares the frame's core takes
    /// milliseconds from it at a time.
    AllButOne,
}

/// Starts the work, and returns at once.
pub fn spawn(cores: Cores, work: impl FnOnce() + Send + 'static) {
    match cores {
        Cores::All => rayon::spawn(work),
        Cores::One => ONE_THREAD.spawn(work),
        Cores::AllButOne => SPARE_CORES.spawn(work),
    }
}

fn low_priority_pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .start_handler(|_| lower_thread_priority())
        .build()
        .expect("threads can be started")
}

/// Lets frames go before the calling thread. Where the system refuses, the priority stays as it is.
pub fn lower_thread_priority() {
    if let Ok(low) = LOW_PRIORITY.try_into() {
        let _ = set_priority(ThreadPriority::Crossplatform(low));
    }
}

/// Without the batch policy, Linux would run the thread as soon as it is woken, in the middle of
/// the frame that woke it.
#[cfg(any(target_os = "linux", target_os = "android"))]
fn set_priority(priority: ThreadPriority) -> Result<(), thread_priority::Error> {
    use thread_priority::unix::{
        NormalThreadSchedulePolicy, ThreadSchedulePolicy, set_thread_priority_and_policy,
        thread_native_id,
    };

    let batch = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Batch);
    set_thread_priority_and_policy(thread_native_id(), priority, batch)
}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
fn set_priority(priority: ThreadPriority) -> Result<(), thread_priority::Error> {
    priority.set_for_current()
}
