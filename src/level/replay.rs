//! Recorded games, and the JSON that they are stored as.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    checked::Level,
    diagnostic::Report,
    file::{MEBIBYTE, read_up_to},
};
use crate::rules::{Assist, Game, Journal, Luck, Move, Snapshot};

/// A recorded game.
///
/// It holds its level's text and what chance gave at each move, so it needs no other file and
/// plays the same in later releases.
///
/// ```
/// use sugarfall::level::{Level, Replay};
/// use sugarfall::rules::{Assist, Journal};
///
/// let level = Level::parse("pond.ron", "(size: (8, 8), moves: 10)")?;
/// let seed = 7;
/// let mut game = level.start(seed, Assist::OFF);
///
/// // Record three moves.
/// let mut replay = Replay::new(&level, seed, Assist::OFF, &game);
/// for _ in 0..3 {
///     let chosen = game.legal_moves()[0];
///     let mut journal = Journal::default();
///     game.play(chosen, &mut journal)?;
///     replay.record(chosen, &journal);
/// }
/// let json = replay.to_json();
///
/// // Play them back one at a time. `outcome` does the same in one call.
/// let replay = Replay::from_json("pond.json".as_ref(), &json)?;
/// let (_, mut watched) = replay.opening()?;
/// for step in &replay.steps {
///     watched.play(step.mv, &mut step.journal())?;
/// }
/// assert_eq!(watched.snapshot(), game.snapshot());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    version: u32,
    /// The level's id.
    pub id: String,
    /// The level's text.
    level: String,
    /// The seed that the game was dealt with.
    pub seed: u64,
    /// The assist that the game was dealt with.
    pub assist: Assist,
    /// The position before the first step.
    opening: Snapshot,
    /// The moves, in order. They are shared, so that a long replay is cheap to clone.
    pub steps: Vec<Arc<Step>>,
}

/// One move of a [`Replay`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// The move that was made.
    #[serde(rename = "move")]
    pub mv: Move,
    /// What chance gave during its turn.
    #[serde(default, skip_serializing_if = "Luck::is_empty")]
    pub luck: Luck,
}

/// The one field that every version of a stored file has, for reading before the rest.
#[derive(Deserialize)]
pub struct Versioned {
    /// The number of the file's format.
    pub version: u32,
}

impl Step {
    /// A journal that gives the move the luck that it had.
    pub fn journal(&self) -> Journal {
        Journal {
            events: Vec::new(),
            luck: Some(self.luck.clone()),
        }
    }
}

impl Replay {
    /// The format that is written, and the newest that can be read.
    pub const VERSION: u32 = 1;
    const MAX_BYTES: u64 = 64 * MEBIBYTE;

    /// An empty record of a game that was just dealt.
    pub fn new(level: &Level, seed: u64, assist: Assist, opening: &Game) -> Self {
        Self {
            version: Self::VERSION,
            id: level.id.clone(),
            level: level.source.to_string(),
            seed,
            assist,
            opening: opening.snapshot(),
            steps: Vec::new(),
        }
    }

    /// Deals a game and records these moves. One that cannot be played is left out.
    pub fn of_moves(level: &Level, seed: u64, assist: Assist, moves: &[Move]) -> Self {
        let mut game = level.start(seed, assist);
        let mut replay = Self::new(level, seed, assist, &game);
        for &next_move in moves {
            let mut journal = Journal::default();
            if game.play(next_move, &mut journal).is_ok() {
                replay.record(next_move, &journal);
            }
        }
        replay
    }

    /// Adds a move, given the journal of its whole turn.
    pub fn record(&mut self, played: Move, journal: &Journal) {
        let mut luck = Luck::default();
        for event in &journal.events {
            luck.note(event);
        }
        self.steps.push(Arc::new(Step { mv: played, luck }));
    }

    /// Forgets the first `steps` moves, and starts instead at the `position` that they led to.
    ///
    /// # Panics
    ///
    /// If the replay has fewer steps than that.
    pub fn start_at(&mut self, position: &Game, steps: usize) {
        self.opening = position.snapshot();
        self.steps.drain(..steps);
    }

    /// The [`Level::source`] of the level that was played.
    pub fn level_text(&self) -> &str {
        &self.level
    }

    /// The level, and the game before its first move.
    ///
    /// # Errors
    ///
    /// If the stored level has an error, or the stored position does not fit it.
    pub fn opening(&self) -> Result<(Level, Game), Report> {
        let level = Level::parse_with_id(&self.id, &self.level)?;
        match level.start(self.seed, self.assist).restored(&self.opening) {
            Ok(game) => Ok((level, game)),
            Err(error) => Err(Report::about(format!("{}.ron", self.id).as_ref(), error)),
        }
    }

    /// The game after its last move.
    ///
    /// # Errors
    ///
    /// Those of [`Self::opening`], or the first move that cannot be played.
    pub fn outcome(&self) -> Result<Game, Report> {
        let (_, mut game) = self.opening()?;
        for (number, step) in (1..).zip(&self.steps) {
            if let Err(error) = game.play(step.mv, &mut step.journal()) {
                let message = format!("move {number}, `{}`, cannot be played: {error}", step.mv);
                return Err(Report::about(self.id.as_ref(), message));
            }
        }
        Ok(game)
    }

    /// Reads a replay from a file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is over 64 MiB, and those of [`Self::from_json`].
    pub fn load(path: &Path) -> Result<Self, Report> {
        Self::from_json(path, &read_up_to(path, Self::MAX_BYTES)?)
    }

    /// Reads a replay, and plays it through to check it. `path` names the text in errors.
    ///
    /// # Errors
    ///
    /// If the text is not a replay, is of a newer format, or cannot be played to its end.
    pub fn from_json(path: &Path, text: &str) -> Result<Self, Report> {
        let malformed =
            |error| Report::about(path, format!("not a replay, or a damaged one: {error}"));
        let Versioned { version } = serde_json::from_str(text).map_err(malformed)?;
        if version > Self::VERSION {
            let message = "a newer Sugarfall made this replay; update to watch it";
            return Err(Report::about(path, message));
        }
        let replay: Self = serde_json::from_str(text).map_err(malformed)?;
        if let Err(report) = replay.outcome() {
            let cause = report
                .diagnostics
                .first()
                .map_or("", |first| &first.message);
            return Err(Report::about(
                path,
                format!("the replay is damaged: {cause}"),
            ));
        }
        Ok(replay)
    }

    /// The text of a replay file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a replay has no key that JSON refuses")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Goal;

    #[test]
    fn a_replay_keeps_the_goals_that_its_level_was_given() {
        let source = "(mode: Pop, goals: [Score(1000)], size: (10, 10))";
        let level = Level::parse("ways/pop.ron", source).unwrap();
        let stage = level.with_goals(&[Goal::Score(2500)]).unwrap();
        let json = Replay::of_moves(&stage, 1, Assist::OFF, &[]).to_json();

        let replay = Replay::from_json("pop.json".as_ref(), &json).unwrap();
        let (reopened, game) = replay.opening().unwrap();
        assert_eq!(reopened.id, "pop");
        assert_eq!(game.setup().goals, [Goal::Score(2500)]);
    }
}
