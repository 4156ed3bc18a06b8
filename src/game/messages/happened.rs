//! What the game tells the world outside it.

use bevy::prelude::*;
use serde::Serialize;

use crate::rules::{Assist, Mode, Move, Status};

/// A message for an app that embeds the game. `--events` writes each as a line of JSON.
#[derive(Message, Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Happened {
    /// A game was dealt or resumed.
    Start {
        /// The level's id.
        level: String,
        /// The level's mode.
        mode: Mode,
        /// The seed of the deal.
        seed: u64,
        /// How much the refills favour the player.
        assist: Assist,
    },
    /// The player made a move, or used a booster.
    Move {
        /// The level's id.
        level: String,
        /// The move.
        #[serde(rename = "move")]
        mv: Move,
        /// The score once the turn is over.
        score: i64,
        /// `None` in a level with no limit on moves.
        moves_left: Option<u32>,
    },
    /// The player took a move back.
    Undo {
        /// The level's id.
        level: String,
        /// The score that the game is back at.
        score: i64,
    },
    /// The game was won or lost. A lost game that is played on ends again.
    End {
        /// The level's id.
        level: String,
        /// Won or lost.
        status: Status,
        /// The final score.
        score: i64,
        /// From 1 to 3 for a win, and 0 for a loss.
        stars: u8,
    },
}
