//! Whether a button that plays resumes an unfinished game or starts a new one.

use crate::game::{
    launch::{Launch, Levels},
    player::{Booster, Profile, WayToPlay},
    session::Start,
};

/// The game in play, or else the next level of the campaign.
pub fn continuing(profile: &Profile, levels: &Levels, launch: &Launch) -> Start {
    match &profile.in_play {
        Some(saved) => Start::Resume(saved.way),
        None => of_level(profile.frontier(levels), &[], profile, levels, launch),
    }
}

pub fn of_way(way: WayToPlay, profile: &Profile) -> Start {
    match profile.unfinished(way) {
        Some(_) => Start::Resume(way),
        None => Start::Way(way),
    }
}

/// A level of the campaign. Starting boosters always mean a new game.
pub fn of_level(
    index: usize,
    starters: &[Booster],
    profile: &Profile,
    levels: &Levels,
    launch: &Launch,
) -> Start {
    if starters.is_empty() && can_resume(index, profile, levels, launch) {
        Start::Resume(WayToPlay::Campaign)
    } else {
        Start::Campaign(index, starters.to_vec())
    }
}

fn can_resume(index: usize, profile: &Profile, levels: &Levels, launch: &Launch) -> bool {
    let Some(Ok(level)) = levels.campaign().get(index).map(|entry| &entry.level) else {
        return false;
    };
    let Some(saved) = profile.unfinished(WayToPlay::Campaign) else {
        return false;
    };
    // A designer wants the level as its file is now.
    let is_outdated = launch.is_designers_folder() && saved.replay.level_text() != &*level.source;
    saved.replay.id == level.id && !is_outdated && !saved.awaits_offer()
}
