//! Merging in the progress of another device.

use std::collections::BTreeMap;

use super::{Count, LevelRecord, Profile};

impl Profile {
    /// Keeps the better of each record and the larger of each count. The two may share a past, so
    /// nothing is added up, and importing a file twice changes nothing. Settings are the device's
    /// own, and stay.
    pub fn import(&mut self, other: &Self) {
        // The unfinished games of a file that is behind have since been finished or given up.
        if other.count(Count::Games) >= self.count(Count::Games) {
            self.import_unfinished_games(other);
        }
        for (id, theirs) in &other.levels {
            let ours = self.levels.entry(id.clone()).or_default();
            *ours = LevelRecord {
                stars: ours.stars.max(theirs.stars),
                best: ours.best.max(theirs.best),
                losses: ours.losses.max(theirs.losses),
            };
        }
        keep_larger(&mut self.bests, &other.bests);
        keep_larger(&mut self.counts, &other.counts);
        keep_larger(&mut self.boosters_used, &other.boosters_used);
        self.longest_chain = self.longest_chain.max(other.longest_chain);
        if self.history.is_empty() {
            self.history.clone_from(&other.history);
        }
    }

    /// None of them takes the place of a game that is unfinished here.
    fn import_unfinished_games(&mut self, other: &Self) {
        for saved in other.unfinished_games() {
            if !saved.way.is_saved() || self.replaced_by(saved.way).is_some() {
                continue;
            }
            if self.in_play.is_none() && other.in_play.as_ref() == Some(saved) {
                self.in_play = Some(saved.clone());
            } else {
                self.shelved.push(saved.clone());
            }
        }
    }
}

fn keep_larger<K: Ord + Clone, V: Ord + Copy>(ours: &mut BTreeMap<K, V>, theirs: &BTreeMap<K, V>) {
    for (key, &value) in theirs {
        let kept = ours.entry(key.clone()).or_insert(value);
        *kept = value.max(*kept);
    }
}
