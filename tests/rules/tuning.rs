//! `tune` finds the nearest figure, and knows when that is not near.

use sugarfall::{
    bots::{Bot, Knob, Playtest, tune},
    rules::Goal,
};

use crate::level;

fn playtest(games: u64) -> Playtest {
    Playtest {
        games,
        ..Playtest::default()
    }
}

#[test]
fn tuning_lands_within_three_points() {
    let scored = level("(size: (8, 8), moves: 12, goals: [Score(100)])");
    let tuned = tune(&scored, 0.4, Knob::Goal, playtest(3000), &|_| {}).unwrap();
    let fresh = Playtest {
        games: 4000,
        seed: 77,
        ..Playtest::default()
    }
    .run_variation(&scored, &tuned.setup, &|_| {});
    assert!((fresh.win_rate().share() - 0.4).abs() <= 0.03 && fresh.stars[2] > 0);
}

#[test]
fn tuning_stops_where_a_looser_limit_wins_no_more() {
    let capped = level(
        "(mode: Pop, size: (6, 6), moves: 8, colors: [Red, Green, Blue, Yellow],
          goals: [Leave(3)])",
    );
    let test = Playtest::default();
    let tuned = tune(&capped, 0.99, Knob::Moves, test, &|_| {}).unwrap();
    let unlimited = test
        .run_variation(
            &capped,
            &Knob::Moves.with_figure(capped.setup(), 1000),
            &|_| {},
        )
        .win_rate()
        .share();
    assert!(
        tuned.figure <= 18 && tuned.next.is_none() && !tuned.is_near(),
        "{tuned:?}"
    );
    assert!((tuned.win_rate.share() - unlimited).abs() < 0.06 && unlimited < 0.9);
}

#[test]
fn a_goal_can_be_as_large_as_a_level_may_ask() {
    let rich = level(
        "(size: (6, 6), moves: 9, colors: [Red, Green, Blue, Cyan], goals: [Score(9)],
          scoring: (piece: 1000000, chain: 10))",
    );
    let tuned = tune(&rich, 0.5, Knob::Goal, playtest(400), &|_| {}).unwrap();
    assert!(
        tuned.is_near() && matches!(tuned.setup.goals[..], [Goal::Score(2_000_000_000..)]),
        "{tuned:?}"
    );
}

#[test]
fn the_neighbour_that_is_shown_is_never_nearer_than_the_answer() {
    let coarse = level("(size: (7, 7), moves: 6, goals: [Collect(Red, 14)])");
    let mut neighbours_shown = 0;
    for seed in 0..40 {
        let test = Playtest {
            bot: Bot::Casual,
            games: 100,
            seed,
            ..Playtest::default()
        };
        let tuned = tune(&coarse, 0.47, Knob::Moves, test, &|_| {}).unwrap();
        if let Some((_, other)) = tuned.next {
            assert!(
                (tuned.win_rate.share() - 0.47).abs() <= (other.share() - 0.47).abs(),
                "{tuned:?}"
            );
            neighbours_shown += 1;
        }
    }
    assert!(neighbours_shown > 5);
}
