//! The hidden hand that makes a level kinder after a struggle.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Color, Drop, Goal, MAX_DROPS, Mode, Pattern, Setup, Style};

/// From −1, a little harder, to 3, much kinder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i8", into = "i8")]
pub struct Assist(i8);

/// What the assist remembers of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastGame {
    pub lost: bool,
    pub clears_per_move: f32,
    pub longest_chain: u32,
}

impl Assist {
    pub const OFF: Self = Self(0);
    /// How many games it looks back on.
    pub const MEMORY: usize = 5;

    /// From the player's games, oldest first.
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
        Self(match losses {
            0 if games.len() == Self::MEMORY && clears >= 8.0 && chain >= 4 => -1,
            0 => 0,
            _ => (losses - 1 + i8::from(clears < 5.0 || chain < 3)).min(3),
        })
    }

    /// Whether this turn's refill avoids making matches.
    #[inline(always)]
    pub(super) const fn calms(self, turn: u32) -> bool {
        self.0 < 0 && turn.is_multiple_of(3)
    }

    /// Uneven weights make more matches, so help tilts them, toward the colours to collect first.
    pub(super) fn bend(self, setup: &mut Setup) {
        if self == Self::OFF {
            return;
        }
        let wanted = |color| {
            setup
                .goals
                .iter()
                .any(|goal| matches!(goal, Goal::Collect(wanted, _) if *wanted == color))
        };
        let mut colors: Vec<_> = setup.weights.present().collect();
        colors.sort_by_key(|&color| (!wanted(color), std::cmp::Reverse(setup.weights[color])));
        let (step, last) = (i32::from(self.0), colors.len() as i32 - 1);
        for (rank, color) in (0..).zip(colors) {
            let tenths = match step {
                ..0 => 10 - i32::from(wanted(color)),
                _ if wanted(color) || rank == 0 => 10 + step,
                _ if rank == last => 10 - 2 * step,
                _ => 10,
            };
            setup.weights[color] *= tenths as u32;
        }
        for drop in &mut setup.drops {
            if drop.piece.piece(|| Color::Red).power().is_some() {
                drop.every = drop.every.saturating_add_signed(-i16::from(self.0)).max(1);
            }
        }
        if step > 0 && setup.mode == Mode::Swap && setup.drops.len() < MAX_DROPS {
            setup.drops.push(Drop {
                piece: Pattern::Dealt(Style::StripedRow),
                every: (20 - 4 * step) as u16,
                most: 2,
            });
        }
    }
}

impl TryFrom<i8> for Assist {
    type Error = &'static str;

    fn try_from(step: i8) -> Result<Self, Self::Error> {
        (-1..=3)
            .contains(&step)
            .then_some(Self(step))
            .ok_or("the assist is a whole number from -1 to 3")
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
        text.parse().unwrap_or(i8::MAX).try_into()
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
