//! A gamepad that is plugged in wakes the game. Bevy looks for gamepads only in a frame, and an idle game has none.

use std::time::Duration;

use gilrs::{EventType, GilrsBuilder};

use crate::game::runtime::Waker;

/// Bevy's own list of gamepads hears of the new one at about the same moment, perhaps just after the first frame.
const SECOND_LOOK: Duration = Duration::from_millis(200);

pub fn wake_on_connection(waker: Waker) {
    std::thread::spawn(move || {
        let listener = GilrsBuilder::new()
            .with_force_feedback(false)
            .add_included_mappings(false)
            .build();
        let Ok(mut listener) = listener else { return };
        let events =
            std::iter::repeat_with(|| listener.next_event_blocking(None).map(|event| event.event));
        relay(events, || waker.wake());
    });
}

/// Once a gamepad is known the game polls it, so only its arrival is passed on. `None` is a wait that came to nothing.
fn relay(events: impl Iterator<Item = Option<EventType>>, mut wake: impl FnMut()) {
    for event in events {
        match event {
            Some(EventType::Connected) => {
                wake();
                std::thread::sleep(SECOND_LOOK);
                wake();
            }
            Some(_) => {}
            None => std::thread::sleep(SECOND_LOOK),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_new_gamepad_wakes_the_game() {
        let wakes = |event| {
            let mut count = 0;
            relay([Some(event)].into_iter(), || count += 1);
            count
        };
        assert_eq!(
            [wakes(EventType::Connected), wakes(EventType::Dropped)],
            [2, 0]
        );
    }
}
