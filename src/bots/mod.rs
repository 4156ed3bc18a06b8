//! Players, and the tools that are made of them: playtest, tune and solve.

mod judge;
mod knob;
mod player;
mod playtest;
mod solver;
mod summary;
mod tune;

pub use knob::Knob;
pub use player::{Bot, hint};
pub use playtest::{CUT_OFF, Deals, Playtest};
pub use solver::{Solution, solve};
pub use summary::{Summary, WinRate};
pub use tune::{Tuning, tune};
