//! A folder's `campaign.ron`. Levels are named by their path in the folder, without `.ron`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::Text;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub worlds: Vec<WorldPlan>,
    #[serde(default)]
    pub ways: Ways,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldPlan {
    pub name: Text,
    /// A key of `assets/worlds.ron`.
    #[serde(default)]
    pub theme: String,
    pub levels: Vec<String>,
}

/// The ways to play beside the campaign. One that is left out is not offered.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ways {
    /// The date picks one of these, and its seed.
    pub daily: Vec<String>,
    pub classic_pop: Option<ClassicPop>,
    pub classic_cross: BTreeMap<Difficulty, String>,
    pub blitz: Option<String>,
    pub endless: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassicPop {
    pub level: String,
    /// The total that each of the first stages asks for.
    pub totals: Vec<u32>,
    /// How much more each later stage asks for.
    pub then_more: u32,
}

impl ClassicPop {
    /// Stages count from 0.
    pub fn total(&self, stage: u32) -> i64 {
        let later = (i64::from(stage) + 1 - self.totals.len() as i64).max(0);
        i64::from(self.totals.get(stage as usize).or(self.totals.last()).copied().unwrap_or(0))
            + later * i64::from(self.then_more)
    }
}

impl Ways {
    pub(super) fn levels(&self) -> impl Iterator<Item = &String> {
        let pop = self.classic_pop.iter().map(|pop| &pop.level);
        self.daily.iter().chain(pop).chain(self.classic_cross.values()).chain(&self.blitz).chain(&self.endless)
    }
}
