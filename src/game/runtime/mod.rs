//! What the game asks of the system that it runs on: background work, sleep, and the lifecycle.

mod job;
#[cfg(not(desktop))]
mod launcher;
mod lifecycle;
mod sleep;
#[cfg(desktop)]
mod watch;

use bevy::prelude::*;
pub use job::{Crew, Job, Waker, give_way};
#[cfg(not(desktop))]
pub use launcher::{LauncherRequest, ask_launcher, next_launcher_request};
pub use lifecycle::{Lifecycle, SafeArea};
pub use sleep::Wakefulness;
#[cfg(desktop)]
pub use watch::{Watch, Watched};

pub fn plugin(app: &mut App) {
    app.add_plugins((lifecycle::plugin, sleep::plugin));
    app.init_resource::<Waker>();
}
