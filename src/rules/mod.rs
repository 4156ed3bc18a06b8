//! The board and what happens on it. No engine, no I/O, no clock.
//!
//! A [`Setup`] describes a level, and a [`Game`] plays it. Everything else here is generic over the
//! width of its bit planes and is shared only with the bots.

mod arrange;
mod assist;
pub(crate) mod board;
mod booster;
mod cell;
pub(crate) mod chance;
mod color;
mod combo;
pub(crate) mod cpu;
pub(crate) mod deal;
mod ending;
mod enter;
mod event;
mod fire;
pub(crate) mod game;
mod goal;
mod hit;
pub(crate) mod layout;
mod luck;
mod matching;
pub(crate) mod modes;
mod moves;
mod obstacles;
pub(crate) mod position;
mod scoring;
pub(crate) mod set;
mod settle;
mod setup;
mod snapshot;
mod tile;
pub(crate) mod turn;
mod useful;
mod word;

pub use assist::{Assist, PastGame};
pub use cell::{Cell, Direction, MAX_SIDE};
pub use color::{Color, PerColor};
pub use deal::OpeningError;
pub use event::{Blast, Combo, Event, Journal, Path, Silent, Sink};
pub use game::{Game, Phase};
pub use goal::{Goal, Progress, Target};
pub use luck::Luck;
pub use moves::{IllegalMove, Move, MoveSyntaxError};
pub use position::{Ending, Standing, Status, Tally};
pub use scoring::{PopScoring, Scoring};
pub use setup::{Drop, MAX_DROPS, Mode, Pattern, Plot, Portal, Refill, Setup};
pub use snapshot::{Snapshot, SnapshotError};
pub use tile::{Block, Cover, Piece, Power, Style, Tile};
pub use word::{Word, WordError};
