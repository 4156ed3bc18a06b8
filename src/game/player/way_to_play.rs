//! The ways to play, and the level that each deals.

use std::sync::Arc;

use chrono::Datelike;
use serde::{Deserialize, Serialize};

use crate::{
    game::runtime::clock,
    level::{Difficulty, Level, Library},
    rules::Goal,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum WayToPlay {
    Campaign,
    /// `day` counts from 1 January of the year 1.
    Daily {
        day: i32,
    },
    /// Stages count from 0, and `carried` is the score of those before.
    ClassicPop {
        stage: u32,
        carried: i64,
    },
    ClassicCross {
        difficulty: Difficulty,
        stage: u32,
        carried: i64,
    },
    Blitz,
    Endless,
    /// One level outside any campaign.
    Trial,
    /// The level of a link.
    Link,
    /// A replay.
    Watch,
}

impl WayToPlay {
    pub fn today() -> Self {
        Self::Daily {
            day: clock::today().num_days_from_ce(),
        }
    }

    /// Every way beside the campaign, at its start.
    pub fn others() -> [Self; 7] {
        let cross = |difficulty| Self::ClassicCross {
            difficulty,
            stage: 0,
            carried: 0,
        };
        [
            Self::today(),
            Self::ClassicPop {
                stage: 0,
                carried: 0,
            },
            Self::Blitz,
            Self::Endless,
            cross(Difficulty::Easy),
            cross(Difficulty::Normal),
            cross(Difficulty::Hard),
        ]
    }

    /// Its message, and its key in the save.
    pub fn name(self) -> String {
        match self {
            Self::Campaign | Self::Trial | Self::Link | Self::Watch => "campaign".into(),
            Self::Daily { .. } => "daily".into(),
            Self::ClassicPop { .. } => "classic-pop".into(),
            Self::ClassicCross { difficulty, .. } => format!("cross-{difficulty}"),
            Self::Blitz => "blitz".into(),
            Self::Endless => "endless".into(),
        }
    }

    /// Each day has its own best score.
    pub fn record_key(self) -> Option<String> {
        match self {
            Self::Campaign | Self::Trial | Self::Link | Self::Watch => None,
            Self::Daily { day } => Some(format!(
                "daily-{}",
                chrono::NaiveDate::from_num_days_from_ce_opt(day)?
            )),
            _ => Some(self.name()),
        }
    }

    /// Whether a text is, or on some day will be, a way's [`Self::record_key`].
    pub fn could_have_record_key(text: &str) -> bool {
        text.starts_with("daily-") || Self::others().iter().any(|way| way.name() == text)
    }

    /// Whether it has tutorials, and hints that nobody asked for.
    pub fn offers_help(self) -> bool {
        matches!(self, Self::Campaign | Self::Trial | Self::Link)
    }

    /// A link has none but those that its tutorial teaches, so that friends play on equal terms.
    pub fn offers_boosters(self) -> bool {
        matches!(self, Self::Campaign | Self::Trial)
    }

    /// Whether it is part of the player's progress.
    pub fn is_saved(self) -> bool {
        !matches!(self, Self::Trial | Self::Link | Self::Watch)
    }

    /// The stage, and the score of the stages before it.
    pub fn stage(self) -> Option<(u32, i64)> {
        match self {
            Self::ClassicPop { stage, carried } | Self::ClassicCross { stage, carried, .. } => {
                Some((stage, carried))
            }
            _ => None,
        }
    }

    /// The same way at another stage, if it has stages.
    pub fn at_stage(self, stage: u32, carried: i64) -> Self {
        match self {
            Self::ClassicPop { .. } => Self::ClassicPop { stage, carried },
            Self::ClassicCross { difficulty, .. } => Self::ClassicCross {
                difficulty,
                stage,
                carried,
            },
            other => other,
        }
    }

    /// The same for everyone, on a given day.
    pub fn seed(self) -> Option<u64> {
        if let Self::Daily { day } = self {
            Some(day as u64)
        } else {
            None
        }
    }

    /// `None` if the library does not offer this way.
    pub fn level(self, library: &Library) -> Option<Arc<Level>> {
        let ways = &library.ways;
        let name = match self {
            Self::Campaign | Self::Trial | Self::Link | Self::Watch => None,
            Self::Daily { day } => ways
                .daily
                .get((day as usize).checked_rem(ways.daily.len())?),
            Self::ClassicCross { difficulty, .. } => ways.classic_cross.get(&difficulty),
            Self::Blitz => ways.blitz.as_ref(),
            Self::Endless => ways.endless.as_ref(),
            Self::ClassicPop { stage, carried } => {
                let pop = ways.classic_pop.as_ref()?;
                let level = library.level(&pop.level)?;
                let goal = Goal::Score(pop.total(stage).saturating_sub(carried));
                return level.with_goals(&[goal]).ok().map(Arc::new);
            }
        };
        library.level(name?).cloned()
    }
}
