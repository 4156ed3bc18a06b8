//! What makes a node a button.

use bevy::prelude::*;

use crate::game::messages::Action;

/// A node that sends an action when it is pressed. Its outline shows while it has the focus.
#[derive(Component, Clone, Copy, Debug)]
#[require(Outline::new(px(4), px(1), Color::NONE))]
pub struct Button {
    pub action: Action,
    /// Whether it has the focus when its screen or dialog opens.
    pub is_main: bool,
}

impl Button {
    pub fn new(action: impl Into<Action>) -> Self {
        Self {
            action: action.into(),
            is_main: false,
        }
    }
}
