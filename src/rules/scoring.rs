//! The figures that turn play into points.

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::PerColor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum PopScoring {
    Stars,
    SameGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    pub piece: i64,
    pub layer: i64,
    pub special: i64,
    pub cherry: i64,
    pub spare: i64,
    /// `chain` in hundredths, so that scores are exact.
    pub chain_percent: i64,
    pub cheer_at: u32,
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
    #[inline(always)]
    pub const fn chained(&self, points: i64, round: u32) -> i64 {
        (points * (100 + (round as i64 - 1) * (self.chain_percent - 100))).div_euclid(100)
    }
}

impl PopScoring {
    #[inline(always)]
    pub const fn group(self, candies: u32) -> i64 {
        let n = candies as i64;
        match self {
            Self::Stars => 5 * n * n,
            Self::SameGame => (n - 2) * (n - 2),
        }
    }

    pub fn end_bonus(self, left: &PerColor) -> i64 {
        match (self, i64::from(left.total())) {
            (Self::Stars, total) => (2000 - 20 * total * total).max(0),
            (Self::SameGame, 0) => 1000,
            (Self::SameGame, _) => -left
                .present()
                .map(|color| self.group(left[color]))
                .sum::<i64>(),
        }
    }
}
