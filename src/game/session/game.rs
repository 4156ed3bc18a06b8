//! One game as the player has it.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::{history::History, tutorial::Tutorial};
use crate::{
    game::player::WayToPlay,
    level::{Level, Step},
    rules::{Game, IllegalMove, Journal, Move, Phase, Status, Tally},
};

/// What has happened to a game since the profile last heard of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    WentOn,
    Ended,
}

/// The game in play. It exists from the frame that starts a level until that level is left.
#[derive(Resource, Clone)]
pub struct Session {
    pub way: WayToPlay,
    pub level: Arc<Level>,
    /// The board on show, which may be in the middle of a turn.
    pub shown: Game,
    /// The same game with its turn finished. Saves and results come from here.
    pub settled: Game,
    /// Whether the shown board has reached the finale.
    pub in_finale: bool,
    /// The rounds of this turn that have been shown.
    pub rounds_shown: u32,
    /// What the shown board has done that its sprites have not heard of.
    pub(super) journal: Journal,
    /// The game's totals when it last ended, which the profile has counted.
    pub(super) counted: Option<Tally>,
    /// The boosters that came from the player's stock.
    pub boosters_spent: u32,
    pub(super) unrecorded: Option<Change>,
}

impl Session {
    pub(super) fn new(way: WayToPlay, level: Arc<Level>, game: Game) -> Self {
        Self {
            way,
            level,
            settled: game.clone(),
            shown: game,
            in_finale: false,
            rounds_shown: 0,
            journal: Journal::default(),
            counted: None,
            boosters_spent: 0,
            unrecorded: None,
        }
    }

    /// Starts a move on the shown board, and plays it whole on the settled one, both with the
    /// luck that `journal` holds, if any. Returns the journal of the whole move.
    fn begin_on_both_boards(
        &mut self,
        mv: Move,
        mut journal: Journal,
    ) -> Result<Journal, IllegalMove> {
        self.journal = journal.clone();
        self.shown.begin(mv, &mut self.journal)?;
        self.settled.play(mv, &mut journal)?;
        self.rounds_shown = 0;
        Ok(journal)
    }

    /// Begins a step of the replay that is being watched.
    pub(super) fn begin_recorded(&mut self, step: &Step) -> Result<(), IllegalMove> {
        self.begin_on_both_boards(step.mv, step.journal())?;
        Ok(())
    }

    /// Begins a move of the player's, or of the clock's. Returns the journal of the whole move.
    pub(super) fn begin(&mut self, mv: Move) -> Result<Journal, IllegalMove> {
        let journal = self.begin_on_both_boards(mv, Journal::default())?;
        self.unrecorded = Some(if self.is_playing() {
            Change::WentOn
        } else {
            Change::Ended
        });
        Ok(journal)
    }

    pub fn offers_undo(&self) -> bool {
        self.level.setup().seconds.is_none() && self.way != WayToPlay::Watch
    }

    pub fn can_undo(&self, history: &History, tutorial: &Tutorial) -> bool {
        self.offers_undo()
            && self.is_playing()
            && history.can_undo()
            && tutorial.lesson(&self.settled).is_none()
    }

    /// Returns the move that was taken back.
    pub(super) fn undo(&mut self, history: &mut History) -> Option<Move> {
        let (game, mv) = history.undo()?;
        self.settled = game.clone();
        self.shown = game;
        self.unrecorded = Some(Change::WentOn);
        Some(mv)
    }

    pub fn is_playing(&self) -> bool {
        self.settled.standing().status == Status::Playing
    }

    /// Whether the shown board has caught up with the settled one.
    pub fn is_still(&self) -> bool {
        self.shown.phase() == Phase::Ready
    }

    /// Whether a clock runs against the player.
    pub fn is_timed(&self) -> bool {
        self.level.setup().seconds.is_some() && self.is_playing() && self.way != WayToPlay::Watch
    }

    /// The score of the shown or the settled game, with the stages before it.
    pub fn total(&self, game: &Game) -> i64 {
        game.standing().score + self.way.stage().map_or(0, |(_, carried)| carried)
    }

    pub fn stars(&self) -> u8 {
        let standing = self.settled.standing();
        if standing.status == Status::Won {
            self.level.setup().stars_for(standing.score)
        } else {
            0
        }
    }

    /// Has the game saved, for a change that is not a move.
    pub(super) fn mark_changed(&mut self) {
        self.unrecorded.get_or_insert(Change::WentOn);
    }
}
