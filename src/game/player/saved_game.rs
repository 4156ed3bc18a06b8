//! An unfinished game, as the save holds it.

use serde::{Deserialize, Serialize};

use super::WayToPlay;
use crate::{
    level::Replay,
    rules::{Snapshot, Status, Tally},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    pub way: WayToPlay,
    /// The level's text, and the moves so far.
    pub replay: Replay,
    /// It is lost, if the offer to play on is open.
    pub position: Snapshot,
    pub used_undo: bool,
    pub lesson: usize,
    #[serde(default)]
    pub accounts: Accounts,
}

/// What a game has added to the profile and taken from it, so that no resume or undo does either
/// again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accounts {
    /// Its totals when it last ended. A game that has ended once has been counted, though it may be
    /// played on.
    pub counted: Option<Tally>,
    /// Those that came from the player's stock.
    pub boosters_spent: u32,
    /// The steps before this one cannot be taken back: a tutorial's, and all up to playing on after
    /// a loss.
    pub undo_from: usize,
}

impl SavedGame {
    /// After this many moves, a game is not given up without a question.
    const MOVES_WORTH_KEEPING: u32 = 10;

    /// Whether it has ended, and is kept only for the offer to play on.
    pub fn awaits_offer(&self) -> bool {
        self.position.standing.status != Status::Playing
    }

    /// Whether the player would lose something by giving it up.
    pub fn is_worth_keeping(&self) -> bool {
        let has_passed_stages = self.way.stage().is_some_and(|(stage, _)| stage > 0);
        let is_well_along = self.position.standing.tally.turns >= Self::MOVES_WORTH_KEEPING;
        !self.awaits_offer()
            && (self.accounts.boosters_spent > 0 || has_passed_stages || is_well_along)
    }
}
