//! Particles wait in a queue, and get their entities only as they become due. A large blast makes
//! thousands, and spawning them all in one frame would be a visible hitch.

use bevy::prelude::*;

use super::{
    animator::{Timing, Transient},
    pose::{Motion, OnBoard},
};
use crate::{
    art::Icon,
    game::{
        look::Pictures,
        runtime::Wakefulness,
        schedule::{Step, Stepped},
        tween::tween,
    },
};

/// No particle is spawned while there are this many transient sprites, of any kind.
const MOST_ON_SHOW: usize = 400;
const MOST_IN_A_FRAME: usize = 48;
/// A particle that has found no room for this many seconds is dropped.
const MOST_SECONDS_LATE: f32 = 0.1;

pub struct Particle {
    pub icon: Icon,
    pub tint: Color,
    /// In real seconds: the turn's speed is already counted. The delay runs down in the queue.
    pub timing: Timing,
    pub motion: Box<dyn Motion>,
}

/// The particles that have no entity yet.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct ParticleQueue(Vec<Particle>);

pub fn plugin(app: &mut App) {
    app.add_step(Step::EmitParticles, emit_due_particles.run_if(any_waiting));
}

fn any_waiting(queue: Option<Res<ParticleQueue>>) -> bool {
    queue.is_some_and(|queue| !queue.is_empty())
}

fn emit_due_particles(
    mut commands: Commands,
    mut queue: ResMut<ParticleQueue>,
    mut wakefulness: ResMut<Wakefulness>,
    pictures: Res<Pictures>,
    time: Res<Time>,
    on_show: Query<(), With<Transient>>,
) {
    let room = MOST_ON_SHOW.saturating_sub(on_show.iter().len());
    let due = queue.extract_if(.., |particle| particle.timing.delay <= 0.0);
    for particle in due.take(room.min(MOST_IN_A_FRAME)) {
        commands.spawn((
            OnBoard,
            Transient,
            pictures.tinted(particle.icon, particle.tint),
            tween(0.0, particle.timing.seconds, 1.0, particle.motion),
        ));
    }
    queue.retain(|particle| particle.timing.delay > -MOST_SECONDS_LATE);
    for particle in queue.iter_mut() {
        particle.timing.delay -= time.delta_secs();
    }
    wakefulness.stay_awake();
}
