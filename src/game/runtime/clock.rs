//! The only place where the game asks the system for the time or the date.
//!
//! The standard library's clocks panic in a browser, so this uses Bevy's and `chrono`'s. A system
//! that animates something reads Bevy's `Time`, not this.

pub use bevy::platform::time::Instant;
use chrono::{Local, NaiveDate, Utc};

/// A moment to measure from. It never goes backwards.
pub fn now() -> Instant {
    Instant::now()
}

/// Microseconds since 1970 began, or 0 if the system's clock is set to before that.
pub fn unix_micros() -> u64 {
    Utc::now().timestamp_micros().try_into().unwrap_or(0)
}

/// The date where the player is.
pub fn today() -> NaiveDate {
    Local::now().date_naive()
}
