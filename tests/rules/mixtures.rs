//! Random levels of every mode, with every obstacle in random mixtures.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use sugarfall::{
    level::Level,
    rules::{Cell, Game, Move, Power},
};

pub type Dice = Xoshiro256PlusPlus;

/// The legend entries that any mode may have.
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

const COLORS: [&str; 7] = ["Red", "Toffee", "Green", "Magenta", "Blue", "Cyan", "White"];
const DROPS: [&str; 5] = [
    "",
    "",
    "(piece: [Swirl], every: 2, most: 3)",
    "(piece: [Cherry], every: 1, most: 2)",
    "(piece: [Fuse(30)], every: 3, most: 2)",
];
const GOALS: [&str; 7] = [
    "",
    "Score(3000)",
    "Collect(Red, 25)",
    "Clear(Jelly)",
    "Deliver(1)",
    "Fire(Striped, 2)",
    "Leave(4)",
];
/// The characters of each portal's entrance and outlet.
const PORTAL_ENDS: [(char, char); 2] = [('1', '2'), ('3', '4')];

/// The first valid level that this seed draws.
pub fn random_level(seed: u64) -> Level {
    let mut dice = Dice::seed_from_u64(seed);
    loop {
        if let Ok(level) = Level::parse("mixture.ron", &random_text(&mut dice)) {
            return level;
        }
    }
}

/// About a third of the legend entries that this mode allows.
fn random_kinds(mode: &str, dice: &mut Dice) -> Vec<&'static str> {
    let mut allowed = EVERYWHERE.to_vec();
    if mode == "Swap" {
        allowed.extend(IN_SWAP);
    }
    if mode != "Cross" {
        allowed.extend(["Cherry", "Exit"]);
    }
    let mut kinds = Vec::new();
    for kind in allowed {
        if dice.random_bool(0.35) {
            kinds.push(kind);
        }
    }
    kinds
}

/// A board's characters in reading order. The `kinds` legend entries are `a`, `b` and so on.
fn random_cells(mode: &str, count: usize, kinds: usize, dice: &mut Dice) -> Vec<char> {
    let holes = *[0.0, 0.0, 0.12].choose(dice).unwrap();
    let clutter = dice.random_range(0.0..0.35);
    let mut cells = Vec::new();
    for _ in 0..count {
        cells.push(if dice.random_bool(holes) {
            '_'
        } else if mode == "Cross" && dice.random_bool(0.5) {
            '-'
        } else if kinds > 0 && dice.random_bool(clutter) {
            char::from(b'a' + dice.random_range(0..kinds) as u8)
        } else {
            '.'
        });
    }
    cells
}

fn add_portals(cells: &mut [char], legend: &mut Vec<String>, dice: &mut Dice) {
    let count = dice.random_range(0..PORTAL_ENDS.len() + 1);
    for (id, &(entrance, outlet)) in PORTAL_ENDS[..count].iter().enumerate() {
        cells[dice.random_range(0..cells.len())] = entrance;
        cells[dice.random_range(0..cells.len())] = outlet;
        legend.push(format!("'{entrance}': [Portal({id})]"));
        legend.push(format!("'{outlet}': [PortalOut({id})]"));
    }
}

/// The text of a level, which may not be valid.
fn random_text(dice: &mut Dice) -> String {
    let mode = *["Swap", "Swap", "Pop", "Cross"].choose(dice).unwrap();
    let largest = *[6, 8, 10, 10, 16, 21, 26].choose(dice).unwrap();
    let width = dice.random_range(3..=largest);
    let height = dice.random_range(3..=largest);
    let kinds = random_kinds(mode, dice);
    let mut legend: Vec<_> = ('a'..)
        .zip(&kinds)
        .map(|(character, words)| format!("'{character}': [{words}]"))
        .collect();
    let mut cells = random_cells(mode, width * height, kinds.len(), dice);
    if mode != "Cross" {
        add_portals(&mut cells, &mut legend, dice);
    }
    let rows: Vec<String> = cells.chunks(width).map(String::from_iter).collect();
    let legend = legend.join(", ");
    let colors = COLORS[..dice.random_range(3..=7)].join(", ");
    let refill = ["Random", "Random", "Bag", "Calm", "Off"]
        .choose(dice)
        .unwrap();
    let drop = DROPS.choose(dice).unwrap();
    let goal = GOALS.choose(dice).unwrap();
    let above = vec![".".repeat(width); dice.random_range(0..6usize).saturating_sub(3)];
    let squares = dice.random_bool(0.3);
    let reshuffle = dice.random_bool(0.8);
    format!(
        "(mode: {mode}, moves: 14, seconds: 99, colors: [{colors}], refill: {refill}, \
         reshuffle: {reshuffle}, squares: {squares}, drops: [{drop}], goals: [{goal}], \
         above: {above:?}, board: {rows:?}, legend: {{{legend}}})"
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
    let prefers_legal = legal.is_some() && dice.random_bool(0.7);
    let other = *others.choose(dice).unwrap();
    match legal {
        Some(legal) if prefers_legal => legal,
        _ => other,
    }
}
