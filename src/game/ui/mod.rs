//! Buttons, panels and text, and how intents reach them.

mod animate;
mod button;
mod colors;
mod element;
mod focus;
mod guard;
mod notice;
mod panel;
mod press;
mod scroll;
mod targets;
mod unclaimed;
mod widgets;

use bevy::prelude::*;
pub use button::Button;
pub use colors::{BLUE, GOLD, GREEN, INK, PINK, VIOLET};
pub use element::{Element, column, row};
pub use focus::Focus;
pub use scroll::ScrollList;
pub use targets::DialogRoot;
pub use unclaimed::Unclaimed;
pub use widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Unclaimed>();
    app.add_plugins((
        guard::plugin,
        press::plugin,
        focus::plugin,
        animate::plugin,
        notice::plugin,
    ));
}
