//! The one door through which a move enters the game.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{History, Playback, Session, Tutorial};
use crate::{
    game::{
        messages::{Attempt, BoardChange, Happened},
        player::{Booster, Profile},
        schedule::{Screen, Step, Stepped, Turn},
    },
    rules::{IllegalMove, Journal, Mode, Move},
};

/// The starting boosters that are to be placed once the board is dealt.
#[derive(Resource, Default)]
pub struct Starters(pub Vec<Move>);

pub fn plugin(app: &mut App) {
    app.add_step(Step::BeginMove, begin_moves.run_if(in_state(Screen::Level)));
}

fn begin_moves(
    mut attempts: MessageReader<Attempt>,
    mut starters: ResMut<Starters>,
    turn: Res<State<Turn>>,
    mut referee: Referee,
) {
    // A finished game still takes the move that brings it back.
    if turn.is_under_way() {
        attempts.clear();
        return;
    }
    if *turn == Turn::Waiting {
        for mv in starters.0.drain(..) {
            referee.try_move(mv);
        }
    }
    for &Attempt(mv) in attempts.read() {
        referee.try_move(mv);
    }
}

/// Decides whether a move is made, and what it costs.
#[derive(SystemParam)]
struct Referee<'w> {
    session: ResMut<'w, Session>,
    history: ResMut<'w, History>,
    tutorial: ResMut<'w, Tutorial>,
    playback: Option<ResMut<'w, Playback>>,
    profile: ResMut<'w, Profile>,
    changes: MessageWriter<'w, BoardChange>,
    happened: MessageWriter<'w, Happened>,
}

impl Referee<'_> {
    fn try_move(&mut self, mv: Move) {
        if !self.session.is_still() || !self.may_try(mv) {
            return;
        }
        // A lesson's swap is played the way round that its later steps count on.
        let mv = match self.tutorial.taught_move(&self.session.settled) {
            Some(taught) if taught.is_like(mv) => taught,
            _ => mv,
        };
        let recorded = self
            .playback
            .as_mut()
            .and_then(|playback| playback.steps.pop_front());
        let begun = match recorded {
            Some(step) => self.session.begin_recorded(&step),
            None => self.begin_and_pay(mv),
        };
        if let Err(why) = begun {
            self.changes.write(BoardChange::Refused(mv, why));
            return;
        }
        let session = &mut *self.session;
        // Nothing falls in Cross, and its effects never hold up the next tap.
        if session.level.setup().mode == Mode::Cross {
            session.shown.finish(&mut session.journal);
        }
        let events = std::mem::take(&mut session.journal.events);
        self.changes.write(BoardChange::Phase(events));
    }

    /// Whether the tutorial and the player's stock of boosters allow a move.
    fn may_try(&self, mv: Move) -> bool {
        if let Some(taught) = self.tutorial.taught_move(&self.session.settled)
            && !matches!(mv, Move::Start(_))
            && !self.is_same_move(taught, mv)
        {
            return false;
        }
        Booster::of(mv)
            .is_none_or(|booster| self.session.can_use(booster, &self.tutorial, &self.profile))
    }

    /// Any cell of a Pop group is a tap on that group.
    fn is_same_move(&self, first: Move, second: Move) -> bool {
        let is_pop = self.session.level.setup().mode == Mode::Pop;
        match (first, second) {
            (Move::Tap(first), Move::Tap(second)) if is_pop => {
                self.session.settled.matched_by_tap(first).contains(&second)
            }
            (Move::Hand(from, to), _) if second == Move::Hand(to, from) => true,
            _ => first.is_like(second),
        }
    }

    fn begin_and_pay(&mut self, mv: Move) -> Result<(), IllegalMove> {
        // The lesson that makes a booster free is over once its move is made.
        let cost =
            Booster::of(mv).filter(|&booster| !self.session.is_free(booster, &self.tutorial));
        let journal = self.begin_and_record(mv)?;
        if let Some(booster) = cost {
            self.profile.spend(booster);
            self.session.boosters_spent = self.session.boosters_spent.saturating_add(1);
        }
        if !matches!(mv, Move::Wait(_)) {
            let standing = self.session.settled.standing();
            self.happened.write(Happened::Move {
                level: self.session.level.id.clone(),
                mv,
                score: standing.score,
                moves_left: standing.moves_left,
            });
        }
        self.happened
            .write_batch(Happened::in_turn(&self.session.level.id, &journal.events));
        Ok(())
    }

    /// Returns the journal of the whole turn.
    fn begin_and_record(&mut self, mv: Move) -> Result<Journal, IllegalMove> {
        let before = self.session.settled.clone();
        // A lesson's move cannot be taken back, since its booster was free and its words have
        // gone by. Nor can playing on, since the loss before it has been counted.
        let is_final = self.tutorial.lesson(&before).is_some() || !self.session.is_playing();
        let journal = self.session.begin(mv)?;
        self.history.record(before, mv, &journal);
        if is_final {
            let steps = self.history.replay.steps.len();
            self.history.forbid_undo_before(steps);
        }
        self.history.drop_distant_moves(&self.session.settled);
        if !matches!(mv, Move::Wait(_) | Move::Start(_)) {
            self.tutorial.advance();
        }
        Ok(journal)
    }
}
