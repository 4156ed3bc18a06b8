//! One game as the player has it: the board, its record, and what can be undone.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::Resource;

use super::{
    Way,
    history::{History, UNDO_DEPTH},
};
use crate::{
    game::save::{Accounts, Booster, Profile, SavedGame},
    level::{Lesson, Level, Replay, Report, Step},
    rules::{Assist, Ending, Game, IllegalMove, Journal, Move, Phase, Status},
};

/// A game with no limit keeps no more moves than this, so that saving it costs the same for ever.
/// A board that only empties is over sooner.
const MOST_MOVES_KEPT: usize = 3 * UNDO_DEPTH;

/// What has happened to a game since it was last banked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    WentOn,
    Ended,
}

#[derive(Resource, Clone)]
pub struct Session {
    pub way: Way,
    pub level: Arc<Level>,
    /// The board on show, which may be in the middle of a turn.
    pub game: Game,
    /// The same game with its turn finished. Saves and results come from here.
    pub settled: Game,
    pub replay: Replay,
    pub accounts: Accounts,
    pub used_undo: bool,
    pub in_finale: bool,
    /// The rounds of this turn that have been shown.
    pub rounds_shown: u32,
    /// In a replay: the game that it is of, if that still has an offer open to come back to.
    pub interrupted: Option<Box<Session>>,
    pub(super) unbanked: Option<Change>,
    pub(super) journal: Journal,
    /// Moves still to be watched.
    pub(super) script: VecDeque<Arc<Step>>,
    pub(super) lesson: usize,
    pub(super) history: History,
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
            accounts: Accounts::default(),
            used_undo: false,
            in_finale: false,
            rounds_shown: 0,
            interrupted: None,
            unbanked: None,
            journal: Journal::default(),
            script: VecDeque::new(),
            lesson: 0,
            history: History::default(),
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

    /// Playing the moves again brings back the generator and the undo history. That leads elsewhere if the first moves
    /// were dropped, and may in another release; then the recorded luck gives the history, and the position wins.
    pub fn resume(saved: &SavedGame) -> Option<Self> {
        if saved
            .way
            .stage()
            .is_some_and(|(stage, carried)| stage == u32::MAX || carried.unsigned_abs() >= 1 << 60)
        {
            return None;
        }
        let (level, opening) = saved.replay.opening().ok()?;
        let dealt = Self::new(
            saved.way,
            level.into(),
            saved.replay.seed,
            saved.replay.assist,
        );
        let by_seed = play_again(dealt.game.clone(), &saved.replay, |_| Journal::default());
        let (game, mut history) = match by_seed
            .filter(|(game, _)| game.snapshot() == saved.position)
        {
            Some(exact) => exact,
            None => {
                let by_luck = play_again(opening, &saved.replay, Step::journal);
                let history =
                    by_luck.filter(|(game, _)| game.snapshot().board == saved.position.board);
                let new_seed = !saved.replay.seed ^ u64::from(saved.position.standing.tally.turns);
                (
                    dealt.game.redeal(new_seed).restored(&saved.position).ok()?,
                    history.map(|(_, history)| history).unwrap_or_default(),
                )
            }
        };
        history.forget_before(saved.accounts.undo_from);
        let mut session = Self {
            settled: game.clone(),
            game,
            replay: saved.replay.clone(),
            accounts: saved.accounts,
            used_undo: saved.used_undo,
            lesson: saved.lesson,
            history,
            ..dealt
        };
        session.drop_distant_moves();
        (session.is_playing() || session.extra().is_some()).then_some(session)
    }

    pub fn saved(&self) -> SavedGame {
        SavedGame {
            way: self.way,
            replay: self.replay.clone(),
            position: self.settled.snapshot(),
            used_undo: self.used_undo,
            lesson: self.lesson,
            accounts: self.accounts,
        }
    }

