//! The board on screen: sprites that follow the rules' events, and the controls that make moves.
//!
//! `changes` reads what the session did. A new position goes to `dealing`, and a phase of a turn
//! to `events`, which picks each event's animation from `arranging`, `breaking`, `falling` or
//! `blasts`. Those are built on three system parameters:
//!
//! - `Sprites` knows which entity shows each layer of each cell.
//! - `Animator` plays tweens and sounds at the speed of the turn.
//! - `Effects` adds what belongs to no cell: shards, rings, rays and floating points.
//!
//! A tween changes a [`Pose`], which is measured in cells. `projection` puts it on the screen.

mod animator;
mod arranging;
mod blasts;
mod breaking;
mod changes;
mod controls;
mod counters;
mod dealing;
mod effects;
mod events;
mod falling;
mod geometry;
mod gestures;
mod hints;
mod marks;
mod particles;
mod pose;
mod projection;
mod scope;
mod sprites;
mod steering;
mod tray;

use bevy::prelude::*;
pub use controls::Controls;
pub use counters::GoalCounter;
pub use geometry::{BoardArea, Geometry};
pub use pose::Pose;
pub use sprites::{Layer, Shown, SpriteIndex};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        scope::plugin,
        steering::plugin,
        geometry::plugin,
        changes::plugin,
        dealing::plugin,
        particles::plugin,
        marks::plugin,
        hints::plugin,
        animator::plugin,
        projection::plugin,
        tray::plugin,
    ));
}
