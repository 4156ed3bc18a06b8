//! The rules, the level reader and the bots, through the library.

#[path = "../common/boards.rs"]
mod boards;
mod bots;
mod campaign;
mod costs;
mod examples;
mod folders;
mod links;
mod manual;
mod mixtures;
mod mutations;
mod properties;
mod reading;
mod solving;
mod tuning;

use sugarfall::{
    level::Level,
    rules::{Assist, Cell, Game, Journal, Move},
};

fn level(text: &str) -> Level {
    Level::parse("test.ron", text).unwrap_or_else(|report| panic!("{report}"))
}

/// The game at seed 0, after these moves.
fn after(text: &str, moves: &str) -> Game {
    let mut game = level(text).start(0, Assist::OFF);
    for next in Move::parse_line(moves).unwrap() {
        play(&mut game, next);
    }
    game
}

/// Plays a move that must be legal.
fn play(game: &mut Game, next: Move) {
    game.play(next, &mut Journal::default())
        .unwrap_or_else(|error| panic!("{next}: {error}"));
}

/// A cell's legend words.
fn words(game: &Game, cell: &str) -> String {
    let tile = game.tile(cell.parse::<Cell>().unwrap()).unwrap();
    tile.words()
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}
