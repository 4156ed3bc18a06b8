//! Background work and waking on desktops and phones, which have threads.

mod alarm;
mod threads;

pub use alarm::Alarm;
pub use threads::{Portable, lower_thread_priority, spawn};
