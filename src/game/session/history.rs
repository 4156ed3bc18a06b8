//! A game's past: the record of its moves, and the positions that undo goes back to.

use std::collections::VecDeque;

use bevy::prelude::Resource;

use crate::{
    level::{Replay, Step},
    rules::{Game, Journal, Move},
};

/// How many moves can be taken back.
const UNDO_DEPTH: usize = 200;
/// A game with no limit keeps no more moves than this, so that saving it costs the same for ever.
/// A board that only empties is over sooner.
const MOST_MOVES_KEPT: usize = 3 * UNDO_DEPTH;

/// An earlier position, and how many steps the replay had then.
#[derive(Clone)]
struct Checkpoint {
    game: Game,
    steps: usize,
}

/// The past of the game in play. It exists while the `Session` does.
#[derive(Resource, Clone)]
pub struct History {
    pub replay: Replay,
    /// A game that has used undo sets no record.
    pub used_undo: bool,
    /// Oldest first.
    checkpoints: VecDeque<Checkpoint>,
    /// The steps before this one cannot be taken back.
    undo_from: usize,
}

impl History {
    /// With nothing to take back.
    pub(super) fn new(replay: Replay) -> Self {
        Self {
            replay,
            used_undo: false,
            checkpoints: VecDeque::new(),
            undo_from: 0,
        }
    }

    /// Plays a replay's moves on a game. Returns where they lead and the history on the way, or
    /// `None` if one cannot be played.
    pub(super) fn played_again(
        mut game: Game,
        replay: &Replay,
        journal_of: impl Fn(&Step) -> Journal,
    ) -> Option<(Game, Self)> {
        let mut history = Self::new(replay.clone());
        for (index, step) in replay.steps.iter().enumerate() {
            history.add_checkpoint(game.clone(), index);
            game.play(step.mv, &mut journal_of(step)).ok()?;
        }
        Some((game, history))
    }

    fn add_checkpoint(&mut self, game: Game, steps: usize) {
        self.checkpoints.push_back(Checkpoint { game, steps });
        if self.checkpoints.len() > UNDO_DEPTH {
            self.checkpoints.pop_front();
        }
    }

    /// Adds a move that was played on `before`, and all that it drew by chance.
    pub(super) fn record(&mut self, before: Game, mv: Move, journal: &Journal) {
        self.add_checkpoint(before, self.replay.steps.len());
        self.replay.record(mv, journal);
    }

    pub(super) fn undo_from(&self) -> usize {
        self.undo_from
    }

    /// Makes the replay's first `steps` steps final.
    pub(super) fn forbid_undo_before(&mut self, steps: usize) {
        self.undo_from = steps;
        self.checkpoints
            .retain(|checkpoint| checkpoint.steps >= steps);
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.checkpoints.is_empty()
    }

    /// Takes the last move back. Returns the position before it, and the move.
    pub(super) fn undo(&mut self) -> Option<(Game, Move)> {
        let Checkpoint { game, steps } = self.checkpoints.pop_back()?;
        let mv = self.replay.steps.get(steps)?.mv;
        self.replay.steps.truncate(steps);
        self.used_undo = true;
        Some((game, mv))
    }

    /// Once a game with no limit has many moves, its record starts at the oldest checkpoint.
    pub(super) fn drop_distant_moves(&mut self, now: &Game) {
        let setup = now.setup();
        let has_limit = setup.moves.is_some() || setup.seconds.is_some();
        if has_limit || self.replay.steps.len() <= MOST_MOVES_KEPT {
            return;
        }
        let (first, dropped) = match self.checkpoints.front() {
            Some(oldest) => (&oldest.game, oldest.steps),
            None => (now, self.replay.steps.len()),
        };
        self.replay.start_at(first, dropped);
        self.undo_from = self.undo_from.saturating_sub(dropped);
        for checkpoint in &mut self.checkpoints {
            checkpoint.steps -= dropped;
        }
    }
}
