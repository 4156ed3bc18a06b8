//! Computer players, and the tools that are built on them.
//!
//! | to | use |
//! |---|---|
//! | choose a move | [`Bot::choose`], or [`hint`] |
//! | measure how hard a level is | [`Playtest`] |
//! | find the limit or goal for a win rate | [`tune()`] |
//! | find the best line for one deal | [`solve`] |
//!
//! The bots see only what a player can see, while the solver knows which pieces will fall.
//! Playtests, tuning and the solver run on `rayon`'s current thread pool.
//!
//! # Writing a bot
//!
//! A bot is any function from a [`Game`](crate::rules::Game) to a move. This one tries each legal
//! move on a copy of the game and takes the highest score. A copy holds the game's generator, so
//! it sees the refills that are to come, which the built-in bots do not.
//!
//! ```
//! use sugarfall::{
//!     bots::{Bot, WinRate},
//!     level::Level,
//!     rules::{Assist, Game, Journal, Move, Status},
//! };
//!
//! fn highest_score(game: &Game) -> Option<Move> {
//!     game.legal_moves().into_iter().max_by_key(|&candidate| {
//!         let mut copy = game.clone();
//!         copy.play(candidate, &mut Journal::default()).expect("the move is legal");
//!         copy.standing().score
//!     })
//! }
//!
//! /// Plays the same deals for any bot, which answers `None` when the game is over.
//! fn win_rate(level: &Level, mut choose: impl FnMut(&Game) -> Option<Move>) -> WinRate {
//!     let mut rate = WinRate { wins: 0, games: 40 };
//!     for seed in 0..rate.games {
//!         let mut game = level.start(seed, Assist::OFF);
//!         while let Some(chosen) = choose(&game) {
//!             game.play(chosen, &mut Journal::default()).expect("the move is legal");
//!         }
//!         if game.standing().status == Status::Won {
//!             rate.wins += 1;
//!         }
//!     }
//!     rate
//! }
//!
//! let level = Level::parse("demo", "(size: (7, 7), moves: 8, goals: [Score(3000)])")?;
//! let ours = win_rate(&level, highest_score);
//! let random = win_rate(&level, |game| {
//!     Bot::Random.choose(game, game.standing().tally.turns.into())
//! });
//! assert!(ours.share() > random.share() && ours.differs_from(random));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod evaluator;
mod player;
mod playtest;
mod solver;
mod summary;
mod tune;
mod win_rate;

pub use player::{Bot, hint};
pub use playtest::{CUT_OFF, Deals, Playtest};
pub use solver::{Solution, solve};
pub use summary::{SampledGame, Shortfall, Summary};
pub use tune::{Knob, Tuning, tune};
pub use win_rate::WinRate;
