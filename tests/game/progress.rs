//! The daily level, achievements, and the boosters that a player earns.

use std::{fs, path::Path};

use chrono::{Datelike, NaiveDate};
use strum::VariantArray;
use sugarfall::{
    game::{
        messages::{LevelCommand, Navigation},
        player::{Achievement, Booster, Count, LevelRecord, Profile, WayToPlay},
    },
    rules::Status,
};

use crate::harness::{Harness, folder_of};

const EASY: &str = "(size: (7, 7), moves: 30, goals: [Collect(Red, 25)])";
const HOPELESS: &str = "(size: (7, 7), moves: 1, goals: [Collect(Red, 999)])";

/// A game whose daily level is `EASY` on even days and `HOPELESS` on odd ones.
fn with_dailies(home: &Path) -> Harness {
    let levels = folder_of(&[EASY, HOPELESS]);
    let campaign = r#"(worlds: [(name: "A", levels: ["0", "1"])], ways: (daily: ["0", "1"]))"#;
    fs::write(levels.path().join("campaign.ron"), campaign).unwrap();
    Harness::pack(levels.path(), home)
}

/// The first of January 2027 is an even day, counted from the year 1.
fn january(date: u32) -> WayToPlay {
    let day = NaiveDate::from_ymd_opt(2027, 1, date)
        .unwrap()
        .num_days_from_ce();
    WayToPlay::Daily { day }
}

fn play_daily(harness: &mut Harness, date: u32) -> Status {
    harness.act(Navigation::Begin(january(date)));
    harness.play_out();
    harness.session().settled.standing().status
}

#[test]
fn everyone_gets_the_same_deal_on_a_date_and_another_on_the_next() {
    let deal_of = |date| {
        let home = tempfile::tempdir().unwrap();
        let mut harness = with_dailies(home.path());
        harness.act(Navigation::Begin(january(date)));
        (
            harness.session().level.id.clone(),
            harness.session().shown.snapshot().board,
        )
    };
    let first = deal_of(1);
    assert_eq!(deal_of(1), first);
    assert_ne!(deal_of(2).0, first.0);
    let same_level = deal_of(3);
    assert!(same_level.0 == first.0 && same_level.1 != first.1);
}

#[test]
fn a_day_counts_once_and_only_when_it_is_won() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = with_dailies(home.path());
    for (date, status, dailies) in [
        (1, Status::Won, 1),
        (1, Status::Won, 1),
        (2, Status::Lost, 1),
        (3, Status::Won, 2),
    ] {
        assert_eq!(play_daily(&mut harness, date), status);
        assert_eq!(harness.profile().count(Count::Dailies), dailies);
    }
    let profile = harness.profile();
    assert_eq!(
        Vec::from_iter(profile.bests.keys()),
        ["daily-2027-01-01", "daily-2027-01-03"]
    );
    assert!(
        profile.levels.is_empty(),
        "the campaign's stars are not earned here"
    );
}

#[test]
fn the_daily_level_has_no_boosters() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = with_dailies(home.path());
    play_daily(&mut harness, 2);
    harness.act(LevelCommand::Use(Booster::Extra));
    assert_eq!(harness.session().settled.standing().status, Status::Lost);
    assert!(harness.profile().boosters_used.is_empty());
}

#[test]
fn an_achievement_is_announced_once() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = with_dailies(home.path());
    let is_announced = |harness: &mut Harness| harness.texts().contains("Achievement: First bite");
    for wanted in [true, false] {
        harness.act(Navigation::Play(0));
        harness.play_until(|harness| !is_announced(harness));
        harness.play_out();
        assert_eq!(is_announced(&mut harness), wanted);
        assert!(Achievement::FirstBite.is_earned(harness.profile()));
    }
}

fn with_levels(count: u32, stars: u8) -> Profile {
    let record = LevelRecord {
        stars,
        ..LevelRecord::default()
    };
    Profile {
        levels: (0..count).map(|id| (id.to_string(), record)).collect(),
        ..Profile::default()
    }
}

/// A profile that has this much of what an achievement counts.
fn having(achievement: Achievement, amount: u32) -> Profile {
    let mut profile = Profile::default();
    match achievement {
        Achievement::FirstBite
        | Achievement::Explorer
        | Achievement::SweetTooth
        | Achievement::Stargazer => return with_levels(amount, 1),
        Achievement::Perfectionist => return with_levels(amount, 3),
        Achievement::Avalanche => profile.longest_chain = amount,
        Achievement::Fireworks => profile.add(Count::Specials, amount),
        Achievement::CleanPlate => profile.add(Count::Cleared, amount),
        Achievement::CherryPicker => profile.add(Count::Cherries, amount),
        Achievement::Regular => profile.add(Count::Dailies, amount),
        Achievement::PopStar => profile.bests = [("classic-pop".into(), amount.into())].into(),
        Achievement::Lightning => profile.bests = [("blitz".into(), amount.into())].into(),
    }
    profile
}

#[test]
fn each_achievement_is_earned_at_its_figure_and_not_before() {
    for &achievement in Achievement::VARIANTS {
        let (reached, needed) = achievement.progress(&Profile::default());
        assert_eq!(reached, 0);
        let needed = u32::try_from(needed).unwrap();
        assert!(
            !achievement.is_earned(&having(achievement, needed - 1)),
            "{achievement}"
        );
        assert!(
            achievement.is_earned(&having(achievement, needed)),
            "{achievement}"
        );
    }
    assert!(!Achievement::Perfectionist.is_earned(&with_levels(180, 2)));
    assert!(!Achievement::FirstBite.is_earned(&with_levels(180, 0)));
}

#[test]
fn every_four_stars_or_games_earn_the_next_booster_in_rotation() {
    for (stars, games, stocks) in [
        (0, 3, [2, 2, 2, 2, 2, 2, 2]),
        (1, 3, [3, 2, 2, 2, 2, 2, 2]),
        (9, 3, [3, 3, 3, 2, 2, 2, 2]),
        (0, 32, [4, 3, 3, 3, 3, 3, 3]),
    ] {
        let mut profile = with_levels(stars, 1);
        profile.add(Count::Games, games);
        let found: Vec<_> = Booster::VARIANTS
            .iter()
            .map(|&booster| profile.stock(booster))
            .collect();
        assert_eq!(found, stocks);
    }
}
