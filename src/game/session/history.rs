//! The positions that undo goes back to.

use std::collections::VecDeque;

use crate::rules::Game;

/// How many moves can be taken back.
pub const UNDO_DEPTH: usize = 200;

/// Earlier positions, oldest first, each with the length of the replay then.
#[derive(Clone, Default)]
pub(super) struct History(VecDeque<(Game, usize)>);

impl History {
    pub fn push(&mut self, game: Game, steps: usize) {
        self.0.push_back((game, steps));
        if self.0.len() > UNDO_DEPTH {
            self.0.pop_front();
        }
    }

    pub fn pop(&mut self) -> Option<(Game, usize)> {
        self.0.pop_back()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Drops the positions from before the replay had this many steps.
    pub fn forget_before(&mut self, steps: usize) {
        self.0.retain(|&(_, then)| then >= steps);
    }

    /// Counts steps from the oldest position from now on. Returns that position, and how many steps led to it.
    pub fn start_at_oldest(&mut self) -> Option<(Game, usize)> {
        let (oldest, dropped) = self.0.front()?.clone();
        for (_, steps) in &mut self.0 {
            *steps -= dropped;
        }
        Some((oldest, dropped))
    }
}
