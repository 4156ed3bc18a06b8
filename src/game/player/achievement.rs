//! Achievements follow from the profile, so there is nothing more to store.

use strum::{Display, VariantArray};

use super::{Count, Profile};
use crate::art::Icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Achievement {
    FirstBite,
    Explorer,
    SweetTooth,
    Stargazer,
    Perfectionist,
    Avalanche,
    Fireworks,
    CleanPlate,
    CherryPicker,
    Regular,
    PopStar,
    Lightning,
}

impl Achievement {
    /// How far the player is, and how far they must get.
    pub fn progress(self, profile: &Profile) -> (i64, i64) {
        let with_stars = |least| {
            profile
                .levels
                .values()
                .filter(|record| record.stars >= least)
                .count() as i64
        };
        let best = |key| profile.bests.get(key).copied().unwrap_or(0);
        match self {
            Self::FirstBite => (with_stars(1), 1),
            Self::Explorer => (with_stars(1), 40),
            Self::SweetTooth => (with_stars(1), 180),
            Self::Stargazer => (profile.stars().into(), 150),
            Self::Perfectionist => (with_stars(3), 20),
            Self::Avalanche => (profile.longest_chain.into(), 10),
            Self::Fireworks => (profile.count(Count::Specials).into(), 500),
            Self::CleanPlate => (profile.count(Count::Cleared).into(), 25_000),
            Self::CherryPicker => (profile.count(Count::Cherries).into(), 30),
            Self::Regular => (profile.count(Count::Dailies).into(), 7),
            Self::PopStar => (best("classic-pop"), 15_000),
            Self::Lightning => (best("blitz"), 20_000),
        }
    }

    pub fn is_earned(self, profile: &Profile) -> bool {
        let (reached, needed) = self.progress(profile);
        reached >= needed
    }

    pub const fn icon(self) -> Icon {
        match self {
            Self::FirstBite => Icon::Medal,
            Self::Explorer => Icon::Trophy,
            Self::SweetTooth => Icon::Crown,
            Self::Stargazer => Icon::Star,
            Self::Perfectionist => Icon::Gift,
            Self::Avalanche => Icon::Flame,
            Self::Fireworks => Icon::Wrapped,
            Self::CleanPlate => Icon::Leave,
            Self::CherryPicker => Icon::Cherry,
            Self::Regular => Icon::Calendar,
            Self::PopStar => Icon::Score,
            Self::Lightning => Icon::Bolt,
        }
    }
}
