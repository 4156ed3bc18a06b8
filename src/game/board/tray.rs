//! The picture of the tray under the cells, which is drawn again for each level and size.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use bevy::prelude::*;

use super::{
    geometry::Geometry,
    pose::{Pose, depth},
};
use crate::{
    art::{self, Embedded, Palette, TRAY_MARGIN},
    game::{
        look::{Pixels, Scenery, Viewport},
        runtime::{Cores, Job, Waker},
        schedule::{Step, Stepped},
        session::Session,
    },
    level::Level,
};

/// In pixels. It keeps the picture within what any GPU takes.
const LARGEST_SIDE: f32 = 2000.0;
/// A cell's pixels are rounded up to a multiple of this, so that a resize seldom draws again.
const CELL_PIXELS_STEP: u32 = 10;

/// All that a tray's picture depends on.
struct Subject {
    level: Arc<Level>,
    scenery: &'static str,
    cell_pixels: u32,
}

#[derive(Component, Default)]
struct Tray {
    /// What is being drawn, or was drawn last.
    subject: Option<Subject>,
    job: Job<Pixels>,
}

impl Tray {
    fn is_of_level(&self, level: &Arc<Level>) -> bool {
        let subject = self.subject.as_ref();
        subject.is_some_and(|subject| Arc::ptr_eq(&subject.level, level))
    }

    /// A new level is drawn at once. A new look waits for the picture that is under way.
    fn should_draw(&self, wanted: &Subject) -> bool {
        let Some(subject) = &self.subject else {
            return true;
        };
        let looks_right =
            subject.scenery == wanted.scenery && subject.cell_pixels == wanted.cell_pixels;
        !self.is_of_level(&wanted.level) || (!looks_right && !self.job.is_running())
    }
}

/// A tray that is invisible until its first picture is drawn.
pub fn blank_tray() -> impl Bundle {
    (
        Tray::default(),
        Sprite::sized(Vec2::ONE),
        Pose::new(Vec2::ZERO, depth::TRAY).with_alpha(0.0),
    )
}

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::DrawTray,
        (show_tray, draw_tray).run_if(resource_exists::<Session>),
    );
}

/// The tray's width and height, in cells.
fn tray_size(level: &Level) -> Vec2 {
    let setup = level.setup();
    Vec2::new(setup.width.into(), setup.height.into()) + 2.0 * TRAY_MARGIN
}

/// Takes a finished picture, and lays the tray under the board. Another level's tray is hidden.
fn show_tray(
    tray: Single<(&mut Tray, &mut Sprite, &mut Pose)>,
    session: Res<Session>,
    geometry: Res<Geometry>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut tray, mut sprite, mut pose) = tray.into_inner();
    let finished = tray.job.take();
    let mut alpha = pose.alpha;
    if !tray.is_of_level(&session.level) {
        alpha = 0.0;
    } else if let Some(picture) = finished {
        sprite.image = images.add(picture);
        alpha = 1.0;
    }
    // A quarter turn and a flip make rows into columns.
    let wanted = Pose {
        scale: tray_size(&session.level),
        angle: if geometry.turned { FRAC_PI_2 } else { 0.0 },
        alpha,
        ..Pose::new(geometry.middle(), depth::TRAY)
    };
    if *pose != wanted {
        *pose = wanted;
        sprite.flip_y = geometry.turned;
    }
}

/// Starts on a new picture if the last is out of date.
fn draw_tray(
    mut tray: Single<&mut Tray>,
    session: Res<Session>,
    geometry: Res<Geometry>,
    viewport: Res<Viewport>,
    scenery: Res<Scenery>,
    waker: Res<Waker>,
) {
    let most_pixels = (LARGEST_SIDE / tray_size(&session.level).max_element()) as u32;
    let cell_pixels = ((geometry.cell * viewport.density) as u32)
        .max(1)
        .next_multiple_of(CELL_PIXELS_STEP)
        .min(most_pixels);
    let wanted = Subject {
        level: session.level.clone(),
        scenery: scenery.name,
        cell_pixels,
    };
    if geometry.hidden || !tray.should_draw(&wanted) {
        return;
    }
    let subject = (session.level.clone(), scenery.name.to_owned(), cell_pixels);
    tray.subject = Some(wanted);
    tray.job.start(Cores::One, &waker, draw, subject);
}

fn draw((level, theme, cell_pixels): (Arc<Level>, String, u32)) -> Pixels {
    let palette = Palette::named(&theme);
    Pixels::of(art::draw_tray(
        &Embedded,
        level.setup(),
        palette,
        cell_pixels,
    ))
}
