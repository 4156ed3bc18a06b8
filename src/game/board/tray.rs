//! The tray's picture, drawn again for each level and size.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Geometry, Pose};
use crate::{
    art::{TRAY_MARGIN, tray},
    game::{
        look::{Scenery, Viewport, image},
        runtime::{Crew, Job, Waker},
        schedule::{Step, Stepped},
        session::Session,
    },
    level::Level,
};

/// Keeps the picture within what any GPU takes.
const LARGEST_SIDE: f32 = 2000.0;

#[derive(Component, Default)]
struct Tray {
    wanted: Option<(Arc<Level>, &'static str, u32)>,
    job: Job<Image>,
}

pub fn plugin(app: &mut App) {
    app.world_mut().spawn((
        Tray::default(),
        Sprite::sized(Vec2::ONE),
        Pose::new(Vec2::ZERO, 0.0).faded(0.0),
    ));
    app.add_step(Step::DrawTray, redraw.run_if(resource_exists::<Session>));
}

fn redraw(
    shown: Single<(&mut Tray, &mut Sprite, &mut Pose)>,
    (session, geometry, viewport): (Res<Session>, Res<Geometry>, Res<Viewport>),
    (scenery, waker): (Res<Scenery>, Res<Waker>),
    mut images: ResMut<Assets<Image>>,
) {
    let (mut state, mut sprite, mut pose) = shown.into_inner();
    let setup = session.level.setup();
    let size = Vec2::new(setup.width.into(), setup.height.into()) + 2.0 * TRAY_MARGIN;
    let cell = ((geometry.cell * viewport.density) as u32)
        .max(1)
        .next_multiple_of(10)
        .min((LARGEST_SIDE / size.max_element()) as u32);
    let same_level = state
        .wanted
        .as_ref()
        .is_some_and(|(level, ..)| Arc::ptr_eq(level, &session.level));
    let mut alpha = if same_level { pose.alpha } else { 0.0 };
    if let Some(picture) = state.job.take().filter(|_| same_level) {
        (sprite.image, alpha) = (images.add(picture), 1.0);
    }
    let same_look = state
        .wanted
        .as_ref()
        .is_some_and(|&(_, theme, pixels)| (theme, pixels) == (scenery.name, cell));
    if !geometry.hidden && (!same_level || !(same_look || state.job.is_running())) {
        let (level, palette) = (session.level.clone(), scenery.0);
        state.wanted = Some((level.clone(), palette.name, cell));
        state.job.start(Crew::Helper, &waker, move || {
            image(&tray(level.setup(), palette, cell))
        });
    }
    // A quarter turn and a flip make rows into columns.
    let angle = if geometry.turned {
        std::f32::consts::FRAC_PI_2
    } else {
        0.0
    };
    if pose.set_if_neq(Pose {
        scale: size,
        angle,
        alpha,
        ..Pose::new(geometry.middle(), 0.0)
    }) {
        sprite.flip_y = geometry.turned;
    }
}
