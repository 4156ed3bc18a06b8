//! Hints, asked for or after a pause, and the nudge of a Fuse that is nearly out.

use std::time::Duration;

use bevy::prelude::*;

use super::{Controls, Layer, Pose, cast::Stagehand, geometry::place};
use crate::{
    art::Icon,
    bots::hint,
    game::{
        messages::{BoardChange, LevelCommand, Sound},
        player::WayToPlay,
        runtime::{Crew, Job, Wakefulness, Waker},
        schedule::{Dialog, Screen, Step, Stepped, Turn},
        tween::hump,
    },
    rules::{Cell, Move, Piece, Style},
};

#[derive(Default)]
struct Hinting {
    /// When the player last did something; `None` once they have had their hint.
    idle_since: Option<Duration>,
    job: Job<Option<Move>>,
}

const HINT_SECONDS: f32 = 2.4;

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::OfferHints,
        offer_hints.run_if(in_state(Screen::Level)),
    );
}

fn offer_hints(
    mut hand: Stagehand,
    (mut orders, mut beats): (MessageReader<LevelCommand>, MessageReader<BoardChange>),
    (turn, dialog, controls): (Res<State<Turn>>, Res<State<Dialog>>, Res<Controls>),
    (time, waker, mut wakefulness): (Res<Time<Real>>, Res<Waker>, ResMut<Wakefulness>),
    mut hinting: Local<Hinting>,
) {
    let asked = orders
        .read()
        .filter(|&&order| order == LevelCommand::Hint)
        .count()
        > 0;
    let disturbed = BoardChange::any_visible(&mut beats);
    if disturbed
        || *turn != Turn::Waiting
        || *dialog != Dialog::None
        || hand.session.lesson().is_some()
        || hand.session.way == WayToPlay::Watch
    {
        *hinting = Hinting {
            idle_since: Some(time.elapsed()),
            ..default()
        };
        return;
    }
    let unasked = hand.profile.settings.hints
        && hand.session.way.offers_help()
        && controls.selected.is_none();
    let due_in = hinting.idle_since.filter(|_| unasked).map(|since| {
        (since + Duration::from_secs_f32(hand.theme.idle)).saturating_sub(time.elapsed())
    });
    due_in
        .into_iter()
        .for_each(|delay| wakefulness.wake_in(delay));
    if asked || due_in == Some(Duration::ZERO) {
        let game = hand.session.shown.clone();
        hinting.idle_since = None;
        hinting.job.start(Crew::Helper, &waker, move || hint(&game));
    }
    if let Some(mv) = hinting.job.take().flatten() {
        hand.show_hint(mv);
    }
    if turn.is_changed() {
        let is_short = |piece| matches!(piece, Some(Piece::Candy(_, Style::Fuse(..=3))));
        let short: Vec<_> = hand
            .session
            .shown
            .tiles()
            .filter(|(_, tile)| is_short(tile.piece))
            .collect();
        short
            .into_iter()
            .for_each(|(cell, _)| hand.wiggle(cell, Vec2::ZERO));
    }
}

impl Stagehand<'_, '_> {
    fn wiggle(&mut self, cell: Cell, toward: Vec2) {
        let Some(&entity) = self.cast.get(&(cell, Layer::Piece)) else {
            return;
        };
        let rest = self.rest(cell, Layer::Piece);
        self.animate(entity, false, (0.0, HINT_SECONDS), move |t| {
            let beat = hump((t * 4.0).fract());
            rest.moved(rest.at + toward * 0.22 * beat)
                .scaled(1.0 + 0.12 * beat)
        });
    }

    fn show_hint(&mut self, mv: Move) {
        let lit = if let Move::Swap(from, to) = mv {
            vec![from, to]
        } else {
            self.cells_of(mv)
        };
        for &cell in &lit {
            self.wiggle(
                cell,
                if let Move::Swap(from, to) = mv {
                    place(from) + place(to) - 2.0 * place(cell)
                } else {
                    Vec2::ZERO
                },
            );
        }
        for cell in mv.cells() {
            let sprite = self
                .pictures
                .tinted(Icon::FxCell, Color::srgb(1.0, 0.95, 0.6));
            self.flash(sprite, false, (0.0, HINT_SECONDS), move |t| {
                Pose::new(place(cell), 2.0).faded(0.6 * hump((t * 4.0).fract()))
            });
        }
        self.cue(Sound::Hint, 0.0);
    }
}
