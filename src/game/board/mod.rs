//! The board on screen: sprites that follow the rules' events, and the controls that make moves.

mod arranging;
mod breaking;
mod cast;
mod choreography;
mod controls;
mod dealing;
mod effects;
mod falling;
mod geometry;
mod hints;
mod marks;
mod motion;
mod particles;
mod tray;

use bevy::prelude::*;
pub use cast::{Cast, Layer, Shown};
pub use controls::Controls;
pub use geometry::{BoardArea, Geometry, GoalCounter};
pub use motion::Pose;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        controls::plugin,
        geometry::plugin,
        choreography::plugin,
        dealing::plugin,
        particles::plugin,
        marks::plugin,
        hints::plugin,
        motion::plugin,
        tray::plugin,
    ));
}
