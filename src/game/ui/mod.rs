//! Buttons, panels and text, and how intents reach them.

mod element;
mod focus;
mod guard;
mod notice;
mod press;
mod widgets;

use bevy::prelude::*;
pub use element::{Element, column, row};
pub use focus::Focus;
pub use press::{Button, InDialog, Scrolls, Unclaimed};
pub use widgets::{BLUE, GOLD, GREEN, INK, PINK, VIOLET, Widgets};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((guard::plugin, press::plugin, focus::plugin, notice::plugin));
}
