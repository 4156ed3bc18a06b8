//! Particles get their entities only as they become due, so a large blast is spread over its frames.

use bevy::prelude::*;

use super::{Cast, Pose, cast::OnBoard, motion::Fleeting};
use crate::{
    art::Icon,
    game::{
        look::Pictures,
        runtime::Wakefulness,
        schedule::{Step, Stepped},
        tween::tween,
    },
};

pub struct Particle {
    pub icon: Icon,
    pub tint: Color,
    /// Seconds until it is due.
    pub delay: f32,
    pub seconds: f32,
    pub pose: Box<dyn Fn(f32) -> Pose + Send + Sync>,
}

/// Of all passing sprites, not only particles.
const MOST_ON_SHOW: usize = 400;
const MOST_IN_A_FRAME: usize = 48;
/// A particle that has found no room for this many seconds is dropped.
const LATEST: f32 = 0.1;

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::EmitParticles,
        emit.run_if(|cast: Res<Cast>| !cast.particles.is_empty()),
    );
}

fn emit(
    mut commands: Commands,
    (mut cast, mut wakefulness): (ResMut<Cast>, ResMut<Wakefulness>),
    (pictures, time): (Res<Pictures>, Res<Time>),
    on_show: Query<(), With<Fleeting>>,
) {
    let room = MOST_ON_SHOW.saturating_sub(on_show.iter().len());
    let due = cast
        .particles
        .extract_if(.., |particle| particle.delay <= 0.0);
    for Particle {
        icon,
        tint,
        seconds,
        pose,
        ..
    } in due.take(room.min(MOST_IN_A_FRAME))
    {
        commands.spawn((
            OnBoard,
            Fleeting,
            pictures.tinted(icon, tint),
            tween(0.0, seconds, 1.0, pose),
        ));
    }
    cast.particles.retain(|particle| particle.delay > -LATEST);
    cast.particles
        .iter_mut()
        .for_each(|particle| particle.delay -= time.delta_secs());
    wakefulness.stay_awake();
}
