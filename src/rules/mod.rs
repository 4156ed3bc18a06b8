//! The board and what happens on it, with no engine, I/O or clock.
//!
//! A [`Setup`] describes a level, and a [`Game`] plays it. A game takes [`Move`]s, writes what they
//! cause to a [`Journal`] as [`Event`]s, and keeps its score and result in a [`Standing`].
//! [`Level`](crate::level::Level) reads and checks a setup from text; this builds one by hand.
//!
//! ```
//! use sugarfall::rules::{
//!     Assist, Color, Ending, Event, Game, Goal, Journal, Mode, Pattern, PerColor, Plot, Refill,
//!     Scoring, Setup, Status, Style,
//! };
//!
//! // A 7×7 board of four colours: collect ten red candies in thirty moves.
//! let candy = Plot { piece: Some(Pattern::Dealt(Style::Plain)), ..Plot::default() };
//! let mut weights = PerColor::default();
//! for color in [Color::Red, Color::Yellow, Color::Green, Color::Blue] {
//!     weights[color] = 1;
//! }
//! let setup = Setup {
//!     mode: Mode::Swap,
//!     width: 7,
//!     height: 7,
//!     plots: vec![Some(candy); 7 * 7],
//!     portals: Vec::new(),
//!     above: Vec::new(),
//!     weights,
//!     counts: Vec::new(),
//!     refill: Refill::Random,
//!     reshuffle: true,
//!     moves: Some(30),
//!     seconds: None,
//!     miss_seconds: 0,
//!     goals: vec![Goal::Collect(Color::Red, 10)],
//!     stars: None,
//!     scoring: Scoring::default(),
//!     squares: true,
//!     drops: Vec::new(),
//! };
//!
//! let seed = 1;
//! let mut game = Game::new(&setup, seed, Assist::OFF)?;
//! assert_eq!(game.tiles().count(), 49);
//!
//! while game.standing().status == Status::Playing {
//!     let mut journal = Journal::default();
//!     game.play(game.legal_moves()[0], &mut journal)?;
//!     for event in journal.events {
//!         if let Event::Matched { cells, color } = event {
//!             println!("{} {color} candies matched", cells.len());
//!         }
//!     }
//! }
//!
//! assert_eq!(game.standing().status, Status::Won);
//! assert_eq!(game.standing().ending, Some(Ending::GoalsMet));
//! assert_eq!(game.progress()[0].missing, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To animate a turn, play it a [`Phase`] at a time. To save a game, take a [`Snapshot`], and to
//! replay one, keep each move's [`Luck`].

// The plain types that describe levels and games.
mod assist;
mod cell;
mod color;
mod event;
mod goal;
mod luck;
mod moves;
mod notation;
mod pattern;
mod scoring;
mod setup;
mod sink;
mod standing;
mod tile;
mod word;

// A position as bit planes. All of this is generic over the width of a plane, and is shared only
// with the bots.
pub(crate) mod action;
mod arrange;
pub(crate) mod board;
pub(crate) mod chance;
mod counter;
pub(crate) mod cpu;
mod deal;
pub(crate) mod layout;
pub(crate) mod legal_moves;
pub(crate) mod modes;
pub(crate) mod position;
mod runs;
pub(crate) mod set;
mod snapshot;

// A turn. `play` has its state, `turn` has the order of its phases, and the others add the phases.
mod bee;
mod combo;
mod ending;
mod enter;
mod fire;
mod matching;
mod obstacles;
mod play;
mod reshuffle;
mod resolve;
mod settle;
mod specials;
mod strike;
mod turn;
mod validate;

// The public face of all that.
pub(crate) mod game;

pub use assist::{Assist, PastGame};
pub use cell::{Cell, Direction, MAX_SIDE};
pub use color::{Color, PerColor};
pub use deal::OpeningError;
pub use event::{Blast, Combo, Event, Path};
pub use game::{Game, Phase};
pub use goal::{Goal, Progress, Target};
pub use luck::Luck;
pub use moves::{IllegalMove, Move};
pub use notation::MoveSyntaxError;
pub use pattern::Pattern;
pub use scoring::{PopScoring, Scoring};
pub use setup::{Drop, MAX_DROPS, Mode, Plot, Portal, Refill, Setup};
pub use sink::Journal;
pub use snapshot::{Snapshot, SnapshotError};
pub use standing::{Ending, Standing, Status, Tally};
pub use tile::{Block, Cover, Piece, Power, Style, Tile};
pub use word::{Word, WordError};
