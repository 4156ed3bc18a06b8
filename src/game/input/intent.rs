//! What the player means, whichever device they use.

use bevy::prelude::*;

use crate::{game::messages::Action, rules::Direction};

/// One thing that the player did. Points are in the window's logical pixels.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// The mouse button or a finger went down.
    Press(Vec2),
    /// The pointer moved, pressed or not.
    Point(Vec2),
    /// The mouse button or the finger came up.
    Release(Vec2),
    /// The press ended without a release, as when the window loses the focus.
    Cancel,
    /// The wheel turned by this many logical pixels.
    Scroll(f32),
    /// Move the focus, or the board's cursor.
    Step(Direction),
    /// Focus on the next button.
    Cycle,
    /// Press what has the focus.
    Confirm,
    /// A key that stands for an action, wherever the focus is.
    Shortcut(Action),
}

impl Intent {
    pub(super) fn shortcut(action: impl Into<Action>) -> Self {
        Self::Shortcut(action.into())
    }
}
