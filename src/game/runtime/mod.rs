//! What the game asks of the system that it runs on: background work, the clock, sleep, and the
//! lifecycle.

#[cfg(web)]
mod browser;
pub mod clock;
mod cores;
mod job;
#[cfg(phone)]
mod launcher;
mod lifecycle;
#[cfg(not(web))]
mod native;
mod sleep;
mod slot;
mod wakefulness;
mod waker;
#[cfg(desktop)]
mod watch;

use bevy::prelude::*;
#[cfg(web)]
pub use browser::page;
pub use cores::Cores;
pub use job::Job;
#[cfg(phone)]
pub use launcher::{LauncherRequest, ask_launcher, next_launcher_request};
pub use lifecycle::{Lifecycle, SafeArea};
#[cfg(not(web))]
pub use native::lower_thread_priority;
pub use sleep::sleep_when_idle;
pub use wakefulness::Wakefulness;
pub use waker::Waker;
#[cfg(desktop)]
pub use watch::{Watch, Watched};

pub fn plugin(app: &mut App) {
    app.init_resource::<Waker>();
    app.add_plugins((lifecycle::plugin, wakefulness::plugin));
}
