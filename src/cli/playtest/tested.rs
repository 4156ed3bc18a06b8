//! One level's playtest, with the conclusions that every form of output shares.

use crate::{
    bots::{Playtest, Shortfall, Summary},
    cli::paths::FoundLevel,
    rules::{Goal, Setup},
};

pub struct TestedLevel {
    pub found: FoundLevel,
    pub test: Playtest,
    pub summary: Summary,
}

impl TestedLevel {
    pub fn setup(&self) -> &Setup {
        self.found.level.setup()
    }

    pub fn has_goals(&self) -> bool {
        !self.setup().goals.is_empty()
    }

    pub fn win_percent(&self) -> f64 {
        100.0 * self.summary.win_rate().share()
    }

    /// The level's `win_rate`, if this test measures it and the result is off.
    pub fn missed_win_rate(&self) -> Option<f64> {
        let level = &self.found.level;
        let intended = level.win_rate?;
        if self.test.measures_win_rate_of(level) && self.summary.win_rate().is_off(intended) {
            Some(intended)
        } else {
            None
        }
    }

    /// How many of the tutorial's moves began each game.
    pub fn tutorial_moves(&self) -> usize {
        if self.test.follows_tutorial {
            self.found.level.taught_moves().len()
        } else {
            0
        }
    }

    /// Each goal, and how far the losses fell short of it.
    pub fn shortfalls(&self) -> impl Iterator<Item = (&Goal, &Shortfall)> {
        self.setup().goals.iter().zip(&self.summary.shortfalls)
    }
}

/// For exactly two levels, both with goals: a sentence on whether their win rates really differ.
pub fn verdict(tested: &[TestedLevel]) -> Option<String> {
    let [first, second] = tested else {
        return None;
    };
    if !first.has_goals() || !second.has_goals() {
        return None;
    }
    let before = first.summary.win_rate();
    let after = second.summary.win_rate();
    let gap = 100.0 * (after.share() - before.share());
    let verdict = if after.differs_from(before) {
        let direction = if gap > 0.0 { "easier" } else { "harder" };
        format!("The second is really {direction}: {gap:+.1} points (95% confidence).")
    } else {
        format!("The gap of {gap:+.1} points may be chance; more --games would tell.")
    };
    Some(verdict)
}
