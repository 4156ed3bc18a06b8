//! Plays tweens and sounds on the board, at the speed of the turn.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_tweening::TweenAnim;

use super::pose::{Motion, OnBoard, Pose};
use crate::game::{
    look::Theme,
    messages::{Cue, Sound},
    player::Profile,
    schedule::{Step, Stepped},
    session::{Awaited, Session},
    tween::tween,
};

/// A cascade plays at its own pace for this many rounds. Each one after that is faster.
const UNHURRIED_ROUNDS: u32 = 6;
const HURRY_PER_ROUND: f32 = 0.3;
const MOST_HURRY: f32 = 5.0;

/// When an animation plays, in seconds at normal speed.
#[derive(Clone, Copy)]
pub struct Timing {
    pub delay: f32,
    pub seconds: f32,
}

impl Timing {
    pub fn now(seconds: f32) -> Self {
        Self::after(0.0, seconds)
    }

    pub fn after(delay: f32, seconds: f32) -> Self {
        Self { delay, seconds }
    }

    /// The seconds until it is over.
    pub fn end(self) -> f32 {
        self.delay + self.seconds
    }
}

/// Whether the turn waits for an animation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pacing {
    HoldsTurn,
    Background,
}

/// This entity is despawned when its tween is over.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct Transient;

pub fn plugin(app: &mut App) {
    app.add_step(Step::DespawnFinishedSprites, despawn_finished);
}

fn despawn_finished(
    mut commands: Commands,
    finished: Query<Entity, (With<Transient>, Without<TweenAnim>)>,
) {
    for entity in &finished {
        commands.entity(entity).despawn();
    }
}

#[derive(SystemParam)]
pub struct Animator<'w, 's> {
    /// Whatever spawns or despawns an animated entity must use these too. A second `Commands` in
    /// the same system would be a second queue, and the order between the two would be lost.
    pub commands: Commands<'w, 's>,
    pub theme: Res<'w, Theme>,
    session: Res<'w, Session>,
    profile: Res<'w, Profile>,
    cues: MessageWriter<'w, Cue>,
}

impl Animator<'_, '_> {
    /// The player's chosen speed, raised in a long cascade and in the finale.
    pub fn speed(&self) -> f32 {
        let late_rounds = if self.session.is_still() {
            0
        } else {
            self.session.rounds_shown.saturating_sub(UNHURRIED_ROUNDS)
        };
        let hurry = (1.0 + HURRY_PER_ROUND * late_rounds as f32).min(MOST_HURRY);
        let finale = if self.session.in_finale {
            self.theme.finale_speed
        } else {
            1.0
        };
        self.profile.settings.speed() * hurry * finale
    }

    pub fn reduces_motion(&self) -> bool {
        self.profile.settings.reduced_motion
    }

    /// Plays a motion on an entity, in place of any that it had.
    pub fn animate(&mut self, entity: Entity, pacing: Pacing, timing: Timing, motion: impl Motion) {
        let tween = tween(timing.delay, timing.seconds, self.speed(), motion);
        let mut entity = self.commands.entity(entity);
        match pacing {
            Pacing::HoldsTurn => entity.insert((tween, Awaited)),
            Pacing::Background => entity.insert(tween).remove::<Awaited>(),
        };
    }

    /// Spawns a sprite that lasts as long as its motion.
    pub fn spawn_transient(
        &mut self,
        sprite: impl Bundle,
        pacing: Pacing,
        timing: Timing,
        motion: impl Motion,
    ) {
        let tween = tween(timing.delay, timing.seconds, self.speed(), motion);
        let mut entity = self.commands.spawn((OnBoard, Transient, sprite, tween));
        if pacing == Pacing::HoldsTurn {
            entity.insert(Awaited);
        }
    }

    /// Makes the turn wait, with nothing to show.
    pub fn hold_turn(&mut self, timing: Timing) {
        let anywhere = Pose::new(Vec2::ZERO, 0.0);
        self.spawn_transient((), Pacing::HoldsTurn, timing, move |_| anywhere);
    }

    /// Plays a sound after `delay` seconds at normal speed.
    pub fn play_sound(&mut self, sound: Sound, delay: f32) {
        let delay = delay / self.speed();
        self.cues.write(Cue {
            delay,
            ..sound.into()
        });
    }

    /// Plays a sound at once, this many steps up the major scale.
    pub fn play_note(&mut self, sound: Sound, step: u32) {
        self.cues.write(Cue {
            step,
            ..sound.into()
        });
    }
}
