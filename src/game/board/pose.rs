//! Where and how a thing on the board is drawn. Poses are in cells, so a resize changes none.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

use crate::game::schedule::Screen;

/// What lies over what, from the bottom up.
pub mod depth {
    pub const TRAY: f32 = 0.0;
    pub const JELLY: f32 = 1.0;
    pub const HIGHLIGHT: f32 = 2.0;
    pub const PIECE: f32 = 3.0;
    pub const COVER: f32 = 5.0;
    pub const TUTORIAL_SHADE: f32 = 10.0;
    pub const EFFECT: f32 = 20.0;
    pub const OVER_EFFECT: f32 = 21.0;
    /// A Bee in flight, and the hammer.
    pub const STRIKER: f32 = 22.0;
    pub const FLYING_TO_GOAL: f32 = 23.0;
    /// The tutorial's hand, and the points that a Pop group would score.
    pub const ADVICE: f32 = 24.0;
    pub const FLOATING_TEXT: f32 = 25.0;

    /// Lifts a sprite over the others of its layer, and leaves it under the next layer.
    pub const RAISE: f32 = 0.5;
}

/// Everything that a new position sweeps away, which is all of the board but its tray.
#[derive(Component)]
#[require(DespawnOnExit::<Screen>(Screen::Level))]
pub struct OnBoard;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility::Hidden, NoFrustumCulling)]
pub struct Pose {
    /// In the board's columns and rows.
    pub at: Vec2,
    /// In cells to the right and down the screen, however the board is turned.
    pub offset: Vec2,
    pub scale: Vec2,
    /// In radians, clockwise.
    pub angle: f32,
    pub alpha: f32,
    pub depth: f32,
    /// Nothing shows above this row coordinate.
    pub ceiling: Option<f32>,
}

impl Pose {
    /// Upright, opaque and one cell in size.
    pub fn new(at: Vec2, depth: f32) -> Self {
        Self {
            at,
            offset: Vec2::ZERO,
            scale: Vec2::ONE,
            angle: 0.0,
            alpha: 1.0,
            depth,
            ceiling: None,
        }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self {
            scale: self.scale * factor,
            ..self
        }
    }

    pub fn moved_to(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    pub fn with_alpha(self, alpha: f32) -> Self {
        Self { alpha, ..self }
    }
}

/// A pose for each `t`, from 0 at the start of an animation to 1 at its end.
pub trait Motion: Fn(f32) -> Pose + Send + Sync + 'static {}

impl<F: Fn(f32) -> Pose + Send + Sync + 'static> Motion for F {}
