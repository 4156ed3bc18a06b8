//! Telling when two lines have led to the same position, so that only the better is followed.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::rules::{
    Assist, Refill, board::PieceKinds, layout::Layout, position::Position, set::Width,
};

/// Hashes all that can change a game's future, and nothing else.
///
/// With too little, the solver would claim proofs that are wrong. With too much, two orders of the
/// same moves would come out different, and fill a beam with copies.
pub(super) struct Fingerprinter {
    /// Whether the board holds anything but plain candies.
    has_more_planes: bool,
    /// Whether pieces enter, or anything else is left to chance or to the number of the turn.
    has_supply: bool,
    /// Reaching this score can end the game, and with it the scoring. Below it, a higher score is
    /// not always better, so the score is part of the position.
    decisive_score: Option<i64>,
}

impl Fingerprinter {
    pub fn new<W: Width>(layout: &Layout<W>) -> Self {
        let setup = &layout.setup;
        let has_more_planes =
            layout.has_obstacles || layout.piece_kinds != PieceKinds::PlainCandies;
        let has_supply = has_more_planes
            || setup.refill != Refill::Off
            || layout.has_above
            || setup.reshuffle
            || layout.assist != Assist::OFF;
        let decisive_score = if layout.wins_early {
            setup.score_goal()
        } else {
            None
        };
        Self {
            has_more_planes,
            has_supply,
            decisive_score,
        }
    }

    #[inline(always)]
    pub fn of<W: Width>(&self, position: &Position<W>) -> u64 {
        let board = &position.board;
        let standing = &position.standing;
        let mut hasher = FxHasher::default();
        for plane in board.color_planes() {
            plane.words().hash(&mut hasher);
        }
        standing.moves_left.hash(&mut hasher);
        let capped_score = self.decisive_score.map(|cap| standing.score.min(cap));
        capped_score.hash(&mut hasher);
        if self.has_more_planes {
            for plane in board.planes_beyond_color() {
                plane.words().hash(&mut hasher);
            }
        }
        // With no supply, what has been collected follows from what is left.
        if self.has_supply {
            let tally = &standing.tally;
            tally.collected.0.hash(&mut hasher);
            tally.delivered.hash(&mut hasher);
            tally.fired.hash(&mut hasher);
            tally.turns.hash(&mut hasher);
            standing.entered_from_above.hash(&mut hasher);
            standing.dropped_at.hash(&mut hasher);
            standing.bag.0.hash(&mut hasher);
            position.chance.signature().hash(&mut hasher);
        }
        hasher.finish()
    }
}
