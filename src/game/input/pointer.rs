//! One pointer at a time: the mouse or the first finger. Any other is ignored until that lifts.

use bevy::{
    input::{
        ButtonState,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowEvent,
};

use super::Intent;

const PIXELS_PER_LINE: f32 = 60.0;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Mouse,
    Finger(u64),
}

#[derive(Default)]
pub struct Pointer {
    /// What is pressed now.
    pressed_by: Option<Source>,
    /// Where the mouse last was, since its button's events do not say.
    mouse_position: Vec2,
}

/// Reads `WindowEvent`, which keeps moves and presses in order however many come in one frame.
pub fn read(
    mut events: MessageReader<WindowEvent>,
    mut intents: MessageWriter<Intent>,
    mut pointer: Local<Pointer>,
) {
    for event in events.read() {
        if let Some(intent) = pointer.follow(event) {
            intents.write(intent);
        }
    }
}

impl Pointer {
    fn follow(&mut self, event: &WindowEvent) -> Option<Intent> {
        match event {
            WindowEvent::CursorMoved(moved) => self.move_mouse(moved.position),
            WindowEvent::MouseButtonInput(input) if input.button == MouseButton::Left => {
                self.click(input.state)
            }
            WindowEvent::MouseWheel(wheel) => Some(Intent::Scroll(pixels_scrolled(wheel))),
            WindowEvent::TouchInput(touch) => self.touch(touch),
            WindowEvent::WindowFocused(window) if !window.focused => self.cancel(),
            WindowEvent::AppLifecycle(_) => self.cancel(),
            _ => None,
        }
    }

    fn move_mouse(&mut self, position: Vec2) -> Option<Intent> {
        self.mouse_position = position;
        match self.pressed_by {
            Some(Source::Finger(_)) => None,
            Some(Source::Mouse) | None => Some(Intent::Point(position)),
        }
    }

    fn click(&mut self, state: ButtonState) -> Option<Intent> {
        let position = self.mouse_position;
        match state {
            ButtonState::Pressed => self.press(Source::Mouse, position),
            ButtonState::Released => self.end_press(Source::Mouse, Intent::Release(position)),
        }
    }

    fn touch(&mut self, touch: &TouchInput) -> Option<Intent> {
        let finger = Source::Finger(touch.id);
        match touch.phase {
            TouchPhase::Started => self.press(finger, touch.position),
            TouchPhase::Moved if self.pressed_by == Some(finger) => {
                Some(Intent::Point(touch.position))
            }
            TouchPhase::Moved => None,
            TouchPhase::Ended => self.end_press(finger, Intent::Release(touch.position)),
            TouchPhase::Canceled => self.end_press(finger, Intent::Cancel),
        }
    }

    fn press(&mut self, source: Source, position: Vec2) -> Option<Intent> {
        if self.pressed_by.is_some_and(|other| other != source) {
            return None;
        }
        self.pressed_by = Some(source);
        Some(Intent::Press(position))
    }

    /// Ends the press with this intent, if it is this source's.
    fn end_press(&mut self, source: Source, intent: Intent) -> Option<Intent> {
        if self.pressed_by != Some(source) {
            return None;
        }
        self.pressed_by = None;
        Some(intent)
    }

    fn cancel(&mut self) -> Option<Intent> {
        self.end_press(self.pressed_by?, Intent::Cancel)
    }
}

/// Either axis of the wheel counts, since a list scrolls along only one.
fn pixels_scrolled(wheel: &MouseWheel) -> f32 {
    let amount = -(wheel.x + wheel.y);
    match wheel.unit {
        MouseScrollUnit::Line => amount * PIXELS_PER_LINE,
        MouseScrollUnit::Pixel => amount,
    }
}
