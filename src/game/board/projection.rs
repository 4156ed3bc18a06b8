//! Turns each pose, which is in cells, into a transform on the screen.

use bevy::{camera::visibility::VisibilitySystems, ecs::query::QueryData, prelude::*};

use super::{
    geometry::{Geometry, fit_board},
    pose::Pose,
};
use crate::game::look::{Pictures, Viewport};

/// For text, which has a size in pixels: this many of them are drawn as one cell.
#[derive(Component)]
pub struct PixelsPerCell(pub f32);

/// Moves the whole board, in cells.
#[derive(Component, Default)]
pub struct Shake(pub Vec2);

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        project_poses
            .after(fit_board)
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::VisibilityPropagate)
            .before(VisibilitySystems::CalculateBounds),
    );
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Posed {
    pose: Ref<'static, Pose>,
    transform: &'static mut Transform,
    visibility: &'static mut Visibility,
    sprite: Option<&'static mut Sprite>,
    pixels_per_cell: Option<&'static PixelsPerCell>,
}

fn project_poses(
    mut posed: Query<Posed>,
    geometry: Res<Geometry>,
    viewport: Res<Viewport>,
    pictures: Res<Pictures>,
    shake: Single<Ref<Shake>>,
) {
    let all_are_stale = geometry.is_changed()
        || viewport.is_changed()
        || pictures.is_changed()
        || shake.is_changed();
    for mut item in &mut posed {
        if !all_are_stale && !item.pose.is_changed() {
            continue;
        }
        let pose = *item.pose;
        let cut = share_above_ceiling(&pose);
        let is_visible =
            !geometry.hidden && cut < 1.0 && pose.alpha > 0.0 && pose.scale.min_element() > 0.0;
        item.visibility.set_if_neq(if is_visible {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });

        let point = geometry.to_window(pose.at + Vec2::Y * cut / 2.0)
            + (pose.offset + shake.0) * geometry.cell;
        let own_size = item.pixels_per_cell.map_or(1.0, |pixels| pixels.0);
        let scale = pose.scale * Vec2::new(1.0, 1.0 - cut) * geometry.cell / own_size;
        *item.transform = Transform {
            translation: viewport.to_world(point).extend(pose.depth),
            rotation: Quat::from_rotation_z(-pose.angle),
            scale: scale.extend(1.0),
        };

        if let Some(mut sprite) = item.sprite {
            let side = pictures.cell as f32;
            sprite.rect = if cut > 0.0 {
                Some(Rect::new(0.0, cut * side, side, side))
            } else {
                None
            };
            sprite.color.set_alpha(pose.alpha.min(1.0));
        }
    }
}

/// How much of a sprite's height is cut off by its ceiling, from 0 to 1.
fn share_above_ceiling(pose: &Pose) -> f32 {
    match pose.ceiling {
        Some(ceiling) => (ceiling - pose.at.y + 0.5).clamp(0.0, 1.0),
        None => 0.0,
    }
}
