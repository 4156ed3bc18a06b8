//! Adaptive difficulty: a level is made easier after losses, and harder after easy wins.

use std::{cmp::Reverse, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    color::Color,
    goal::Goal,
    pattern::Pattern,
    setup::{Drop, MAX_DROPS, Mode, Setup},
    tile::Style,
};

const HARDEST: i8 = -1;
const KINDEST: i8 = 3;
const OUT_OF_RANGE: &str = "the assist is a whole number from -1 to 3";

/// A player who never loses, and reaches both of these, gets a harder game.
const STRONG_CLEARS_PER_MOVE: f32 = 8.0;
const STRONG_CHAIN: u32 = 4;
/// A player who loses, and stays below either of these, gets one more step of help.
const WEAK_CLEARS_PER_MOVE: f32 = 5.0;
const WEAK_CHAIN: u32 = 3;

/// In a harder game, one turn in this many has a calm refill.
const CALM_TURN_EVERY: u32 = 3;

/// Help drops a stripe every so many turns, less a few for each step, up to a most on the board.
const GIFT_EVERY: i32 = 20;
const GIFT_SOONER_PER_STEP: i32 = 4;
const MOST_GIFTS: u16 = 2;

/// How much a level is eased: from −1, a little harder, to 3, much kinder. Make one from an `i8`,
/// from text, or with [`Assist::after`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i8", into = "i8")]
pub struct Assist(i8);

/// What the assist remembers of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastGame {
    /// Whether the game was lost.
    pub lost: bool,
    /// Pieces removed, over moves played.
    pub clears_per_move: f32,
    /// The most rounds that one turn had.
    pub longest_chain: u32,
}

impl Assist {
    /// The level as it was written.
    pub const OFF: Self = Self(0);
    /// How many games it looks back on.
    pub const MEMORY: usize = 5;

    /// The assist for a player's next game, from their past games, oldest first.
    pub fn after(games: &[PastGame]) -> Self {
        let games = &games[games.len().saturating_sub(Self::MEMORY)..];
        let losses = games.iter().filter(|game| game.lost).count() as i8;
        let clears =
            games.iter().map(|game| game.clears_per_move).sum::<f32>() / games.len().max(1) as f32;
        let chain = games
            .iter()
            .map(|game| game.longest_chain)
            .max()
            .unwrap_or(0);
        if losses > 0 {
            let is_weak = clears < WEAK_CLEARS_PER_MOVE || chain < WEAK_CHAIN;
            return Self((losses - 1 + i8::from(is_weak)).min(KINDEST));
        }
        let is_strong = clears >= STRONG_CLEARS_PER_MOVE && chain >= STRONG_CHAIN;
        if is_strong && games.len() == Self::MEMORY {
            Self(HARDEST)
        } else {
            Self::OFF
        }
    }

    /// Whether this turn's refill avoids making matches.
    #[inline]
    pub(super) const fn calms(self, turn: u32) -> bool {
        self.0 < 0 && turn.is_multiple_of(CALM_TURN_EVERY)
    }

    /// Makes a level as much easier or harder as this assist asks.
    pub(super) fn adjust(self, setup: &mut Setup) {
        if self != Self::OFF {
            self.adjust_weights(setup);
            self.adjust_drops(setup);
        }
    }

    /// Uneven weights make more matches, so help tilts them, toward the colours to collect first.
    fn adjust_weights(self, setup: &mut Setup) {
        let is_wanted = |color| {
            setup
                .goals
                .iter()
                .any(|goal| matches!(goal, Goal::Collect(wanted, _) if *wanted == color))
        };
        let mut colors: Vec<_> = setup.weights.present().collect();
        colors.sort_by_key(|&color| (!is_wanted(color), Reverse(setup.weights[color])));
        let step = i32::from(self.0);
        for (rank, &color) in colors.iter().enumerate() {
            let tenths = if step < 0 {
                10 - i32::from(is_wanted(color))
            } else if is_wanted(color) || rank == 0 {
                10 + step
            } else if rank + 1 == colors.len() {
                10 - 2 * step
            } else {
                10
            };
            setup.weights[color] *= tenths as u32;
        }
    }

    /// Help brings the level's own specials sooner, and in Swap adds stripes.
    fn adjust_drops(self, setup: &mut Setup) {
        for drop in &mut setup.drops {
            if drop.piece.piece(|| Color::Red).power().is_some() {
                drop.every = drop.every.saturating_add_signed(-i16::from(self.0)).max(1);
            }
        }
        if self.0 > 0 && setup.mode == Mode::Swap && setup.drops.len() < MAX_DROPS {
            setup.drops.push(Drop {
                piece: Pattern::Dealt(Style::StripedRow),
                every: (GIFT_EVERY - GIFT_SOONER_PER_STEP * i32::from(self.0)) as u16,
                most: MOST_GIFTS,
            });
        }
    }
}

impl TryFrom<i8> for Assist {
    type Error = &'static str;

    fn try_from(step: i8) -> Result<Self, Self::Error> {
        if (HARDEST..=KINDEST).contains(&step) {
            Ok(Self(step))
        } else {
            Err(OUT_OF_RANGE)
        }
    }
}

impl From<Assist> for i8 {
    fn from(assist: Assist) -> Self {
        assist.0
    }
}

impl FromStr for Assist {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let step: i8 = text.parse().map_err(|_| OUT_OF_RANGE)?;
        step.try_into()
    }
}

impl fmt::Display for Assist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EASY_WIN: PastGame = PastGame {
        lost: false,
        clears_per_move: 11.0,
        longest_chain: 6,
    };
    const CLOSE_LOSS: PastGame = PastGame {
        lost: true,
        ..EASY_WIN
    };
    const STRUGGLE: PastGame = PastGame {
        lost: true,
        clears_per_move: 3.5,
        longest_chain: 2,
    };

    #[test]
    fn it_follows_the_last_five_games() {
        assert_eq!(Assist::after(&[]), Assist(0));
        assert_eq!(Assist::after(&[EASY_WIN; 4]), Assist(0));
        assert_eq!(Assist::after(&[EASY_WIN; 5]), Assist(-1));
        assert_eq!(Assist::after(&[EASY_WIN, CLOSE_LOSS]), Assist(0));
        assert_eq!(Assist::after(&[STRUGGLE]), Assist(1));
        assert_eq!(Assist::after(&[CLOSE_LOSS; 3]), Assist(2));
        assert_eq!(Assist::after(&[STRUGGLE; 5]), Assist(3));
        assert_eq!(
            Assist::after(&[[STRUGGLE; 5], [EASY_WIN; 5]].concat()),
            Assist(-1)
        );
    }
}
