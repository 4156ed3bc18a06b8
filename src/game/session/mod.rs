//! The level in play. The board lives in the [`Session`] resource; entities only show it.

mod clock;
mod history;
mod outcome;
mod start;
mod state;
mod turn;
mod way;

use bevy::prelude::*;
pub use outcome::Outcome;
use serde::Serialize;
pub use start::Start;
pub use state::Session;
pub use turn::Awaited;
pub use way::Way;

use crate::rules::{Assist, Event, IllegalMove, Mode, Move, Status};

/// A move that the player, the clock or a replay wants made.
#[derive(Message, Clone, Copy, Debug)]
pub struct Attempt(pub Move);

/// What the board has to show.
#[derive(Message, Clone, Debug)]
pub enum Beat {
    /// The whole position is new: `dealt` for a new level, else after an undo or a skip.
    Reset {
        dealt: bool,
    },
    /// What one phase of the rules did.
    Phase(Vec<Event>),
    Refused(Move, IllegalMove),
}

impl Beat {
    /// Reads them all. A second off the clock is a beat with no events, and disturbs nothing.
    pub fn any_visible(beats: &mut MessageReader<Self>) -> bool {
        beats
            .read()
            .filter(|beat| !matches!(beat, Self::Phase(events) if events.is_empty()))
            .count()
            > 0
    }
}

/// For an app that embeds the game, and for `--events`.
#[derive(Message, Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Happened {
    Start {
        level: String,
        mode: Mode,
        seed: u64,
        assist: Assist,
    },
    /// `score` is the score once the turn is over.
    Move {
        level: String,
        #[serde(rename = "move")]
        mv: Move,
        score: i64,
        moves_left: Option<u32>,
    },
    Undo {
        level: String,
        score: i64,
    },
    End {
        level: String,
        status: Status,
        score: i64,
        stars: u8,
    },
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Attempt>()
        .add_message::<Beat>()
        .add_message::<Happened>();
    app.add_plugins((clock::plugin, start::plugin, turn::plugin, outcome::plugin));
}
