//! Buttons, panels and text, and how intents reach them.

mod element;
mod focus;
mod guard;
mod kit;
mod notice;
mod press;

use bevy::prelude::*;
pub use element::{Element, column, row};
pub use focus::Focus;
pub use kit::{BLUE, GOLD, GREEN, INK, Kit, PINK, VIOLET};
pub use press::{Button, InDialog, Scrolls, Unclaimed};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((guard::plugin, press::plugin, focus::plugin, notice::plugin));
}
