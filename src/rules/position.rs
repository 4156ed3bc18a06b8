//! Everything that changes during a level.

use serde::{Deserialize, Serialize};
use strum::Display;

use super::{
    MAX_DROPS, MAX_SIDE, PerColor, Setup, board::Board, chance::Chance, modes::Options, set::Width,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    #[default]
    Playing,
    Won,
    Lost,
    /// A level with no goals has ended.
    Over,
}

/// What ended a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    GoalsMet,
    OutOfMoves,
    OutOfTime,
    Fuse,
    NoMove,
}

/// Running totals, for goals, records and the assist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Counted only for the colours that a goal collects.
    pub collected: PerColor,
    pub delivered: u32,
    /// By [`Power`](super::Power).
    pub fired: [u32; 4],
    pub turns: u32,
    pub cleared: u32,
    pub longest_chain: u32,
    pub reshuffles: u32,
}

/// A position, less its board and its generator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Standing {
    pub status: Status,
    pub ending: Option<Ending>,
    pub score: i64,
    pub moves_left: Option<u32>,
    pub seconds_left: Option<u32>,
    pub tally: Tally,
    pub(crate) entered_from_above: [u8; MAX_SIDE],
    /// For each of `drops`, the turn in which it last entered.
    pub(crate) dropped_at: [u32; MAX_DROPS],
    pub(crate) bag: PerColor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position<W: Width> {
    pub board: Board<W>,
    /// The legal moves, kept from the end of the last turn.
    pub options: Options<W>,
    pub standing: Standing,
    pub chance: Chance,
}

impl Standing {
    #[inline(always)]
    pub(super) fn opening(setup: &Setup) -> Self {
        Self {
            moves_left: setup.moves,
            seconds_left: setup.seconds,
            ..Self::default()
        }
    }
}

impl<W: Width> Position<W> {
    /// A copy that knows only what a player can see: `seed` stands in for the generator, and the
    /// bag and `above` are forgotten.
    #[inline(always)]
    pub fn blind(&self, seed: u64) -> Self {
        let standing = Standing {
            entered_from_above: [u8::MAX; MAX_SIDE],
            bag: PerColor::default(),
            ..self.standing
        };
        Self {
            board: self.board,
            options: self.options,
            standing,
            chance: Chance::new(seed),
        }
    }
}
