//! Wakes a sleeping game after a delay.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    thread,
    time::Duration,
};

use bevy::prelude::*;

use crate::game::runtime::waker::Waker;

#[derive(Resource)]
pub struct Alarm(Sender<Duration>);

impl FromWorld for Alarm {
    fn from_world(world: &mut World) -> Self {
        let waker = Waker::from_world(world);
        let (sender, delays) = channel();
        thread::spawn(move || wake_after_delays(&delays, &waker));
        Self(sender)
    }
}

impl Alarm {
    /// Replaces the last delay. `Duration::MAX` turns the alarm off.
    pub fn set(&self, delay: Duration) {
        self.0
            .send(delay)
            .expect("the alarm's thread lives as long as the game");
    }
}

fn wake_after_delays(delays: &Receiver<Duration>, waker: &Waker) {
    let mut delay = Duration::MAX;
    loop {
        match delays.recv_timeout(delay) {
            Ok(new_delay) => delay = new_delay,
            Err(RecvTimeoutError::Timeout) => {
                waker.wake();
                delay = Duration::MAX;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
