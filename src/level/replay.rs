//! A recorded game. It holds its level and what chance gave, so it plays the same in later releases.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Level, Report};
use crate::rules::{Assist, Game, Journal, Luck, Move, Snapshot};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    version: u32,
    pub id: String,
    /// The level's text.
    level: String,
    pub seed: u64,
    pub assist: Assist,
    opening: Snapshot,
    pub steps: Vec<Arc<Step>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    #[serde(rename = "move")]
    pub mv: Move,
    #[serde(default, skip_serializing_if = "Luck::is_empty")]
    pub luck: Luck,
}

/// The one field that every version of a stored file has.
#[derive(Deserialize)]
pub struct Versioned {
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
    pub const VERSION: u32 = 1;
    const MAX_BYTES: u64 = 64 << 20;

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

    /// Records moves that are known to be legal.
    pub fn of_moves(level: &Level, seed: u64, assist: Assist, moves: &[Move]) -> Self {
        let mut game = level.start(seed, assist);
        let mut replay = Self::new(level, seed, assist, &game);
        for &mv in moves {
            let mut journal = Journal::default();
            if game.play(mv, &mut journal).is_ok() {
                replay.record(mv, &journal);
            }
        }
        replay
    }

    /// Adds a move, given the journal of its whole turn.
    pub fn record(&mut self, mv: Move, journal: &Journal) {
        let mut luck = Luck::default();
        journal.events.iter().for_each(|event| luck.note(event));
        self.steps.push(Arc::new(Step { mv, luck }));
    }

    /// Makes this the record of the game from `position` on, which its first `steps` moves led to.
    pub fn start_at(&mut self, position: &Game, steps: usize) {
        self.opening = position.snapshot();
        self.steps.drain(..steps);
    }

    pub fn level_text(&self) -> &str {
        &self.level
    }

    /// The level, and the game before its first move.
    pub fn opening(&self) -> Result<(Level, Game), Report> {
        let file = format!("{}.ron", self.id);
        let level = Level {
            id: self.id.clone(),
            ..Level::parse(&file, &self.level)?
        };
        let game = level
            .start(self.seed, self.assist)
            .restored(&self.opening)
            .map_err(|error| Report::about(file.as_ref(), error))?;
        Ok((level, game))
    }

    /// The game after its last move.
    pub fn outcome(&self) -> Result<Game, Report> {
        let (_, mut game) = self.opening()?;
        for (number, step) in (1..).zip(&self.steps) {
            game.play(step.mv, &mut step.journal()).map_err(|error| {
                Report::about(
                    self.id.as_ref(),
                    format_args!("move {number}, `{}`, cannot be played: {error}", step.mv),
                )
            })?;
        }
        Ok(game)
    }

    pub fn load(path: &Path) -> Result<Self, Report> {
        Self::from_json(path, &super::file::read_up_to(path, Self::MAX_BYTES)?)
    }

    pub fn from_json(path: &Path, text: &str) -> Result<Self, Report> {
        let damaged = |error| {
            Report::about(
                path,
                format_args!("not a replay, or a damaged one: {error}"),
            )
        };
        if serde_json::from_str::<Versioned>(text)
            .map_err(damaged)?
            .version
            > Self::VERSION
        {
            return Err(Report::about(
                path,
                "a newer Sugarfall made this replay; update to watch it",
            ));
        }
        let replay: Self = serde_json::from_str(text).map_err(damaged)?;
        replay.outcome().map_err(|cause| {
            let first = cause
                .diagnostics
                .first()
                .map_or("", |diagnostic| &diagnostic.message);
            Report::about(path, format_args!("the replay is damaged: {first}"))
        })?;
        Ok(replay)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a replay has no key that JSON refuses")
    }
}
