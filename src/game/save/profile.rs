//! Everything in the save file.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::Settings;
use crate::{
    art::{Drawing, Icon},
    game::session::Way,
    level::{Library, Replay},
    rules::{Move, PastGame, Power, Snapshot},
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub settings: Settings,
    /// By level id.
    pub levels: BTreeMap<String, LevelRecord>,
    /// The best score of each other way to play, by [`Way::record_key`].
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
#[serde(default)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    pub way: Way,
    /// The level's text, and the moves so far.
    pub replay: Replay,
    pub position: Snapshot,
    pub used_undo: bool,
    pub lesson: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Booster {
    Hammer,
    Hand,
    Shuffle,
    /// Moves or time, whichever the level counts.
    Extra,
    Striped,
    Wrapped,
    Rainbow,
}

impl Booster {
    pub const IN_PLAY: [Self; 4] = [Self::Hammer, Self::Hand, Self::Shuffle, Self::Extra];
    pub const STARTERS: [(Self, Power); 3] =
        [(Self::Striped, Power::Striped), (Self::Wrapped, Power::Wrapped), (Self::Rainbow, Power::Rainbow)];

    pub fn of(mv: Move) -> Option<Self> {
        match mv {
            Move::Hammer(_) => Some(Self::Hammer),
            Move::Hand(..) => Some(Self::Hand),
            Move::Shuffle => Some(Self::Shuffle),
            Move::ExtraMoves | Move::ExtraTime => Some(Self::Extra),
            Move::Start(power) => {
                Self::STARTERS.into_iter().find(|&(_, starts)| starts == power).map(|(booster, _)| booster)
            }
            Move::Swap(..) | Move::Tap(_) | Move::Wait(_) => None,
        }
    }

    pub fn drawing(self) -> Drawing {
        Drawing::Icon(match self {
            Self::Hammer => Icon::BoosterHammer,
            Self::Hand => Icon::BoosterHand,
            Self::Shuffle => Icon::BoosterShuffle,
            Self::Extra => Icon::BoosterMoves,
            Self::Striped => Icon::Striped,
            Self::Wrapped => Icon::Wrapped,
            Self::Rainbow => Icon::Rainbow,
        })
    }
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
        self.counts.insert(count, self.count(count).saturating_add(more));
    }

    pub fn stars(&self) -> u32 {
        self.levels.values().map(|record| u32::from(record.stars.min(3))).sum()
    }

    /// Boosters are earned in rotation.
    pub fn stock(&self, booster: Booster) -> u32 {
        let (earned, kinds) = (
            self.stars().saturating_add(self.count(Count::Games)) / Self::MERITS_PER_BOOSTER,
            Booster::VARIANTS.len() as u32,
        );
        (Self::BOOSTERS_AT_FIRST + (earned + kinds - 1 - booster as u32) / kinds)
            .saturating_sub(self.boosters_used.get(&booster).copied().unwrap_or(0))
    }

    pub fn record(&self, library: &Library, index: usize) -> LevelRecord {
        let level = library.campaign().get(index).and_then(|entry| entry.level.as_ref().ok());
        level.and_then(|level| self.levels.get(&level.id)).copied().unwrap_or_default()
    }

    /// The unfinished game of this way to play.
    pub fn unfinished(&self, way: Way) -> Option<&SavedGame> {
        self.in_play.iter().chain(&self.shelved).find(|saved| saved.way.record_key() == way.record_key())
    }

    /// Makes this the game in play. One of another way is shelved, and one of the same way is given up.
    pub fn take_up(&mut self, saved: SavedGame) {
        let name = saved.way.name();
        self.shelved.extend(self.in_play.replace(saved));
        self.shelved.retain(|other| other.way.name() != name);
    }

    /// The furthest level that is open.
    pub fn frontier(&self, library: &Library) -> usize {
        let is_passed = |&index: &usize| {
            Some(self.record(library, index))
                .is_some_and(|record| record.stars > 0 || record.losses >= Self::LOSSES_TO_SKIP)
        };
        let count = library.campaign().len();
        (0..count).rev().find(is_passed).map_or(0, |passed| (passed + 1).min(count - 1))
    }

    /// Adds to this, the file's profile, what one running copy has changed since `before`.
    pub(super) fn absorb(&mut self, before: &Self, now: &Self) {
        for (id, record) in &now.levels {
            let kept = self.levels.entry(id.clone()).or_default();
            *kept = LevelRecord {
                stars: kept.stars.max(record.stars),
                best: kept.best.max(record.best),
                losses: kept.losses.max(record.losses),
            };
        }
        for (key, &best) in &now.bests {
            self.bests.entry(key.clone()).and_modify(|kept| *kept = best.max(*kept)).or_insert(best);
        }
        add_growth(&mut self.counts, &before.counts, &now.counts);
        add_growth(&mut self.boosters_used, &before.boosters_used, &now.boosters_used);
        self.longest_chain = self.longest_chain.max(now.longest_chain);
        take_if_changed(&mut self.settings, &before.settings, &now.settings);
        take_if_changed(&mut self.history, &before.history, &now.history);
        take_if_changed(&mut self.shelved, &before.shelved, &now.shelved);
        take_if_changed(&mut self.in_play, &before.in_play, &now.in_play);
    }
}

fn add_growth<K: Ord + Copy>(kept: &mut BTreeMap<K, u32>, before: &BTreeMap<K, u32>, now: &BTreeMap<K, u32>) {
    for (key, &count) in now {
        let total = kept.entry(*key).or_default();
        *total = total.saturating_add(count).saturating_sub(before.get(key).copied().unwrap_or(0));
    }
}

fn take_if_changed<T: PartialEq + Clone>(kept: &mut T, before: &T, now: &T) {
    if before != now {
        kept.clone_from(now);
    }
}