    fn drop_distant_moves(&mut self) {
        let setup = self.level.setup();
        if setup.moves.or(setup.seconds).is_some() || self.replay.steps.len() <= MOST_MOVES_KEPT {
            return;
        }
        let (first, dropped) = self
            .history
            .start_at_oldest()
            .unwrap_or((self.settled.clone(), self.replay.steps.len()));
        self.replay.start_at(&first, dropped);
        self.accounts.undo_from = self.accounts.undo_from.saturating_sub(dropped);
    }

    /// Starts a move on the shown board, and plays it whole on the settled one.
    pub(super) fn begin(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let recorded = self.script.pop_front();
        self.journal = recorded.as_deref().map(Step::journal).unwrap_or_default();
        let mut whole = self.journal.clone();
        self.game.begin(mv, &mut self.journal)?;
        // A lesson's move cannot be taken back, since its booster was free and its words have gone by. Nor can
        // playing on, since the loss before it has been counted.
        let is_final = self.lesson().is_some() || !self.is_playing();
        self.history
            .push(self.settled.clone(), self.replay.steps.len());
        self.settled.play(mv, &mut whole)?;
        self.rounds_shown = 0;
        if recorded.is_some() {
            return Ok(());
        }
        self.replay.record(mv, &whole);
        if is_final {
            self.accounts.undo_from = self.replay.steps.len();
            self.history.forget_before(self.accounts.undo_from);
        }
        self.drop_distant_moves();
        if !matches!(mv, Move::Wait(_) | Move::Start(_)) {
            self.next_lesson();
        }
        self.unbanked = Some(if self.is_playing() {
            Change::WentOn
        } else {
            Change::Ended
        });
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.offers_undo()
            && self.is_playing()
            && !self.history.is_empty()
            && self.lesson().is_none()
    }

    pub fn offers_undo(&self) -> bool {
        self.level.setup().seconds.is_none() && self.way != Way::Watch
    }

    /// Returns the move that was taken back.
    pub(super) fn undo(&mut self) -> Option<Move> {
        let (game, steps) = self.history.pop()?;
        self.settled = game.clone();
        self.game = game;
        self.used_undo = true;
        self.unbanked = Some(Change::WentOn);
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
        if standing.status == Status::Won {
            self.level.setup().stars_for(standing.score)
        } else {
            0
        }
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
        self.lesson()?.move_to_make().filter(|&mv| self.allows(mv))
    }

    /// Whether the tutorial is only talking, and will ask for no more moves.
    pub fn is_on_closing_tips(&self) -> bool {
        self.lesson().is_some()
            && self.level.tutorial[self.lesson..]
                .iter()
                .all(|lesson| lesson.move_to_make().is_none())
    }

    fn allows(&self, mv: Move) -> bool {
        self.settled
            .clone()
            .begin(mv, &mut Journal::default())
            .is_ok()
    }

    pub fn next_lesson(&mut self) {
        self.go_to_lesson(self.lesson.saturating_add(1));
    }

    pub fn skip_tutorial(&mut self) {
        self.go_to_lesson(self.level.tutorial.len());
    }

    fn go_to_lesson(&mut self, lesson: usize) {
        self.lesson = lesson;
        self.unbanked.get_or_insert(Change::WentOn);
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
        self.allows(mv).then_some(mv)
    }

    /// The move that would bring a lost game back, if the player has the booster for it.
    pub fn offer(&self, profile: &Profile) -> Option<Move> {
        let is_open =
            !self.is_playing() && self.offers_boosters() && self.can_use(Booster::Extra, profile);
        if is_open { self.extra() } else { None }
    }
}

/// The game after a replay's moves, and the positions on the way; `None` if one cannot be played.
fn play_again(
    mut game: Game,
    replay: &Replay,
    journal: impl Fn(&Step) -> Journal,
) -> Option<(Game, History)> {
    let mut history = History::default();
    for (index, step) in replay.steps.iter().enumerate() {
        history.push(game.clone(), index);
        game.play(step.mv, &mut journal(step)).ok()?;
    }
    Some((game, history))
}
