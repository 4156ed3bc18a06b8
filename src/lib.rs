//! Sugarfall: a tile-matching game with three modes, and the tools to design its levels.
//!
//! Imports point one way: `cli` → `game` → [`bots`] and [`art`] → [`level`] → [`rules`].

pub mod art;
pub mod bots;
#[cfg(not(any(target_os = "android", target_os = "ios")))]
pub mod cli;
pub mod level;
pub mod rules;
