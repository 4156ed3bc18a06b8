//! How far the player is through a level's tutorial.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::{
    level::{Lesson, Level},
    rules::{Game, Journal, Move, Status},
};

/// It exists while the `Session` does, and its questions are about that session's settled game.
#[derive(Resource, Clone)]
pub struct Tutorial {
    level: Arc<Level>,
    /// The index of the lesson that is due, which may be past the last.
    position: usize,
    /// Only some ways to play teach.
    is_shown: bool,
}

impl Tutorial {
    pub(super) fn new(level: Arc<Level>, is_shown: bool) -> Self {
        Self {
            level,
            position: 0,
            is_shown,
        }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn go_to(&mut self, position: usize) {
        self.position = position;
    }

    pub(super) fn advance(&mut self) {
        self.position = self.position.saturating_add(1);
    }

    pub(super) fn skip(&mut self) {
        self.position = self.level.tutorial.len();
    }

    /// The lessons still to come in this game, the one that is due first.
    fn remaining(&self, game: &Game) -> &[Lesson] {
        if !self.is_shown || game.standing().status != Status::Playing {
            return &[];
        }
        self.level.tutorial.get(self.position..).unwrap_or_default()
    }

    /// The step that is due.
    pub fn lesson(&self, game: &Game) -> Option<&Lesson> {
        self.remaining(game).first()
    }

    /// The move that the tutorial insists on; none if this deal does not allow it.
    pub fn taught_move(&self, game: &Game) -> Option<Move> {
        let mv = self.lesson(game)?.move_to_make()?;
        game.clone().begin(mv, &mut Journal::default()).ok()?;
        Some(mv)
    }

    /// Whether the tutorial is only talking, and will ask for no more moves.
    pub fn is_on_closing_tips(&self, game: &Game) -> bool {
        let remaining = self.remaining(game);
        !remaining.is_empty()
            && remaining
                .iter()
                .all(|lesson| lesson.move_to_make().is_none())
    }
}
