//! The plugin that holds every feature, the apps that hold the plugin, and each platform's entry.

mod build;
#[cfg(desktop)]
mod gamepads;
#[cfg(phone)]
mod mobile;
mod plugin;
#[cfg(desktop)]
mod requirements;
#[cfg(web)]
mod web;
#[cfg(desktop)]
mod window;

pub use build::{headless_app, run, streamline, windowed_app};
pub use plugin::SugarfallPlugin;
