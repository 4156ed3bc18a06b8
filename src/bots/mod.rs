//! Players, and the tools that are made of them: playtest, tune and solve.

mod judge;
mod player;
mod playtest;
mod solver;
mod summary;
mod tune;

pub use player::{Bot, hint};
pub use playtest::{CUT_OFF, Playtest};
pub use solver::{Solution, solve};
pub use summary::{Summary, WinRate};
pub use tune::{Knob, Tuning, tune};
