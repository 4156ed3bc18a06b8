//! One game as the player has it: the board, its record, and what can be undone.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::Resource;

use super::Way;
use crate::{
    game::save::{Booster, Profile, SavedGame},
    level::{Lesson, Level, Replay, Report, Step},
    rules::{Assist, Ending, Game, IllegalMove, Journal, Move, Phase, Status},
};

const UNDO_DEPTH: usize = 200;

#[derive(Resource, Clone)]
pub struct Session {
    pub way: Way,
    pub level: Arc<Level>,
    /// The board on show, which may be in the middle of a turn.
    pub game: Game,
    /// The same game with its turn finished. Saves and results come from here.
    pub settled: Game,
    pub replay: Replay,
    pub used_undo: bool,
    pub in_finale: bool,
    pub(super) journal: Journal,
    /// Moves still to be watched.
    pub(super) script: VecDeque<Arc<Step>>,
    lesson: usize,
    /// Earlier positions, each with the length of the replay then.
    history: VecDeque<(Game, usize)>,
}

impl Session {
    pub fn new(way: Way, level: Arc<Level>, seed: u64, assist: Assist) -> Self {
        let game = level.start(seed, assist);
        let replay = Replay::new(&level, seed, assist, &game);
        Self {
            way,
            level,
            settled: game.clone(),
            game,
            replay,
            used_undo: false,
            in_finale: false,
            journal: Journal::default(),
            script: VecDeque::new(),
            lesson: 0,
            history: VecDeque::new(),
        }
    }

    pub fn watching(replay: &Replay) -> Result<Self, Report> {
        let (level, game) = replay.opening()?;
        let session = Self::new(Way::Watch, level.into(), replay.seed, replay.assist);
        Ok(Self {
            settled: game.clone(),
            game,
            replay: replay.clone(),
            script: replay.steps.iter().cloned().collect(),
            ..session
        })
    }

    /// Playing the moves again brings back the generator and the undo history. Should that lead
    /// elsewhere than the stored position, as it may in another release, the position wins.
    pub fn resume(saved: &SavedGame) -> Option<Self> {
        let (level, _) = saved.replay.opening().ok()?;
        let mut session = Self::new(saved.way, level.into(), saved.replay.seed, saved.replay.assist);
        let replayed = saved.replay.steps.iter().enumerate().all(|(index, step)| {
            session.remember(index);
            session.settled.play(step.mv, &mut Journal::default()).is_ok()
        });
        if !replayed || session.settled.snapshot() != saved.position {
            session.settled = session
                .game
                .redeal(!saved.replay.seed ^ saved.replay.steps.len() as u64)
                .restored(&saved.position)
                .ok()?;
            session.history.clear();
        }
        let sane =
            saved.way.stage().is_none_or(|(stage, carried)| stage < u32::MAX && carried.unsigned_abs() < 1 << 60);
        (sane && session.is_playing()).then(|| Self {
            game: session.settled.clone(),
            replay: saved.replay.clone(),
            used_undo: saved.used_undo,
            lesson: saved.lesson,
            ..session
        })
    }

    pub fn saved(&self) -> SavedGame {
        SavedGame {
            way: self.way,
            replay: self.replay.clone(),
            position: self.settled.snapshot(),
            used_undo: self.used_undo,
            lesson: self.lesson,
        }
    }

    fn remember(&mut self, steps: usize) {
        self.history.push_back((self.settled.clone(), steps));
        if self.history.len() > UNDO_DEPTH {
            self.history.pop_front();
        }
    }

    /// Starts a move on the shown board, and plays it whole on the settled one.
    pub(super) fn begin(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let recorded = self.script.pop_front();
        self.journal = recorded.as_deref().map(Step::journal).unwrap_or_default();
        let mut whole = self.journal.clone();
        self.game.begin(mv, &mut self.journal)?;
        self.remember(self.replay.steps.len());
        // A lesson's move cannot be taken back: its booster was free, and its words have gone by.
        if self.lesson().is_some() {
            self.history.clear();
        }
        self.settled.play(mv, &mut whole)?;
        if recorded.is_none() {
            self.replay.record(mv, &whole);
        }
        if !matches!(mv, Move::Wait(_) | Move::Start(_)) {
            self.next_lesson();
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.offers_undo() && self.is_playing() && !self.history.is_empty() && self.lesson().is_none()
    }

    pub fn offers_undo(&self) -> bool {
        self.level.setup().seconds.is_none() && self.way != Way::Watch
    }

    /// Returns the move that was taken back.
    pub(super) fn undo(&mut self) -> Option<Move> {
        let (game, steps) = self.history.pop_back()?;
        (self.settled, self.game, self.used_undo) = (game.clone(), game, true);
        self.replay.steps.drain(steps..).next().map(|step| step.mv)
    }

    pub fn is_playing(&self) -> bool {
        self.settled.standing().status == Status::Playing
    }

    pub fn is_still(&self) -> bool {
        self.game.phase() == Phase::Ready
    }

    pub fn is_timed(&self) -> bool {
        self.level.setup().seconds.is_some() && self.is_playing() && self.way != Way::Watch
    }

    /// The score with the stages before it.
    pub fn total(&self, game: &Game) -> i64 {
        game.standing().score + self.way.stage().map_or(0, |(_, carried)| carried)
    }

    pub fn stars(&self) -> u8 {
        let standing = self.settled.standing();
        if standing.status == Status::Won { self.level.setup().stars_for(standing.score) } else { 0 }
    }

    /// The step of the tutorial that is due.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.level
            .tutorial
            .get(self.lesson)
            .filter(|_| matches!(self.way, Way::Campaign | Way::Trial) && self.is_playing())
    }

    /// The move that the tutorial insists on; none if this deal does not allow it.
    pub fn taught_move(&self) -> Option<Move> {
        self.lesson()?.mv.filter(|&mv| self.settled.clone().begin(mv, &mut Journal::default()).is_ok())
    }

    pub fn next_lesson(&mut self) {
        self.lesson = self.lesson.saturating_add(1);
    }

    pub fn skip_tutorial(&mut self) {
        self.lesson = self.level.tutorial.len();
    }

    pub fn offers_boosters(&self) -> bool {
        matches!(self.way, Way::Campaign | Way::Trial)
    }

    /// Boosters cost nothing in a designer's trial, or when a tutorial asks for one.
    pub fn is_free(&self, booster: Booster) -> bool {
        !self.way.is_saved() || self.taught_move().and_then(Booster::of) == Some(booster)
    }

    pub fn can_use(&self, booster: Booster, profile: &Profile) -> bool {
        self.is_free(booster) || (self.offers_boosters() && profile.stock(booster) > 0)
    }

    /// More of whichever limit ran out, or else of the level's first.
    pub fn extra(&self) -> Option<Move> {
        let standing = self.settled.standing();
        let mv = if standing.moves_left.is_some() && standing.ending != Some(Ending::OutOfTime) {
            Move::ExtraMoves
        } else {
            Move::ExtraTime
        };
        self.settled.clone().begin(mv, &mut Journal::default()).ok().map(|()| mv)
    }
}
