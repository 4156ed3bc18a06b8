//! Poses in cells, and their way onto the screen.

use bevy::{
    camera::visibility::{NoFrustumCulling, VisibilitySystems},
    prelude::*,
};
use bevy_tweening::TweenAnim;

use super::geometry::{self, Geometry};
use crate::game::{
    look::{Pictures, Viewport},
    schedule::{Step, Stepped},
};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility::Hidden, NoFrustumCulling)]
pub struct Pose {
    /// In the board's columns and rows.
    pub at: Vec2,
    /// In cells to the right and down the screen, however the board is turned.
    pub offset: Vec2,
    pub scale: Vec2,
    /// Clockwise, from the board's rows.
    pub angle: f32,
    pub alpha: f32,
    pub depth: f32,
    /// Nothing shows above this row coordinate.
    pub ceiling: Option<f32>,
}

impl Pose {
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

    pub fn scaled(self, by: f32) -> Self {
        Self {
            scale: self.scale * by,
            ..self
        }
    }

    pub fn moved(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    pub fn faded(self, alpha: f32) -> Self {
        Self { alpha, ..self }
    }
}

/// Despawned when its tween is over.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct Fleeting;

/// Keeps its size in pixels, as a font needs, and is scaled by this much to a cell.
#[derive(Component)]
pub struct PixelsPerCell(pub f32);

/// Moves the whole board, in cells.
#[derive(Component, Default)]
pub struct Shake(pub Vec2);

pub fn plugin(app: &mut App) {
    app.add_step(Step::DespawnFinishedSprites, sweep);
    app.add_systems(
        PostUpdate,
        project
            .after(geometry::fit)
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::VisibilityPropagate)
            .before(VisibilitySystems::CalculateBounds),
    );
    app.world_mut().spawn(Shake::default());
}

fn sweep(mut commands: Commands, done: Query<Entity, (With<Fleeting>, Without<TweenAnim>)>) {
    done.iter()
        .for_each(|entity| commands.entity(entity).despawn());
}

type Projected<'a> = (
    Ref<'a, Pose>,
    &'a mut Transform,
    &'a mut Visibility,
    Option<&'a mut Sprite>,
    Option<&'a PixelsPerCell>,
);

fn project(
    mut posed: Query<Projected>,
    (geometry, viewport, pictures): (Res<Geometry>, Res<Viewport>, Res<Pictures>),
    shake: Single<Ref<Shake>>,
) {
    let all = geometry.is_changed()
        || viewport.is_changed()
        || pictures.is_changed()
        || shake.is_changed();
    for (pose, mut transform, mut visibility, sprite, pixels) in posed
        .iter_mut()
        .filter(|(pose, ..)| all || pose.is_changed())
    {
        let cut = pose
            .ceiling
            .map_or(0.0, |ceiling| (ceiling - pose.at.y + 0.5).clamp(0.0, 1.0));
        let shows =
            !geometry.hidden && cut < 1.0 && pose.alpha > 0.0 && pose.scale.min_element() > 0.0;
        visibility.set_if_neq(if shows {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let point = geometry.to_window(pose.at + Vec2::Y * cut / 2.0)
            + (pose.offset + shake.0) * geometry.cell;
        let scale = pose.scale * Vec2::new(1.0, 1.0 - cut) * geometry.cell
            / pixels.map_or(1.0, |pixels| pixels.0);
        *transform = Transform {
            translation: viewport.to_world(point).extend(pose.depth),
            rotation: Quat::from_rotation_z(-pose.angle),
            scale: scale.extend(1.0),
        };
        if let Some(mut sprite) = sprite {
            let side = pictures.cell as f32;
            sprite.rect = (cut > 0.0).then(|| Rect::new(0.0, cut * side, side, side));
            sprite.color.set_alpha(pose.alpha.min(1.0));
        }
    }
}
