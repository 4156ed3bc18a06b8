//! The game: through its real schedule with no window, and once in a real one.

mod harness;
mod monkey;
mod playing;
mod saving;
#[cfg(target_os = "linux")]
mod window;
mod words;
mod workshop;
