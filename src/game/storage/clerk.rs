//! Empties the outbox, and reports each kind of trouble once.

use std::sync::mpsc::Sender;

use super::outbox::{Change, Outbox};
use crate::game::{messages::Trouble, runtime::Waker};

pub struct Clerk {
    outbox: Outbox,
    troubles: Sender<Trouble>,
    reported: Vec<Trouble>,
    waker: Waker,
}

impl Clerk {
    pub fn new(outbox: Outbox, troubles: Sender<Trouble>, waker: Waker) -> Self {
        Self {
            outbox,
            troubles,
            reported: Vec::new(),
            waker,
        }
    }

    pub fn add(&mut self, change: Change) {
        self.outbox.add(change);
    }

    /// Returns whether the store took everything. What it refused is kept for the next call.
    pub fn write_all(&mut self) -> bool {
        let stored = self.outbox.write_to_store();
        let logged = self.outbox.write_to_event_log();
        for trouble in [stored, logged].into_iter().filter_map(Result::err) {
            self.report(trouble);
        }
        stored.is_ok()
    }

    pub fn report(&mut self, trouble: Trouble) {
        if self.reported.contains(&trouble) {
            return;
        }
        self.reported.push(trouble);
        // It fails only once the game has closed.
        let _ = self.troubles.send(trouble);
        self.waker.wake();
    }
}
