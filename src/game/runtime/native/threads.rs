//! The threads that run jobs.
//!
//! These are rayon's pools, not `bevy_tasks`', because the atlas and the bots divide their work
//! with rayon, which stays within the pool that it is called from. Called from one of Bevy's
//! threads, it would spread over the global pool: on every core, and at the frame's own priority.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::ThreadPriority;

use crate::game::runtime::cores::Cores;

/// From 0 to 99. The lowest would starve behind a software renderer.
const LOW_PRIORITY: u8 = 25;

static ONE_THREAD: LazyLock<ThreadPool> = LazyLock::new(|| low_priority_pool(1));
static SPARE_CORES: LazyLock<ThreadPool> =
    LazyLock::new(|| low_priority_pool((rayon::current_num_threads() - 1).max(1)));

/// What a job can take or give.
pub trait Portable: Send + 'static {}

impl<T: Send + 'static> Portable for T {}

/// Starts the work, and returns at once. If its result is still wanted, `deliver` gets it.
pub fn spawn<I: Portable, T: Portable>(
    cores: Cores,
    work: fn(I) -> T,
    input: I,
    is_wanted: impl Fn() -> bool + Send + 'static,
    deliver: impl FnOnce(T) + Send + 'static,
) {
    let job = move || {
        // Work that was abandoned while it waited is not done.
        if is_wanted() {
            deliver(work(input));
        }
    };
    match cores {
        Cores::All => rayon::spawn(job),
        Cores::One => ONE_THREAD.spawn(job),
        Cores::AllButOne => SPARE_CORES.spawn(job),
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
