//! The HUD's figures, which follow the board on show without the HUD being rebuilt.

use bevy::prelude::*;

use crate::{
    game::{
        locale::figure,
        messages::{Cue, Sound},
        runtime::Wakefulness,
        schedule::{Screen, Step, Stepped},
        session::{InPlay, Session},
        tween::{hump, tween},
    },
    rules::{Goal, Progress, Status},
};

/// How far along the meter the second star is, whatever its score.
pub const SECOND_STAR_AT: f32 = 0.58;
const LOW_MOVES: u32 = 5;
const LOW_SECONDS: u32 = 10;
const LOW_COLOR: Color = Color::srgb(1.0, 0.95, 0.3);
/// How fast the shown score catches up, each second.
const ROLL_RATE: f64 = 9.0;
const PULSE_SECONDS: f32 = 0.3;

/// What a node of the HUD shows.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Readout {
    Moves,
    Seconds,
    Score,
    /// What the goal of this index still lacks.
    Goal(usize),
    /// The tick that takes that count's place.
    GoalMet(usize),
    /// The filled part of the bar of stars.
    Meter,
    /// The lit star of this index on that bar.
    Star(usize),
}

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::UpdateReadouts,
        update_readouts.run_if(in_state(Screen::Level)),
    );
}

fn update_readouts(
    mut readouts: Query<(
        Entity,
        Ref<Readout>,
        &mut Node,
        Option<(&mut Text, &mut TextColor)>,
    )>,
    game: InPlay,
    time: Res<Time>,
    mut commands: Commands,
    mut cues: MessageWriter<Cue>,
    mut wakefulness: ResMut<Wakefulness>,
    mut rolling_score: Local<i64>,
) {
    let session = &game.session;
    if *rolling_score != session.shown.standing().score {
        *rolling_score = roll(*rolling_score, &game, time.delta_secs_f64());
        wakefulness.stay_awake();
    }
    let figures = Figures::new(session, *rolling_score);
    let is_playing = session.shown.standing().status == Status::Playing;

    for (entity, readout, mut node, text) in &mut readouts {
        if *readout == Readout::Meter {
            let width = percent(100.0 * figures.meter_share());
            if node.width != width {
                node.width = width;
            }
            continue;
        }
        let reading = figures.read(*readout);
        let has_changed = reading.show(node, text, *readout);
        if !has_changed || !reading.is_shown || readout.is_added() {
            continue;
        }
        // The score and a clock with time to spare change too often to draw the eye to.
        if *readout == Readout::Score || (*readout == Readout::Seconds && !reading.is_low) {
            continue;
        }
        commands.entity(entity).insert(pulse(reading.is_low));
        if matches!(*readout, Readout::GoalMet(_)) {
            cues.write(Sound::GoalDone.into());
        } else if reading.is_low && is_playing {
            cues.write(Sound::Tick.into());
        }
    }
}

/// The shown score, some seconds nearer to the real one. It rolls up, but jumps down.
fn roll(shown: i64, game: &InPlay, seconds: f64) -> i64 {
    let score = game.session.shown.standing().score;
    if score <= shown || game.history.replay.steps.is_empty() {
        return score;
    }
    let gain = (score - shown) as f64 * (ROLL_RATE * seconds).min(1.0);
    shown + (gain as i64).max(1)
}

fn pulse(is_strong: bool) -> impl Bundle {
    let swell = if is_strong { 0.6 } else { 0.25 };
    tween(0.0, PULSE_SECONDS, 1.0, move |progress| {
        UiTransform::from_scale(Vec2::splat(1.0 + swell * hump(progress)))
    })
}

/// What one readout should show.
#[derive(Default)]
struct Reading {
    text: String,
    is_shown: bool,
    /// Whether it is a limit that has nearly run out.
    is_low: bool,
}

impl Reading {
    fn text(text: String, is_shown: bool) -> Self {
        Self {
            text,
            is_shown,
            is_low: false,
        }
    }

    fn icon(is_shown: bool) -> Self {
        Self::text(String::new(), is_shown)
    }

    fn limit(text: String, is_low: bool) -> Self {
        Self {
            text,
            is_shown: true,
            is_low,
        }
    }

    /// Writes only what differs, since a write has the HUD laid out again. Returns whether a
    /// text now reads differently, or an icon has come or gone.
    fn show(
        &self,
        node: Mut<Node>,
        text: Option<(Mut<Text>, Mut<TextColor>)>,
        readout: Readout,
    ) -> bool {
        let display = if self.is_shown {
            Display::Flex
        } else {
            Display::None
        };
        let was_toggled = node
            .map_unchanged(|node| &mut node.display)
            .set_if_neq(display);
        let Some((mut text, mut color)) = text else {
            return was_toggled;
        };
        if matches!(readout, Readout::Moves | Readout::Seconds) {
            let wanted = if self.is_low { LOW_COLOR } else { Color::WHITE };
            color.set_if_neq(TextColor(wanted));
        }
        if text.0 == self.text {
            return false;
        }
        text.0.clone_from(&self.text);
        true
    }
}

/// All that the readouts show in one frame.
struct Figures {
    moves_left: Option<u32>,
    seconds_left: Option<u32>,
    /// This stage's score, as far as it has rolled.
    score: i64,
    /// The score of the stages before this one.
    carried: i64,
    goals: Vec<Progress>,
    /// The score at which each star is lit.
    star_scores: [i64; 3],
}

impl Figures {
    fn new(session: &Session, score: i64) -> Self {
        let standing = session.shown.standing();
        let [second, third] = session.level.setup().stars.unwrap_or([1, 1]);
        Self {
            moves_left: standing.moves_left,
            seconds_left: standing.seconds_left,
            score,
            carried: session.total(&session.shown) - standing.score,
            goals: session.shown.progress(),
            star_scores: [1, second, third],
        }
    }

    fn read(&self, readout: Readout) -> Reading {
        match readout {
            Readout::Moves => match self.moves_left {
                Some(moves) => Reading::limit(moves.to_string(), moves <= LOW_MOVES),
                None => Reading::default(),
            },
            Readout::Seconds => match self.seconds_left {
                Some(seconds) => {
                    let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
                    Reading::limit(clock, seconds <= LOW_SECONDS)
                }
                None => Reading::default(),
            },
            Readout::Score => Reading::text(figure(self.carried + self.score), true),
            Readout::Goal(index) => {
                Reading::text(figure(self.goal_count(index)), self.missing(index) > 0)
            }
            Readout::GoalMet(index) => Reading::icon(self.missing(index) == 0),
            Readout::Star(index) => Reading::icon(self.score >= self.star_scores[index]),
            Readout::Meter => Reading::icon(true),
        }
    }

    fn missing(&self, index: usize) -> i64 {
        self.goals.get(index).map_or(0, |goal| goal.missing)
    }

    /// A goal of points shows its target. Any other counts down.
    fn goal_count(&self, index: usize) -> i64 {
        match self.goals.get(index).map(|progress| progress.goal) {
            Some(Goal::Score(points)) => self.carried + points,
            _ => self.missing(index),
        }
    }

    /// How full the meter is, from 0 to 1.
    fn meter_share(&self) -> f32 {
        let [_, second, third] = self.star_scores;
        SECOND_STAR_AT * self.share_between(0, second)
            + (1.0 - SECOND_STAR_AT) * self.share_between(second, third)
    }

    fn share_between(&self, from: i64, to: i64) -> f32 {
        ((self.score - from) as f32 / (to - from).max(1) as f32).clamp(0.0, 1.0)
    }
}
