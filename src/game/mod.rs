//! The game, as a Bevy plugin. Add [`SugarfallPlugin`] to an app, or give it to [`run`].
//!
//! A folder is a feature, and has a `plugin` function. Each uses only those below it, or before
//! it on its line:
//!
//! ```text
//! app                                   the plugin, the window, each platform's entry
//! workshop  editor                      a designer's tools
//! screens                               menus, dialogs and the HUD
//! board                                 the board's sprites and controls
//! session  exchange  ui                 the game in play; files and links; buttons and text
//! storage  locale  look  input  audio   each device, and each kind of asset
//! messages                              what the features say to each other
//! launch  player                        what was opened; the profile and its parts
//! schedule  tween  runtime              the frame; jobs, sleep and the lifecycle
//! ```

mod app;
mod audio;
#[cfg(desktop)]
mod editor;
mod input;
mod launch;
mod locale;
mod look;
mod runtime;
mod schedule;
mod screens;
pub mod session;
mod tween;
#[cfg(desktop)]
mod workshop;

// These are public for the tests and the benchmarks alone.
#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod exchange;
#[doc(hidden)]
pub mod messages;
#[doc(hidden)]
pub mod player;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod ui;

#[cfg(target_os = "linux")]
pub(crate) use app::forget_dead_wayland_display;
pub use app::{SugarfallPlugin, run};
#[doc(hidden)]
pub use app::{headless_app, streamline, windowed_app};
pub use launch::Launch;
#[doc(hidden)]
pub use launch::Levels;
#[doc(hidden)]
pub use locale::Locale;
#[doc(hidden)]
pub use look::Viewport;
pub use runtime::SafeArea;
pub use schedule::{Dialog, Screen, Stage, Turn};
