//! The plugin that holds every feature, the apps that hold the plugin, and each platform's entry.

#[cfg(target_os = "android")]
mod android;
mod build;
#[cfg(desktop)]
mod gamepads;
#[cfg(target_os = "linux")]
mod linux_display;
#[cfg(phone)]
mod mobile;
#[cfg(target_os = "linux")]
mod open_gl;
mod plugin;
#[cfg(desktop)]
mod requirements;
#[cfg(web)]
mod web;
#[cfg(desktop)]
mod window;

pub use build::{headless_app, run, streamline, windowed_app};
#[cfg(target_os = "linux")]
pub use linux_display::forget_dead_wayland_display;
pub use plugin::SugarfallPlugin;
