//! Merging the changes of running copies that share one save.

use std::collections::BTreeMap;

use super::{LevelRecord, Profile, SavedGame};

impl Profile {
    /// Adds to this, the file's profile, what one running copy has changed since `before`.
    pub fn absorb(&mut self, before: &Self, now: &Self) {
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
            let kept = self.bests.entry(key.clone()).or_insert(best);
            *kept = best.max(*kept);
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
        for saved in before.unfinished_games() {
            if now.replaced_by(saved.way).is_none() {
                self.give_up(saved.way);
            }
        }
        for saved in &now.shelved {
            if before.replaced_by(saved.way) != Some(saved) {
                self.give_up(saved.way);
                self.shelved.push(saved.clone());
            }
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
        let latest = match self.replaced_by(saved.way) {
            Some(other_copys) if is_unchanged => other_copys,
            _ => saved,
        };
        self.take_up(latest.clone());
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
