//! An exact case for each sentence of `docs/rules.md`, in a file for each of its sections.
//!
//! Every expected board and score is worked out from the rule book's words, not taken from the
//! program. Unless a case says otherwise a piece scores 20, a layer or a new special 100 and a
//! Cherry 1,000, and round 2 counts one and a half times. [`case`] explains the pictures.

mod assist;
mod bees;
mod boosters;
pub mod case;
mod chance;
mod combos;
mod cross;
mod end_of_turn;
mod goals;
mod opening;
mod pop;
mod settling;
mod swap;
mod things;
