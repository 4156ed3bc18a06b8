//! Wakes the game when a gamepad is plugged in. Bevy looks for gamepads only in a frame, and an
//! idle game has none.

use std::{thread, time::Duration};

use gilrs::{EventType, GilrsBuilder};

use crate::game::runtime::Waker;

/// Bevy may hear of the new gamepad just after the frame that it caused, so a second one follows.
const SECOND_WAKE_AFTER: Duration = Duration::from_millis(200);
/// Keeps the thread from spinning, where a wait for an event returns at once with none.
const PAUSE_AFTER_NOTHING: Duration = Duration::from_millis(200);

pub fn wake_on_connection(waker: Waker) {
    thread::spawn(move || {
        let listener = GilrsBuilder::new()
            .with_force_feedback(false)
            .add_included_mappings(false)
            .build();
        let Ok(mut listener) = listener else {
            return;
        };
        loop {
            match listener.next_event_blocking(None) {
                Some(event) => wake_if_connected(event.event, || waker.wake()),
                None => thread::sleep(PAUSE_AFTER_NOTHING),
            }
        }
    });
}

/// Once a gamepad is known the game polls it, so only its arrival matters here.
fn wake_if_connected(event: EventType, mut wake: impl FnMut()) {
    if event == EventType::Connected {
        wake();
        thread::sleep(SECOND_WAKE_AFTER);
        wake();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_new_gamepad_wakes_the_game() {
        let wakes = |event| {
            let mut count = 0;
            wake_if_connected(event, || count += 1);
            count
        };
        assert_eq!(wakes(EventType::Connected), 2);
        assert_eq!(wakes(EventType::Dropped), 0);
    }
}
