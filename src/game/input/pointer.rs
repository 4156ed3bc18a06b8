//! One pointer at a time: the mouse or the first finger. Any other is ignored until that lifts.

use bevy::{
    input::{ButtonState, mouse::MouseScrollUnit, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};

use super::Intent;

const PIXELS_PER_LINE: f32 = 60.0;

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Mouse,
    Finger(u64),
}

#[derive(Default)]
pub struct Pointer {
    holder: Option<Holder>,
    cursor: Vec2,
}

impl Pointer {
    fn press(&mut self, by: Holder, at: Vec2) -> Option<Intent> {
        (*self.holder.get_or_insert(by) == by).then_some(Intent::Press(at))
    }

    fn lift(&mut self, by: Holder, intent: Intent) -> Option<Intent> {
        self.holder.take_if(|holder| *holder == by).map(|_| intent)
    }
}

/// `WindowEvent` keeps moves and presses in order, however many come in one frame.
pub fn read(
    mut events: MessageReader<WindowEvent>,
    mut intents: MessageWriter<Intent>,
    mut pointer: Local<Pointer>,
) {
    for event in events.read() {
        let cursor = pointer.cursor;
        let intent = match event {
            WindowEvent::CursorMoved(moved) => {
                pointer.cursor = moved.position;
                (!matches!(pointer.holder, Some(Holder::Finger(_))))
                    .then_some(Intent::Point(moved.position))
            }
            WindowEvent::MouseButtonInput(input) if input.button == MouseButton::Left => {
                match input.state {
                    ButtonState::Pressed => pointer.press(Holder::Mouse, cursor),
                    ButtonState::Released => pointer.lift(Holder::Mouse, Intent::Release(cursor)),
                }
            }
            WindowEvent::MouseWheel(wheel) => Some(Intent::Scroll(
                -(wheel.x + wheel.y)
                    * if wheel.unit == MouseScrollUnit::Line {
                        PIXELS_PER_LINE
                    } else {
                        1.0
                    },
            )),
            WindowEvent::TouchInput(touch) => match (touch.phase, Holder::Finger(touch.id)) {
                (TouchPhase::Started, finger) => pointer.press(finger, touch.position),
                (TouchPhase::Moved, finger) => {
                    (pointer.holder == Some(finger)).then_some(Intent::Point(touch.position))
                }
                (TouchPhase::Ended, finger) => {
                    pointer.lift(finger, Intent::Release(touch.position))
                }
                (TouchPhase::Canceled, finger) => pointer.lift(finger, Intent::Cancel),
            },
            WindowEvent::WindowFocused(bevy::window::WindowFocused { focused: false, .. })
            | WindowEvent::AppLifecycle(_) => pointer.holder.take().map(|_| Intent::Cancel),
            _ => None,
        };
        intents.write_batch(intent);
    }
}
