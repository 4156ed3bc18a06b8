//! What the game asks of the system that it runs on: background work, the clock, sleep, and the
//! lifecycle.

mod alarm;
pub mod clock;
mod job;
#[cfg(not(desktop))]
mod launcher;
mod lifecycle;
mod sleep;
mod slot;
mod threads;
mod wakefulness;
mod waker;
#[cfg(desktop)]
mod watch;

use bevy::prelude::*;
pub use job::Job;
#[cfg(not(desktop))]
pub use launcher::{LauncherRequest, ask_launcher, next_launcher_request};
pub use lifecycle::{Lifecycle, SafeArea};
pub use sleep::sleep_when_idle;
pub use threads::{Cores, lower_thread_priority};
pub use wakefulness::Wakefulness;
pub use waker::Waker;
#[cfg(desktop)]
pub use watch::{Watch, Watched};

pub fn plugin(app: &mut App) {
    app.init_resource::<Waker>();
    app.add_plugins((lifecycle::plugin, wakefulness::plugin));
}
