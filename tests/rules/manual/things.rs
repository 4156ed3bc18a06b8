//! "Things on the board": what each piece, cover, block and floor does.

use sugarfall::{
    level::Level,
    rules::{Cell, Color, Ending, IllegalMove, Piece, Status},
};

use super::case::{level_text, start};

#[test]
fn a1_is_the_top_left_and_reading_order_runs_row_by_row() {
    let case = start("", "R G T| / B Y _");
    let tile = case.game.tile(Cell::new(0, 0)).unwrap();
    assert_eq!(tile.piece, Some(Piece::plain(Color::Red)));
    let names: Vec<_> = case
        .game
        .tiles()
        .map(|(cell, _)| cell.to_string())
        .collect();
    assert_eq!(names, ["a1", "b1", "c1", "a2", "b2"]);
}

#[test]
fn neighbours_share_an_edge() {
    start("", "G R R T| / R B Y R")
        .refuses("a1-b2", IllegalMove::NotAdjacent)
        .refuses("a1-c1", IllegalMove::NotAdjacent);
}

#[test]
fn a_hole_is_no_cell() {
    start("", "R _ T|").refuses("hammer:b1", IllegalMove::NoSuchCell(Cell::new(1, 0)));
}

#[test]
fn a_row_stripe_hits_its_row() {
    start(
        "",
        "f f  f
         f R= f
         f f  f",
    )
    .play("b2")
    .shows(
        "f f f
         - - -
         f f f",
    )
    .scores(20 + 2 * 100);
}

#[test]
fn a_column_stripe_hits_its_column() {
    start(
        "",
        "f f  f
         f R| f
         f f  f",
    )
    .play("b2")
    .shows(
        "f - f
         f - f
         f - f",
    )
    .scores(20 + 2 * 100);
}

#[test]
fn a_wrapped_hits_three_by_three_and_again_where_its_ember_lands() {
    start(
        "",
        "f2 R@ f2 f2
         f2 -  f2 f2
         f2 -  f2 f2
         f2 -  f2 f2
         f2 -  f2 f2",
    )
    .play("b1")
    .shows(
        "f  - f  f2
         f  - f  f2
         f2 - f2 f2
         f  - f  f2
         f  - f  f2",
    )
    .scores(20 + 400 + 400 * 3 / 2);
}

#[test]
fn a_rainbow_has_no_colour_and_hits_every_candy_of_one() {
    start("", "R * R G R")
        .play("b1")
        .shows("- - - G -")
        .scores(4 * 20);
}

#[test]
fn a_bee_hits_its_neighbours_and_one_more_cell() {
    start(
        "",
        "f f  f f
         f R% f f
         f f  f f",
    )
    .play("b2")
    .shows(
        "f - f f
         - - - f
         - - f f",
    )
    .scores(20 + 5 * 100);
}

#[test]
fn a_fuse_counts_down_each_turn_and_loses_the_level_at_zero() {
    start("goals: [Clear(Fuse)]", "R| G| B!2 T|")
        .play("a1")
        .shows("- G| B!1 T|")
        .goes_on()
        .play("b1")
        .ends(Status::Lost, Ending::Fuse);
}

#[test]
fn a_fuse_is_a_candy_that_matches_its_colour() {
    start("", "R!1 R G R T|")
        .play("c1-d1")
        .shows("- - - G T|")
        .scores(3 * 20)
        .goes_on();
}

#[test]
fn a_swirl_is_loose_and_goes_when_brushed() {
    start("", "R R s R s")
        .play("c1-d1")
        .shows("- - - - s")
        .scores(4 * 20);
}

#[test]
fn a_swirl_goes_when_hit() {
    start("", "s T|").play("hammer:a1").shows("- T|").scores(20);
}

#[test]
fn swirls_do_not_match() {
    start("", "s s G s T|").refuses("c1-d1", IllegalMove::NoMatch);
}

#[test]
fn a_cherry_survives_a_hit() {
    start("", "c R= Gx")
        .play("b1")
        .shows("c - -")
        .scores(2 * 20);
}

#[test]
fn an_iced_candy_matches_but_does_not_move() {
    start("", "Ri2 R G R")
        .refuses("a1-b1", IllegalMove::NotLoose(Cell::new(0, 0)))
        .play("c1-d1")
        .shows("Ri - - G")
        .scores(2 * 20 + 100);
}

#[test]
fn a_locked_candy_neither_matches_nor_moves() {
    start("", "Rl R G R T|")
        .refuses("c1-d1", IllegalMove::NoMatch)
        .refuses("b1-a1", IllegalMove::NotLoose(Cell::new(0, 0)));
}

#[test]
fn a_lock_opens_when_hit() {
    start("", "Rl G=").play("b1").shows("R -").scores(20 + 100);
}

#[test]
fn covered_pieces_and_blocks_do_not_fall() {
    start(
        "",
        "Ri Gl f h
         -  -  - -
         B= Y  O P",
    )
    .play("a3")
    .shows(
        "Ri Gl f h
         -  -  - -
         -  -  - -",
    );
}

#[test]
fn frosting_loses_a_layer_and_chocolate_goes_when_hit() {
    start("", "R= f5 f h")
        .play("a1")
        .shows("- f4 - -")
        .scores(20 + 3 * 100);
}

#[test]
fn stone_and_fountains_never_change() {
    start("", "# R R= G R u")
        .play("d1-e1")
        .shows("# - - - - u")
        .scores(4 * 20);
}

#[test]
fn jelly_loses_a_layer_when_its_cell_is_hit() {
    start("", "R=j Gj2 -j2 sj")
        .play("a1")
        .shows("- -j -j -")
        .scores(3 * 20 + 4 * 100);
}

#[test]
fn jelly_under_something_fixed_is_safe_even_as_that_goes() {
    start("", "R= Gij Blj fj hj #j")
        .play("a1")
        .shows("- Gj Bj -j -j #j")
        .scores(20 + 4 * 100);
}

#[test]
fn pop_and_cross_refuse_what_they_lack() {
    let is_valid = |mode: &str, cells: &str| {
        let text = level_text(
            &format!("mode: {mode}"),
            &format!("R R - R {cells} / G G # G # #"),
        );
        Level::parse("test.ron", &text).is_ok()
    };
    for mode in ["Pop", "Cross"] {
        assert!(is_valid(mode, "B B"));
        for cells in ["B= B", "B| B", "B@ B", "B% B", "* B", "h B", "u B"] {
            assert!(!is_valid(mode, cells), "{cells} in {mode}");
        }
    }
    for cells in ["c B", "Bp Bo"] {
        assert!(is_valid("Pop", cells), "{cells}");
        assert!(!is_valid("Cross", cells), "{cells}");
    }
}
