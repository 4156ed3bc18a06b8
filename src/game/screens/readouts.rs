//! The HUD's figures, which follow the board on show.

use bevy::prelude::*;

use super::Backlog;
use crate::{
    game::{
        locale::figure,
        messages::{Cue, Sound},
        runtime::Wakefulness,
        schedule::{Screen, Step, Stepped},
        session::Session,
        tween::{hump, tween},
    },
    rules::{Goal, Status},
};

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Readout {
    Moves,
    Seconds,
    Score,
    Goal(usize),
    GoalMet(usize),
    Meter,
    Star(u8),
}

/// How far along the meter the second star is, whatever its score.
pub const SECOND_STAR_AT: f32 = 0.58;
const LOW_MOVES: u32 = 5;
const LOW_SECONDS: u32 = 10;
/// How fast the shown score catches up, each second.
const ROLL: f64 = 9.0;

pub fn plugin(app: &mut App) {
    let is_current = |backlog: Res<Backlog>| !backlog.has_screen();
    let has_hud = in_state(Screen::Level)
        .and_then(resource_exists::<Session>)
        .and_then(is_current);
    app.add_step(Step::UpdateReadouts, update.run_if(has_hud));
}

type Shown<'a> = (
    Entity,
    Ref<'a, Readout>,
    &'a mut Node,
    Option<(&'a mut Text, &'a mut TextColor)>,
);

fn update(
    mut readouts: Query<Shown>,
    (session, time): (Res<Session>, Res<Time>),
    (mut commands, mut cues): (Commands, MessageWriter<Cue>),
    mut wakefulness: ResMut<Wakefulness>,
    mut rolled: Local<i64>,
) {
    let (standing, progress) = (session.shown.standing(), session.shown.progress());
    let behind = standing.score - *rolled;
    *rolled = if behind > 0 && !session.history.replay.steps.is_empty() {
        *rolled + ((behind as f64 * (ROLL * time.delta_secs_f64()).min(1.0)) as i64).max(1)
    } else {
        standing.score
    };
    if behind != 0 {
        wakefulness.stay_awake();
    }
    let carried = session.total(&session.shown) - standing.score;
    let [second, third] = session.level.setup().stars.unwrap_or([1, 1]);
    let missing = |index: usize| progress.get(index).map_or(0, |goal| goal.missing);
    for (entity, readout, mut node, text) in &mut readouts {
        let (words, is_low, shows) = match *readout {
            Readout::Moves => standing.moves_left.map_or_else(default, |moves| {
                (moves.to_string(), moves <= LOW_MOVES, true)
            }),
            Readout::Seconds => standing.seconds_left.map_or_else(default, |left| {
                (
                    format!("{}:{:02}", left / 60, left % 60),
                    left <= LOW_SECONDS,
                    true,
                )
            }),
            Readout::Score => (figure(carried + *rolled), false, true),
            Readout::Goal(index) => match progress.get(index).map(|goal| goal.goal) {
                Some(Goal::Score(points)) => (figure(carried + points), false, missing(index) > 0),
                _ => (figure(missing(index)), false, missing(index) > 0),
            },
            Readout::GoalMet(index) => (String::new(), false, missing(index) == 0),
            Readout::Star(number) => (
                String::new(),
                false,
                *rolled >= [1, second, third][usize::from(number)],
            ),
            Readout::Meter => {
                let part = |from: i64, to: i64| {
                    ((*rolled - from) as f32 / (to - from).max(1) as f32).clamp(0.0, 1.0)
                };
                node.reborrow()
                    .map_unchanged(|node| &mut node.width)
                    .set_if_neq(percent(
                        100.0
                            * (SECOND_STAR_AT * part(0, second)
                                + (1.0 - SECOND_STAR_AT) * part(second, third)),
                    ));
                continue;
            }
        };
        let mut changed = node
            .map_unchanged(|node| &mut node.display)
            .set_if_neq(if shows { Display::Flex } else { Display::None });
        if let Some((text, mut color)) = text {
            changed = text.map_unchanged(|text| &mut text.0).set_if_neq(words)
                && *readout != Readout::Score
                && (is_low || *readout != Readout::Seconds);
            if matches!(*readout, Readout::Moves | Readout::Seconds) {
                color.set_if_neq(TextColor(if is_low {
                    Color::srgb(1.0, 0.95, 0.3)
                } else {
                    Color::WHITE
                }));
            }
        }
        if changed && shows && !readout.is_added() {
            let swell = if is_low { 0.6 } else { 0.25 };
            commands
                .entity(entity)
                .insert(tween(0.0, 0.3, 1.0, move |t| {
                    UiTransform::from_scale(Vec2::splat(1.0 + swell * hump(t)))
                }));
            let sound = if matches!(*readout, Readout::GoalMet(_)) {
                Some(Sound::GoalDone)
            } else {
                (is_low && standing.status == Status::Playing).then_some(Sound::Tick)
            };
            cues.write_batch(sound.map(Cue::from));
        }
    }
}
