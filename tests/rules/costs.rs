//! Small input has a small cost. These count the work; the benchmarks time it.

use sugarfall::{
    bots::{Bot, hint},
    level::{Level, Text},
    rules::{Assist, Event, Journal},
};

use crate::{boards::portal_loop, level};

#[test]
fn shapes_that_the_parser_cannot_afford_are_refused_first() {
    let cases = [
        (
            format!("(size: {})", "[".repeat(200)),
            "nested over the limit of 32",
        ),
        (
            format!("(size: {}{})", "Some(".repeat(200), ")".repeat(200)),
            "nested over the limit of 32",
        ),
        (
            format!("(legend: {{{}}})", "a,".repeat(40_000)),
            "expected `:`, not `,`",
        ),
        (
            format!("(goals: [{}])", "1,".repeat(60_000)),
            "over the limit of 100000",
        ),
        ("(size: [(8, 8])".into(), "expected a comma or `)`, not `]`"),
        // The brackets match, but the parser's recovery would skip some, and sink deeper at each
        // repeat.
        (
            format!("(a: {})", "[[({a:})] ()] -,".repeat(200)),
            "expected a value, not `}`",
        ),
    ];
    for (text, cause) in cases {
        let report = Level::parse("a.ron", &text).unwrap_err().to_string();
        assert!(report.contains(cause) && report.len() < 1000, "{report}");
    }
}

#[test]
fn a_text_is_cut_to_what_can_be_shown() {
    let long = "糖".repeat(100_000);
    let text = format!("(name: {long:?}, tutorial: [(say: {{\"zh\": {long:?}}})], size: (5, 5))");
    let checked = Level::check("a.ron".as_ref(), &text);
    assert!(
        checked
            .report
            .to_string()
            .contains("only the first 80 characters")
    );
    let level = checked.level.unwrap();
    let length = |text: &Text| text.get("zh").chars().count();
    assert_eq!(length(&level.name), Text::LONGEST_NAME);
    assert_eq!(length(&level.tutorial[0].say), Text::LONGEST_TIP);
}

#[test]
fn a_loop_of_portals_is_reported_in_few_events_and_ends_as_in_format_1() {
    let mut game = level(&portal_loop(26)).start(0, Assist::OFF);
    let mut journal = Journal::default();
    game.play(game.legal_moves()[0], &mut journal).unwrap();
    assert!(
        journal
            .events
            .iter()
            .any(|event| matches!(event, Event::Circled(_)))
    );
    assert!(
        journal.events.len() < 15_000,
        "{} events",
        journal.events.len()
    );
    assert_eq!(game.standing().score, 101_720);
    assert!(hint(&game).is_some());
}

#[test]
fn a_board_of_bees_plays_as_in_format_1() {
    let rows = vec!["*".repeat(26); 26];
    let text = format!(
        "(squares: true, goals: [Collect(Red, 9999)], board: {rows:?}, legend: {{'*': [Bee]}})"
    );
    let mut game = level(&text).start(0, Assist::OFF);
    game.play("m13".parse().unwrap(), &mut Journal::default())
        .unwrap();
    assert_eq!(game.standing().score, 38_560);
}

#[test]
fn bots_play_a_level_with_no_exit() {
    let game = level(
        r#"(moves: 9, goals: [Deliver(1)], board: [".c.", "...", "def", "xyz"],
            legend: {'c': [Cherry], 'x': [Portal(1)], 'y': [Portal(2)], 'z': [Portal(3)],
                     'd': [PortalOut(1)], 'e': [PortalOut(2)], 'f': [PortalOut(3)]})"#,
    )
    .start(0, Assist::OFF);
    assert!(
        game.legal_moves()
            .contains(&Bot::Greedy.choose(&game, 0).unwrap())
    );
}
