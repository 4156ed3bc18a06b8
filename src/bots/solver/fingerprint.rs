//! Telling when two lines have led to the same position, so that only the better need be followed.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::rules::{Assist, Refill, board::Cargo, layout::Layout, position::Position, set::Width};

/// Hashes all that can change a game's future, and nothing else: two orders of the same moves must come out alike.
pub struct Fingerprinter {
    /// Whether the board holds anything but plain candies.
    has_more_planes: bool,
    /// Whether pieces enter, or anything else is left to chance or to the number of the turn.
    has_supply: bool,
    /// Reaching this score can end the game, and with it the scoring, so below it a higher score is not always better.
    decisive_score: Option<i64>,
}

impl Fingerprinter {
    pub fn new<W: Width>(layout: &Layout<W>) -> Self {
        let setup = &layout.setup;
        let has_more_planes = layout.has_obstacles || layout.cargo != Cargo::PlainCandies;
        Self {
            has_more_planes,
            has_supply: has_more_planes
                || setup.refill != Refill::Off
                || layout.has_above
                || setup.reshuffle
                || layout.assist != Assist::OFF,
            decisive_score: setup.score_goal().filter(|_| layout.wins_early),
        }
    }

    #[inline(always)]
    pub fn of<W: Width>(&self, position: &Position<W>) -> u64 {
        let (board, standing) = (&position.board, &position.standing);
        let mut hasher = FxHasher::default();
        for plane in &board.colors.0 {
            plane.words().hash(&mut hasher);
        }
        standing.moves_left.hash(&mut hasher);
        self.decisive_score
            .map(|decisive| standing.score.min(decisive))
            .hash(&mut hasher);
        if self.has_more_planes {
            for plane in board.planes_beyond_color() {
                plane.words().hash(&mut hasher);
            }
        }
        // With no supply, what has been collected follows from what is left.
        if self.has_supply {
            let tally = &standing.tally;
            (tally.collected.0, tally.delivered, tally.fired, tally.turns).hash(&mut hasher);
            (
                standing.entered_from_above,
                standing.dropped_at,
                standing.bag.0,
            )
                .hash(&mut hasher);
            position.chance.signature().hash(&mut hasher);
        }
        hasher.finish()
    }
}
