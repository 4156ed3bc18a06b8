//! One game as the player has it.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::{history::History, tutorial::Tutorial};
use crate::{
    game::player::WayToPlay,
    level::{Lesson, Level, Replay, Report, Step},
    rules::{Assist, Game, IllegalMove, Journal, Move, Phase, Status, Tally},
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
    pub history: History,
    pub(super) tutorial: Tutorial,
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
    pub fn new(way: WayToPlay, level: Arc<Level>, seed: u64, assist: Assist) -> Self {
        let game = level.start(seed, assist);
        let replay = Replay::new(&level, seed, assist, &game);
        Self::at(way, level, game, History::new(replay))
    }

    /// At the opening of a replay.
    pub(super) fn watching(replay: &Replay) -> Result<Self, Report> {
        let (level, game) = replay.opening()?;
        Ok(Self::at(
            WayToPlay::Watch,
            level.into(),
            game,
            History::new(replay.clone()),
        ))
    }

    pub(super) fn at(way: WayToPlay, level: Arc<Level>, game: Game, history: History) -> Self {
        Self {
            way,
            tutorial: Tutorial::new(level.clone(), way.offers_help()),
            level,
            settled: game.clone(),
            shown: game,
            history,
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

    /// Begins a move of the player's, or of the clock's.
    pub(super) fn begin(&mut self, mv: Move) -> Result<(), IllegalMove> {
        // A lesson's move cannot be taken back, since its booster was free and its words have
        // gone by. Nor can playing on, since the loss before it has been counted.
        let is_final = self.lesson().is_some() || !self.is_playing();
        let before = self.settled.clone();
        let journal = self.begin_on_both_boards(mv, Journal::default())?;
        self.history.record(before, mv, &journal);
        if is_final {
            self.history
                .forbid_undo_before(self.history.replay.steps.len());
        }
        self.history.drop_distant_moves(&self.settled);
        if !matches!(mv, Move::Wait(_) | Move::Start(_)) {
            self.tutorial.advance();
        }
        self.unrecorded = Some(if self.is_playing() {
            Change::WentOn
        } else {
            Change::Ended
        });
        Ok(())
    }

    pub fn offers_undo(&self) -> bool {
        self.level.setup().seconds.is_none() && self.way != WayToPlay::Watch
    }

    pub fn can_undo(&self) -> bool {
        self.offers_undo()
            && self.is_playing()
            && self.history.can_undo()
            && self.lesson().is_none()
    }

    /// Returns the move that was taken back.
    pub(super) fn undo(&mut self) -> Option<Move> {
        let (game, mv) = self.history.undo()?;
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

    /// The step of the tutorial that is due.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.tutorial.lesson(&self.settled)
    }

    /// The move that the tutorial insists on; none if this deal does not allow it.
    pub fn taught_move(&self) -> Option<Move> {
        self.tutorial.taught_move(&self.settled)
    }

    /// Whether the tutorial is only talking, and will ask for no more moves.
    pub fn is_on_closing_tips(&self) -> bool {
        self.tutorial.is_on_closing_tips(&self.settled)
    }

    /// Has the game saved, for a change that is not a move.
    pub(super) fn mark_changed(&mut self) {
        self.unrecorded.get_or_insert(Change::WentOn);
    }
}
