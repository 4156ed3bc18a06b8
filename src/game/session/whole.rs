//! The three resources of a game, for the code that needs them together.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{game::Session, history::History, tutorial::Tutorial};
use crate::{
    game::player::WayToPlay,
    level::{Lesson, Level, Replay, Report},
    rules::{Assist, Game, Move},
};

/// A game that is not in play: one that is about to start, or is set aside during a replay.
#[derive(Clone)]
pub struct WholeGame {
    pub session: Session,
    pub history: History,
    pub tutorial: Tutorial,
}

impl WholeGame {
    pub(super) fn new(way: WayToPlay, level: Arc<Level>, seed: u64, assist: Assist) -> Self {
        let game = level.start(seed, assist);
        let replay = Replay::new(&level, seed, assist, &game);
        Self::at(way, level, game, History::new(replay))
    }

    /// At the opening of a replay.
    pub(super) fn watching(replay: &Replay) -> Result<Self, Report> {
        let (level, game) = replay.opening()?;
        let history = History::new(replay.clone());
        Ok(Self::at(WayToPlay::Watch, level.into(), game, history))
    }

    pub(super) fn at(way: WayToPlay, level: Arc<Level>, game: Game, history: History) -> Self {
        Self {
            session: Session::new(way, level.clone(), game),
            history,
            tutorial: Tutorial::new(level, way.offers_help()),
        }
    }

    /// Makes it the game in play.
    pub(super) fn insert(self, commands: &mut Commands) {
        commands.insert_resource(self.session);
        commands.insert_resource(self.history);
        commands.insert_resource(self.tutorial);
    }
}

/// Reads all of the game in play.
#[derive(SystemParam)]
pub struct InPlay<'w> {
    pub session: Res<'w, Session>,
    pub history: Res<'w, History>,
    pub tutorial: Res<'w, Tutorial>,
}

impl InPlay<'_> {
    pub fn lesson(&self) -> Option<&Lesson> {
        self.tutorial.lesson(&self.session.settled)
    }

    pub fn taught_move(&self) -> Option<Move> {
        self.tutorial.taught_move(&self.session.settled)
    }

    pub(super) fn to_whole(&self) -> WholeGame {
        WholeGame {
            session: self.session.clone(),
            history: self.history.clone(),
            tutorial: self.tutorial.clone(),
        }
    }
}
