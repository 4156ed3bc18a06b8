//! Random levels of every mode, with every obstacle in random mixtures.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use sugarfall::{
    level::Level,
    rules::{Cell, Game, Move, Power},
};

pub type Dice = Xoshiro256PlusPlus;

const EVERYWHERE: [&str; 12] = [
    "Jelly(1)",
    "Jelly(2)",
    "Ice(1)",
    "Ice(3)",
    "Lock",
    "Frosting(1)",
    "Frosting(4), Jelly(1)",
    "Stone",
    "Swirl",
    "Fuse(40)",
    "Conveyor(Right)",
    "Empty",
];
const IN_SWAP: [&str; 8] = [
    "Chocolate",
    "Fountain",
    "StripedRow",
    "StripedColumn",
    "Wrapped",
    "Bee",
    "Rainbow",
    "Wrapped, Lock",
];

/// The first valid level that this seed draws.
pub fn random_level(seed: u64) -> Level {
    let mut dice = Dice::seed_from_u64(seed);
    std::iter::repeat_with(|| Level::parse("mixture.ron", &draw(&mut dice)))
        .find_map(Result::ok)
        .unwrap()
}

fn draw(dice: &mut Dice) -> String {
    let mode = *["Swap", "Swap", "Pop", "Cross"].choose(dice).unwrap();
    let largest = *[6, 8, 10, 10, 16, 21, 26].choose(dice).unwrap();
    let (width, height) = (
        dice.random_range(3..=largest),
        dice.random_range(3..=largest),
    );
    let mut kinds = EVERYWHERE.to_vec();
    kinds.extend(IN_SWAP.iter().filter(|_| mode == "Swap"));
    kinds.extend(["Cherry", "Exit"].iter().filter(|_| mode != "Cross"));
    kinds.retain(|_| dice.random_bool(0.35));
    let mut legend: Vec<_> = ('a'..)
        .zip(&kinds)
        .map(|(character, words)| format!("'{character}': [{words}]"))
        .collect();
    let (holes, clutter) = (
        *[0.0, 0.0, 0.12].choose(dice).unwrap(),
        dice.random_range(0.0..0.35),
    );
    let mut cell = || match () {
        () if dice.random_bool(holes) => '_',
        () if mode == "Cross" && dice.random_bool(0.5) => '-',
        () if !kinds.is_empty() && dice.random_bool(clutter) => {
            char::from(b'a' + dice.random_range(0..kinds.len()) as u8)
        }
        () => '.',
    };
    let mut cells: Vec<char> = (0..width * height).map(|_| cell()).collect();
    for (id, ends) in [['1', '2'], ['3', '4']]
        .into_iter()
        .enumerate()
        .take(if mode == "Cross" {
            0
        } else {
            dice.random_range(0..3)
        })
    {
        for (end, word) in ends.into_iter().zip(["Portal", "PortalOut"]) {
            cells[dice.random_range(0..width * height)] = end;
            legend.push(format!("'{end}': [{word}({id})]"));
        }
    }
    let rows: Vec<String> = cells.chunks(width).map(String::from_iter).collect();
    let colors = ["Red", "Toffee", "Green", "Magenta", "Blue", "Cyan", "White"]
        [..dice.random_range(3..=7)]
        .join(", ");
    let refill = ["Random", "Random", "Bag", "Calm", "Off"]
        .choose(dice)
        .unwrap();
    let drop = [
        "",
        "",
        "(piece: [Swirl], every: 2, most: 3)",
        "(piece: [Cherry], every: 1, most: 2)",
        "(piece: [Fuse(30)], every: 3, most: 2)",
    ]
    .choose(dice)
    .unwrap();
    let goal = [
        "",
        "Score(3000)",
        "Collect(Red, 25)",
        "Clear(Jelly)",
        "Deliver(1)",
        "Fire(Striped, 2)",
        "Leave(4)",
    ]
    .choose(dice)
    .unwrap();
    let above = vec![".".repeat(width); dice.random_range(0..6usize).saturating_sub(3)];
    let (squares, reshuffle, legend) = (
        dice.random_bool(0.3),
        dice.random_bool(0.8),
        legend.join(", "),
    );
    format!(
        "(mode: {mode}, moves: 14, seconds: 99, colors: [{colors}], refill: {refill}, reshuffle: {reshuffle}, squares: {squares}, drops: [{drop}], goals: [{goal}], above: {above:?}, board: {rows:?}, legend: {{{legend}}})"
    )
}

/// Mostly a legal move; else a booster, or anything at all.
pub fn random_move(game: &Game, dice: &mut Dice) -> Move {
    let cell = Cell::new(
        dice.random_range(0..=game.setup().width),
        dice.random_range(0..=game.setup().height),
    );
    let next = cell.neighbors().last().unwrap();
    let others = [
        Move::Swap(cell, next),
        Move::Tap(cell),
        Move::Hammer(cell),
        Move::Hand(cell, next),
        Move::Shuffle,
        Move::Wait(1),
        Move::ExtraMoves,
        Move::Start(Power::Rainbow),
    ];
    let legal = game.legal_moves().choose(dice).copied();
    legal
        .filter(|_| dice.random_bool(0.7))
        .unwrap_or(*others.choose(dice).unwrap())
}
