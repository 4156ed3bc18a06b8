//! Everything in the save file.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Booster, SavedGame, Settings, WayToPlay};
use crate::{level::Library, rules::PastGame};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub settings: Settings,
    /// By level id.
    pub levels: BTreeMap<String, LevelRecord>,
    /// The best score of each other way to play, by [`WayToPlay::record_key`].
    pub bests: BTreeMap<String, i64>,
    pub counts: BTreeMap<Count, u32>,
    pub boosters_used: BTreeMap<Booster, u32>,
    pub longest_chain: u32,
    /// The last few campaign games, for the assist.
    pub history: Vec<PastGame>,
    pub in_play: Option<SavedGame>,
    /// The unfinished game of each other way to play.
    pub shelved: Vec<SavedGame>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelRecord {
    pub stars: u8,
    pub best: Option<i64>,
    pub losses: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Count {
    Games,
    Cleared,
    Specials,
    Cherries,
    Dailies,
}

impl Profile {
    const BOOSTERS_AT_FIRST: u32 = 2;
    /// Stars and finished games, counted together, for each booster earned.
    const MERITS_PER_BOOSTER: u32 = 4;
    /// After this many losses, the next level opens anyway.
    const LOSSES_TO_SKIP: u32 = 4;

    pub fn count(&self, count: Count) -> u32 {
        self.counts.get(&count).copied().unwrap_or(0)
    }

    pub fn add(&mut self, count: Count, more: u32) {
        self.counts
            .insert(count, self.count(count).saturating_add(more));
    }

    pub fn spend(&mut self, booster: Booster) {
        let used = self.boosters_used.entry(booster).or_default();
        *used = used.saturating_add(1);
    }

    pub fn refund(&mut self, booster: Booster) {
        if let Some(used) = self.boosters_used.get_mut(&booster) {
            *used = used.saturating_sub(1);
        }
    }

    pub fn stars(&self) -> u32 {
        self.levels
            .values()
            .map(|record| u32::from(record.stars.min(3)))
            .sum()
    }

    /// Boosters are earned in rotation.
    pub fn stock(&self, booster: Booster) -> u32 {
        let merits = self.stars().saturating_add(self.count(Count::Games));
        let earned = merits / Self::MERITS_PER_BOOSTER;
        // The first of each round goes to the first kind, and so on.
        let kinds = Booster::VARIANTS.len() as u32;
        let share = earned.saturating_sub(booster as u32).div_ceil(kinds);
        let used = self.boosters_used.get(&booster).copied().unwrap_or(0);
        (Self::BOOSTERS_AT_FIRST + share).saturating_sub(used)
    }

    /// What the player has done in this level of the campaign.
    pub fn record(&self, library: &Library, index: usize) -> LevelRecord {
        let level = library
            .campaign()
            .get(index)
            .and_then(|entry| entry.level.as_ref().ok());
        level
            .and_then(|level| self.levels.get(&level.id))
            .copied()
            .unwrap_or_default()
    }

    /// The unfinished game of this way to play.
    pub fn unfinished(&self, way: WayToPlay) -> Option<&SavedGame> {
        self.unfinished_games()
            .find(|saved| saved.way.record_key() == way.record_key())
    }

    pub fn unfinished_games(&self) -> impl Iterator<Item = &SavedGame> {
        self.in_play.iter().chain(&self.shelved)
    }

    /// The unfinished game that a new one of this way would take the place of. For the daily
    /// level, it is any day's.
    pub fn replaced_by(&self, way: WayToPlay) -> Option<&SavedGame> {
        self.unfinished_games()
            .find(|saved| saved.way.name() == way.name())
    }

    /// Drops the game that [`Self::replaced_by`] finds.
    pub fn give_up(&mut self, way: WayToPlay) {
        self.in_play.take_if(|saved| saved.way.name() == way.name());
        self.shelved.retain(|saved| saved.way.name() != way.name());
    }

    /// Makes this the game in play. One of another way is shelved, and one of the same way is
    /// given up.
    pub fn take_up(&mut self, saved: SavedGame) {
        self.give_up(saved.way);
        if let Some(other) = self.in_play.replace(saved) {
            self.shelved.push(other);
        }
    }

    /// The furthest level that is open.
    pub fn frontier(&self, library: &Library) -> usize {
        let is_passed = |&index: &usize| {
            let record = self.record(library, index);
            record.stars > 0 || record.losses >= Self::LOSSES_TO_SKIP
        };
        let count = library.campaign().len();
        match (0..count).rfind(is_passed) {
            Some(passed) => (passed + 1).min(count - 1),
            None => 0,
        }
    }
}
