//! "Goals": when each is met, and what it lacks until then.

use sugarfall::rules::{Ending, Status};

use super::case::start;

#[test]
fn a_score_is_met_on_reaching_it() {
    start("goals: [Score(40)]", "R| G|")
        .lacks(&[40])
        .play("a1")
        .lacks(&[20])
        .play("b1")
        .lacks(&[0]);
}

#[test]
fn collect_counts_removed_candies_of_its_colour_of_any_kind() {
    start(
        "goals: [Collect(Red, 9), Collect(Green, 9)]",
        "R= R!9 G Ri R",
    )
    .play("a1")
    .lacks(&[6, 8]);
}

#[test]
fn a_candy_that_becomes_a_special_is_collected() {
    start("goals: [Collect(Red, 9)]", "R R G R / # # R #")
        .play("c2-c1")
        .lacks(&[5]);
}

#[test]
fn clear_is_met_when_none_is_left() {
    let kinds = [
        ("Jelly", "-j"),
        ("Ice", "Gi"),
        ("Lock", "Gl"),
        ("Frosting", "f"),
        ("Chocolate", "h"),
        ("Swirl", "s"),
        ("Fuse", "G!9"),
    ];
    for (kind, cell) in kinds {
        start(
            &format!("goals: [Clear({kind})]"),
            &format!("{cell} # {cell} # T|"),
        )
        .lacks(&[2])
        .play("hammer:a1")
        .lacks(&[1])
        .goes_on()
        .play("hammer:c1")
        .ends(Status::Won, Ending::GoalsMet);
    }
}

#[test]
fn clear_counts_what_still_waits_above() {
    start(
        "goals: [Clear(Swirl), Clear(Fuse)]",
        "s - / G!9 - / B - ~ R T|",
    )
    .lacks(&[1, 1])
    .play("hammer:a1 hammer:a1")
    .lacks(&[1, 1])
    .play("hammer:a1")
    .lacks(&[1, 0])
    .play("hammer:a1")
    .ends(Status::Won, Ending::GoalsMet);
}

#[test]
fn deliver_is_met_when_enough_cherries_have_left() {
    start("goals: [Deliver(2)]", "c c / R| G|")
        .play("a2")
        .lacks(&[1])
        .goes_on()
        .play("b2")
        .scores(2 * 20 + 2 * 1000)
        .ends(Status::Won, Ending::GoalsMet);
}

#[test]
fn fire_counts_specials_that_fired_or_were_spent() {
    let fields = "squares: true,
        goals: [Fire(Striped, 9), Fire(Wrapped, 9), Fire(Rainbow, 9), Fire(Bee, 9)]";
    start(fields, "R= G| B@").play("a1").lacks(&[7, 8, 9, 9]);
    start(fields, "R@ G@").play("a1-b1").lacks(&[9, 7, 9, 9]);
    start(fields, "* G% # G").play("a1-b1").lacks(&[9, 9, 8, 7]);
}

#[test]
fn leave_counts_every_candy_and_nothing_else() {
    start("mode: Pop, goals: [Leave(2)]", "R R G G Bi Y!9 s")
        .lacks(&[4])
        .play("a1")
        .lacks(&[2])
        .goes_on()
        .play("c1")
        .ends(Status::Won, Ending::GoalsMet);
}

#[test]
fn in_cross_leave_ignores_the_last_of_a_colour() {
    start("mode: Cross, goals: [Leave(0)]", "R R - R G")
        .lacks(&[3])
        .play("c1")
        .shows("R - - - G")
        .ends(Status::Won, Ending::GoalsMet);
}
