//! Where a Bee flies. In each case it takes off from `a1`.

use super::case::start;

#[test]
fn a_fuse_at_three_or_less_comes_before_the_goals() {
    start("goals: [Clear(Jelly)]", "R% # Yj G!4 B!3")
        .play("a1")
        .shows("- # Yj G!3 -");
}

#[test]
fn the_shortest_fuse_comes_first() {
    start("", "R% # G!3 B!2").play("a1").shows("- # G!2 -");
}

#[test]
fn the_goals_come_in_their_order_and_before_chocolate_and_a_longer_fuse() {
    let picture = "R% # h G!4 f Yj";
    start("goals: [Clear(Jelly), Clear(Frosting)]", picture)
        .play("a1")
        .shows("- # h G!3 f -");
    start("goals: [Clear(Frosting), Clear(Jelly)]", picture)
        .play("a1")
        .shows("- # h G!3 - Yj");
}

#[test]
fn a_goal_that_is_met_is_passed_over() {
    start(
        "goals: [Collect(Green, 1), Collect(Blue, 2)]",
        "R% # f G G B B",
    )
    .play("hammer:d1 a1")
    .shows("- # f - G - B");
}

#[test]
fn a_delivery_wants_what_lies_under_a_cherry() {
    start(
        "goals: [Deliver(1)]",
        "R% # G c
         #  # B Y
         #  # f P",
    )
    .play("a1")
    .shows(
        "- # G -
         # # B c
         # # f Y",
    );
}

#[test]
fn a_goal_to_fire_specials_wants_a_special() {
    start("goals: [Fire(Striped, 2)]", "R% # f G|")
        .play("a1")
        .shows("- # f -")
        .lacks(&[1]);
}

#[test]
fn chocolate_comes_before_other_obstacles() {
    start("", "R% # G f h").play("a1").shows("- # G f -");
}

#[test]
fn any_other_obstacle_comes_before_a_plain_candy() {
    for (obstacle, left) in [("f", "-"), ("s", "-"), ("Bi", "B"), ("Bl", "B")] {
        start("", &format!("R% # G {obstacle}"))
            .play("a1")
            .shows(&format!("- # G {left}"));
    }
}

#[test]
fn a_plain_candy_comes_before_anything_else() {
    start("", "R% # B| G").play("a1").shows("- # B| -");
    start("", "R% # # B|").play("a1").shows("- # # -");
}

#[test]
fn among_equals_it_takes_the_lowest_and_then_the_leftmost() {
    start("", "R% # f f f / # # # f f")
        .play("a1")
        .shows("- # f f f / # # # - f");
}

#[test]
fn it_passes_over_a_cell_that_is_already_hit() {
    start("", "R% f2 G f2")
        .play("a1")
        .shows("- f G f")
        .scores(20 + 2 * 100);
}
