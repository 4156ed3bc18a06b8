//! How a game stands: its score, its limits, its totals and how it ended.

use serde::{Deserialize, Serialize};
use strum::Display;

use super::{
    cell::MAX_SIDE,
    color::PerColor,
    setup::{MAX_DROPS, Setup},
};

/// Whether a game goes on, and if not, its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// It takes moves.
    #[default]
    Playing,
    /// It ended with every goal met.
    Won,
    /// It ended short of a goal, or a Fuse burned down.
    Lost,
    /// A level with no goals has ended.
    Over,
}

/// What ended a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    /// Every goal was met. Goals that are all scores never end a level this way.
    GoalsMet,
    /// The last move was used.
    OutOfMoves,
    /// The clock reached zero.
    OutOfTime,
    /// A Fuse burned down.
    Fuse,
    /// There was no legal move, and no reshuffle gave one.
    NoMove,
}

/// Running totals, for goals, records and the assist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Candies removed, counted only for the colours that a goal collects.
    pub collected: PerColor,
    /// Cherries that have left through an exit.
    pub delivered: u32,
    /// Specials fired, in the order of [`Power`](super::Power).
    pub fired: [u32; 4],
    /// Moves played, not counting boosters, waits and misses.
    pub turns: u32,
    /// Pieces that hits have removed.
    pub cleared: u32,
    /// The most rounds that one turn has had.
    pub longest_chain: u32,
    /// Times that the board was reshuffled.
    pub reshuffles: u32,
}

/// Everything that changes during a game, except its board and its random generator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Standing {
    /// Whether the game goes on.
    pub status: Status,
    /// What ended it; `None` while it goes on.
    pub ending: Option<Ending>,
    /// The points so far, which `SameGame` scoring can take below zero.
    pub score: i64,
    /// `None` if the level has no limit on moves.
    pub moves_left: Option<u32>,
    /// `None` if the level has no clock.
    pub seconds_left: Option<u32>,
    /// The running totals.
    pub tally: Tally,
    /// For each column, how many of the pieces in `above` have entered.
    pub(crate) entered_from_above: [u8; MAX_SIDE],
    /// For each of `drops`, the turn in which it last entered.
    pub(crate) dropped_at: [u32; MAX_DROPS],
    /// The candies that are left in the bag of a `Bag` refill.
    pub(crate) bag: PerColor,
}

impl Standing {
    #[inline]
    pub(super) fn opening(setup: &Setup) -> Self {
        Self {
            moves_left: setup.moves,
            seconds_left: setup.seconds,
            ..Self::default()
        }
    }
}
