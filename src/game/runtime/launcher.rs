//! What the game asks of the launchers in `mobile/`.

use std::sync::{Condvar, Mutex, PoisonError};

/// The launchers know these numbers.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum LauncherRequest {
    LightTap = 1,
    HeavyTap = 2,
    #[cfg(target_os = "android")]
    LeaveApp = 3,
}

/// The latest request, until the launcher takes it.
static REQUEST: Mutex<Option<LauncherRequest>> = Mutex::new(None);
static REQUESTED: Condvar = Condvar::new();

/// Returns at once. It replaces a request that the launcher has not yet taken.
pub fn ask_launcher(request: LauncherRequest) {
    *REQUEST.lock().unwrap_or_else(PoisonError::into_inner) = Some(request);
    REQUESTED.notify_one();
}

/// Blocks until the game has a request.
pub fn next_launcher_request() -> LauncherRequest {
    let mut waiting = REQUEST.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        if let Some(request) = waiting.take() {
            return request;
        }
        waiting = REQUESTED
            .wait(waiting)
            .unwrap_or_else(PoisonError::into_inner);
    }
}
