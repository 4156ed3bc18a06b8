//! What is the player's own: progress, settings, boosters and unfinished games. `storage` keeps it.

mod achievement;
mod booster;
mod import;
mod language;
mod merge;
mod profile;
mod saved_game;
mod settings;
mod way_to_play;

pub use achievement::Achievement;
pub use booster::Booster;
pub use language::Language;
pub use profile::{Count, LevelRecord, Profile};
pub use saved_game::{Accounts, SavedGame};
pub use settings::{Setting, Settings};
pub use way_to_play::WayToPlay;
