//! The window, the event loop, and what differs between devices.

mod app;
#[cfg(desktop)]
mod gamepads;
mod job;
mod lifecycle;
#[cfg(not(desktop))]
mod mobile;
mod sleep;
#[cfg(desktop)]
mod watch;
#[cfg(desktop)]
mod window;

pub use app::{headless_app, run, streamline, windowed_app};
use bevy::prelude::*;
pub use job::{Crew, Job, Waker, give_way};
pub use lifecycle::{Lifecycle, SafeArea};
#[cfg(not(desktop))]
pub use mobile::{Request, ask_launcher};
pub use sleep::Wakefulness;
#[cfg(desktop)]
pub use watch::{Watch, Watched};

pub fn plugin(app: &mut App) {
    app.add_plugins((lifecycle::plugin, sleep::plugin));
    app.init_resource::<Waker>();
}
