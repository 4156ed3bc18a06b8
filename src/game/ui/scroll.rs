//! Lists that scroll.

use bevy::prelude::*;

/// A node whose content the wheel, a drag or the focus moves.
#[derive(Component, Default)]
#[require(ScrollPosition)]
pub struct ScrollList {
    /// What is left of a flick, in units of the interface a second.
    pub(super) velocity: Vec2,
}

/// How far a list can scroll, in units of the interface.
pub fn scroll_range(node: &ComputedNode) -> Vec2 {
    let overflow = node.content_size() - node.size();
    (overflow * node.inverse_scale_factor()).max(Vec2::ZERO)
}

/// Moves a list by this many units, as far as its ends allow.
pub fn scroll_by(position: &mut ScrollPosition, node: &ComputedNode, distance: Vec2) {
    let range = scroll_range(node);
    // The position is past the end if the list has shrunk since it was set.
    let current = position.0.min(range);
    position.0 = (current + distance).min(range).max(Vec2::ZERO);
}
