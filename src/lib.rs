//! Sugarfall: a tile-matching game with three modes, and the tools to design its levels.
//!
//! Imports point one way: `cli` → `game` → [`bots`] and [`art`] → [`level`] → [`rules`].

#![deny(missing_docs)]

pub mod art;
pub mod bots;
#[cfg(desktop)]
pub mod cli;
#[cfg(feature = "game")]
pub mod game;
pub mod level;
pub mod rules;
