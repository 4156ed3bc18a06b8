//! The game: through its real schedule with no window, and once in a real one.

mod accounts;
mod assist;
#[path = "../common/boards.rs"]
mod boards;
mod editor;
mod exchange;
mod frame;
mod harness;
mod input;
mod layout;
mod monkey;
mod packs;
mod platform;
mod playing;
mod progress;
mod saving;
#[cfg(target_os = "linux")]
mod window;
mod words;
mod workshop;
