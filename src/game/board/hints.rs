//! Hints, asked for or after a pause, and the wiggle of a Fuse that is nearly out.

use std::{sync::Arc, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    animator::{Animator, Pacing, Timing},
    controls::Controls,
    events::SHORT_FUSE,
    geometry::centre_of,
    marks::cells_involved,
    pose::{Pose, depth},
    sprites::{Layer, Sprites},
};
use crate::{
    art::Icon,
    bots::hint,
    game::{
        look::{Pictures, Theme},
        messages::{BoardChange, LevelCommand, Sound},
        player::{Profile, WayToPlay},
        runtime::{Cores, Job, Wakefulness, Waker},
        schedule::{Dialog, Screen, Step, Stepped, Turn},
        session::{InPlay, Session},
        tween::hump,
    },
    level::Level,
    rules::{Assist, Cell, Move, Piece, Snapshot, Style},
};

const HINT_SECONDS: f32 = 2.4;
const HINT_PULSES: f32 = 4.0;
const HINT_COLOR: Color = Color::srgb(1.0, 0.95, 0.6);

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::OfferHints,
        offer_hints.run_if(in_state(Screen::Level)),
    );
}

fn offer_hints(
    mut commands: MessageReader<LevelCommand>,
    mut changes: MessageReader<BoardChange>,
    game: InPlay,
    turn: Res<State<Turn>>,
    dialog: Res<State<Dialog>>,
    mut search: HintSearch,
    mut display: HintDisplay,
) {
    let mut is_asked = false;
    for command in commands.read() {
        is_asked |= *command == LevelCommand::Hint;
    }
    let board_changed = BoardChange::any_visible(&mut changes);
    let player_is_choosing = *turn == Turn::Waiting
        && *dialog == Dialog::None
        && game.lesson().is_none()
        && game.session.way != WayToPlay::Watch;
    if board_changed || !player_is_choosing {
        search.cancel();
        return;
    }

    let until_due = search.time_until_unasked_hint();
    if let Some(delay) = until_due {
        search.wakefulness.wake_in(delay);
    }
    if is_asked || until_due == Some(Duration::ZERO) {
        search.start();
    }
    if let Some(Some(mv)) = search.job.take() {
        display.show_hint(mv);
    }
    if turn.is_changed() {
        display.wiggle_short_fuses();
    }
}

/// Decides when a hint is due, and has a bot find it outside the frame.
#[derive(SystemParam)]
struct HintSearch<'w, 's> {
    /// When the player last did something; `None` once they have had their hint.
    idle_since: Local<'s, Option<Duration>>,
    job: Local<'s, Job<Option<Move>>>,
    session: Res<'w, Session>,
    profile: Res<'w, Profile>,
    controls: Res<'w, Controls>,
    theme: Res<'w, Theme>,
    time: Res<'w, Time<Real>>,
    waker: Res<'w, Waker>,
    wakefulness: ResMut<'w, Wakefulness>,
}

impl HintSearch<'_, '_> {
    /// Drops any search, and counts the player's pause from now.
    fn cancel(&mut self) {
        *self.idle_since = Some(self.time.elapsed());
        *self.job = Job::default();
    }

    /// `None` if no hint will come unasked.
    fn time_until_unasked_hint(&self) -> Option<Duration> {
        let is_welcome = self.profile.settings.hints
            && self.session.way.offers_help()
            && self.controls.selected.is_none();
        if !is_welcome {
            return None;
        }
        let due = (*self.idle_since)? + Duration::from_secs_f32(self.theme.idle);
        Some(due.saturating_sub(self.time.elapsed()))
    }

    fn start(&mut self) {
        let position = (self.session.level.clone(), self.session.shown.snapshot());
        *self.idle_since = None;
        self.job.start(Cores::One, &self.waker, find_hint, position);
    }
}

/// A hint rests only on what the player can see, so the game's generator is not needed.
fn find_hint((level, position): (Arc<Level>, Snapshot)) -> Option<Move> {
    hint(&level.start(0, Assist::OFF).restored(&position).ok()?)
}

#[derive(SystemParam)]
struct HintDisplay<'w, 's> {
    animator: Animator<'w, 's>,
    sprites: Sprites<'w>,
    session: Res<'w, Session>,
    pictures: Res<'w, Pictures>,
}

impl HintDisplay<'_, '_> {
    fn show_hint(&mut self, mv: Move) {
        if let Move::Swap(from, to) = mv {
            self.wiggle(from, centre_of(to) - centre_of(from));
            self.wiggle(to, centre_of(from) - centre_of(to));
        } else {
            for cell in cells_involved(&self.session.shown, mv) {
                self.wiggle(cell, Vec2::ZERO);
            }
        }
        let timing = Timing::now(HINT_SECONDS);
        for cell in mv.cells() {
            let highlight = self.pictures.tinted(Icon::FxCell, HINT_COLOR);
            let pose = Pose::new(centre_of(cell), depth::HIGHLIGHT);
            let blink = move |t| pose.with_alpha(0.6 * pulse(t));
            self.animator
                .spawn_transient(highlight, Pacing::Background, timing, blink);
        }
        self.animator.play_sound(Sound::Hint, 0.0);
    }

    fn wiggle_short_fuses(&mut self) {
        let tiles: Vec<_> = self.session.shown.tiles().collect();
        for (cell, tile) in tiles {
            if let Some(Piece::Candy(_, Style::Fuse(..=SHORT_FUSE))) = tile.piece {
                self.wiggle(cell, Vec2::ZERO);
            }
        }
    }

    /// A piece swells a few times, and leans in `direction` as it does.
    fn wiggle(&mut self, cell: Cell, direction: Vec2) {
        let Some(entity) = self.sprites.piece_at(cell) else {
            return;
        };
        let rest = self.sprites.resting_pose(cell, Layer::Piece);
        let timing = Timing::now(HINT_SECONDS);
        let wiggle = move |t| {
            rest.moved_to(rest.at + direction * 0.22 * pulse(t))
                .scaled(1.0 + 0.12 * pulse(t))
        };
        self.animator
            .animate(entity, Pacing::Background, timing, wiggle);
    }
}

/// Goes from 0 to 1 and back, once for each of a hint's pulses.
fn pulse(t: f32) -> f32 {
    hump((t * HINT_PULSES).fract())
}
