//! The figures that turn play into points.

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::color::PerColor;

/// In `Stars`, a group scores this much times the square of its size.
const STARS_GROUP_FACTOR: i64 = 5;
/// In `Stars`, the bonus for an empty board.
const STARS_FULL_BONUS: i64 = 2000;
/// In `Stars`, the bonus shrinks by this much times the square of the candies left.
const STARS_LEFTOVER_FACTOR: i64 = 20;
/// In `SameGame`, the bonus for an empty board.
const SAME_GAME_BONUS: i64 = 1000;

/// How Pop scores a group, and the board that is left at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum PopScoring {
    /// A group of n scores 5n², and few candies left earn a bonus.
    Stars,
    /// A group of n scores (n − 2)². An empty board earns a bonus, and candies left cost points.
    SameGame,
}

/// What each thing that happens is worth. The default is what a level gets if it says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// Points for each piece removed, in Swap and Cross.
    pub piece: i64,
    /// Points for each layer of an obstacle removed.
    pub layer: i64,
    /// Points for each special that a match makes.
    pub special: i64,
    /// Points for each Cherry delivered.
    pub cherry: i64,
    /// Points for each second left at an early win, and outside Swap for each move left.
    pub spare: i64,
    /// The second round's multiplier, in hundredths so that scores are exact. Each later round adds
    /// the same step: 150 gives 1, 1.5, 2 and so on.
    pub chain_percent: i64,
    /// The round from which a chain is cheered. It changes no score.
    pub cheer_at: u32,
    /// How Pop scores.
    pub pop: PopScoring,
}

impl Default for Scoring {
    fn default() -> Self {
        Self {
            piece: 20,
            layer: 100,
            special: 100,
            cherry: 1000,
            spare: 50,
            chain_percent: 150,
            cheer_at: 3,
            pop: PopScoring::Stars,
        }
    }
}

impl Scoring {
    /// What `points` are worth in this round of a chain, counted from 1. It rounds down.
    #[inline]
    pub const fn chained(&self, points: i64, round: u32) -> i64 {
        let percent = 100 + (round as i64 - 1) * (self.chain_percent - 100);
        (points * percent).div_euclid(100)
    }
}

impl PopScoring {
    /// The points for a group of this many candies.
    #[inline]
    pub const fn group(self, candies: u32) -> i64 {
        let size = candies as i64;
        match self {
            Self::Stars => STARS_GROUP_FACTOR * size * size,
            Self::SameGame => (size - 2) * (size - 2),
        }
    }

    /// The points, perhaps negative, for a board that has no move and these candies left.
    pub fn end_bonus(self, left: &PerColor) -> i64 {
        match (self, i64::from(left.total())) {
            (Self::Stars, total) => {
                (STARS_FULL_BONUS - STARS_LEFTOVER_FACTOR * total * total).max(0)
            }
            (Self::SameGame, 0) => SAME_GAME_BONUS,
            (Self::SameGame, _) => -left
                .present()
                .map(|color| self.group(left[color]))
                .sum::<i64>(),
        }
    }
}
