//! The board on screen: sprites that follow the rules' events, and the controls that make moves.

mod breaking;
mod cast;
mod choreography;
mod controls;
mod effects;
mod falling;
mod geometry;
mod guidance;
mod motion;
mod tray;

use bevy::prelude::*;
pub use cast::{Cast, Layer, Shown};
pub use controls::Controls;
pub use geometry::{BoardArea, Geometry};
pub use motion::{Pose, ease, hump, tween};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        controls::plugin,
        geometry::plugin,
        choreography::plugin,
        guidance::plugin,
        motion::plugin,
        tray::plugin,
    ));
}
