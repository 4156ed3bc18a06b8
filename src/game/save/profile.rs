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
    rules::{Move, PastGame, Power, Snapshot, Status, Tally},
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    pub way: Way,
    /// The level's text, and the moves so far.
    pub replay: Replay,
    /// It is lost, if the offer to play on is open.
    pub position: Snapshot,
    pub used_undo: bool,
    pub lesson: usize,
    #[serde(default)]
    pub accounts: Accounts,
}

/// What a game has added to the profile and taken from it, so that no resume or undo does either again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accounts {
    /// Its totals when it last ended. A game that has ended once has been counted, though it may be played on.
    pub counted: Option<Tally>,
    /// Those that came from the player's stock.
    pub boosters_spent: u32,
    /// The steps before this one cannot be taken back: a tutorial's, and all up to playing on after a loss.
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

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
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
    pub const STARTERS: [(Self, Power); 3] = [
        (Self::Striped, Power::Striped),
        (Self::Wrapped, Power::Wrapped),
        (Self::Rainbow, Power::Rainbow),
    ];

    pub fn of(mv: Move) -> Option<Self> {
        match mv {
            Move::Hammer(_) => Some(Self::Hammer),
            Move::Hand(..) => Some(Self::Hand),
            Move::Shuffle => Some(Self::Shuffle),
            Move::ExtraMoves | Move::ExtraTime => Some(Self::Extra),
            Move::Start(power) => Self::STARTERS
                .into_iter()
                .find(|&(_, starts)| starts == power)
                .map(|(booster, _)| booster),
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
        self.counts
            .insert(count, self.count(count).saturating_add(more));
    }

    pub fn stars(&self) -> u32 {
        self.levels
            .values()
            .map(|record| u32::from(record.stars.min(3)))
            .sum()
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
    pub fn unfinished(&self, way: Way) -> Option<&SavedGame> {
        self.unfinished_games()
            .find(|saved| saved.way.record_key() == way.record_key())
    }

    pub fn unfinished_games(&self) -> impl Iterator<Item = &SavedGame> {
        self.in_play.iter().chain(&self.shelved)
    }

    /// The unfinished game that a new one of this way would take the place of. For the daily level, it is any day's.
    pub fn replaced_by(&self, way: Way) -> Option<&SavedGame> {
        self.unfinished_games()
            .find(|saved| saved.way.name() == way.name())
    }

    /// Drops the game that [`Self::replaced_by`] finds.
    pub fn give_up(&mut self, way: Way) {
        self.in_play.take_if(|saved| saved.way.name() == way.name());
        self.shelved.retain(|saved| saved.way.name() != way.name());
    }

    /// Makes this the game in play. One of another way is shelved, and one of the same way is given up.
    pub fn take_up(&mut self, saved: SavedGame) {
        self.give_up(saved.way);
        self.shelved.extend(self.in_play.replace(saved));
    }

    /// The furthest level that is open.
    pub fn frontier(&self, library: &Library) -> usize {
        let is_passed = |&index: &usize| {
            Some(self.record(library, index))
                .is_some_and(|record| record.stars > 0 || record.losses >= Self::LOSSES_TO_SKIP)
        };
        let count = library.campaign().len();
        (0..count)
            .rev()
            .find(is_passed)
            .map_or(0, |passed| (passed + 1).min(count - 1))
    }

    /// Adds to this, the file's profile, what one running copy has changed since `before`.
    pub(super) fn absorb(&mut self, before: &Self, now: &Self) {
        for (id, record) in &now.levels {
            let kept = self.levels.entry(id.clone()).or_default();
            let new_losses = record
                .losses
                .saturating_sub(before.levels.get(id).map_or(0, |earlier| earlier.losses));
            *kept = LevelRecord {
                stars: kept.stars.max(record.stars),
                best: kept.best.max(record.best),
                losses: kept.losses.saturating_add(new_losses),
            };
        }
        for (key, &best) in &now.bests {
            self.bests
                .entry(key.clone())
                .and_modify(|kept| *kept = best.max(*kept))
                .or_insert(best);
        }
        add_growth(&mut self.counts, &before.counts, &now.counts);
        add_growth(
            &mut self.boosters_used,
            &before.boosters_used,
            &now.boosters_used,
        );
        self.longest_chain = self.longest_chain.max(now.longest_chain);
        take_if_changed(&mut self.settings, &before.settings, &now.settings);
        take_if_changed(&mut self.history, &before.history, &now.history);
        self.absorb_games(before, now);
    }

    /// Each way's game is merged on its own, since another copy may be playing another way.
    fn absorb_games(&mut self, before: &Self, now: &Self) {
        for finished in before
            .unfinished_games()
            .filter(|saved| now.replaced_by(saved.way).is_none())
        {
            self.give_up(finished.way);
        }
        for saved in now
            .shelved
            .iter()
            .filter(|&saved| before.replaced_by(saved.way) != Some(saved))
        {
            self.give_up(saved.way);
            self.shelved.push(saved.clone());
        }
        if now.in_play == before.in_play {
            return;
        }
        let Some(saved) = &now.in_play else {
            // The game that ended may have shelved this one since the last save.
            let is_shelved = |game: &mut SavedGame| {
                now.shelved
                    .iter()
                    .any(|other| other.way.name() == game.way.name())
            };
            self.shelved.extend(self.in_play.take_if(is_shelved));
            return;
        };
        // If this copy has only opened the game, another may have played it further.
        let is_unchanged = before.replaced_by(saved.way) == Some(saved);
        let latest = self
            .replaced_by(saved.way)
            .filter(|_| is_unchanged)
            .unwrap_or(saved)
            .clone();
        self.take_up(latest);
    }
}

fn add_growth<K: Ord + Copy>(
    kept: &mut BTreeMap<K, u32>,
    before: &BTreeMap<K, u32>,
    now: &BTreeMap<K, u32>,
) {
    for (key, &count) in now {
        let total = kept.entry(*key).or_default();
        *total = total
            .saturating_add(count)
            .saturating_sub(before.get(key).copied().unwrap_or(0));
    }
}

fn take_if_changed<T: PartialEq + Clone>(kept: &mut T, before: &T, now: &T) {
    if before != now {
        kept.clone_from(now);
    }
}
