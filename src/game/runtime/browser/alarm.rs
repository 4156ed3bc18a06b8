//! Wakes a sleeping game after a delay.

use std::time::Duration;

use bevy::prelude::*;

use super::page;

#[derive(Resource, Default)]
pub struct Alarm;

impl Alarm {
    /// Replaces the last delay. `Duration::MAX` turns the alarm off.
    pub fn set(&self, delay: Duration) {
        let milliseconds = (delay != Duration::MAX).then_some(delay.as_secs_f64() * 1000.0);
        page::set_alarm(milliseconds);
    }
}
