//! Background work and waking in a browser, and all else that the game asks of its page.

mod alarm;
pub mod page;
mod workers;

pub use alarm::Alarm;
pub use workers::{Portable, spawn};
