//! What holds after every move of every level.

use std::collections::BTreeMap;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::SeedableRng;
use sugarfall::{
    level::{Level, Replay},
    rules::{
        Assist, Block, Cell, Color, Cover, Direction, Event, Game, Journal, Mode, Move, Piece,
        Refill, Status, Style, Tile,
    },
};

use crate::{
    level,
    mixtures::{Dice, random_level, random_move},
    play,
};

/// The board as a plain map, which shares no code with the bit planes.
type Tiles = BTreeMap<Cell, Tile>;

/// The colour with which a cell can match.
fn color_at(game: &Game, column: u8, row: u8) -> Option<Color> {
    let tile = game.tile(Cell::new(column, row))?;
    if tile.cover == Some(Cover::Lock) {
        return None;
    }
    tile.piece?.color()
}

pub fn has_match(game: &Game) -> bool {
    game.setup().places().any(|Cell { column, row }| {
        let color = color_at(game, column, row);
        let same = |right, down| color_at(game, column + right, row + down) == color;
        let in_row = same(1, 0) && same(2, 0);
        let in_column = same(0, 1) && same(0, 2);
        let in_square = game.setup().squares && same(1, 0) && same(0, 1) && same(1, 1);
        color.is_some() && (in_row || in_column || in_square)
    })
}

fn is_gap(tile: &Tile) -> bool {
    tile.piece.is_none() && tile.block.is_none()
}

/// Whether a piece could fall, slide or enter into this gap, on a board without portals.
fn is_fillable(game: &Game, gap: Cell) -> bool {
    let setup = game.setup();
    let nearest_above = setup
        .column(gap.column)
        .filter(|cell| cell.row < gap.row)
        .filter_map(|cell| game.tile(cell))
        .rfind(|tile| !is_gap(tile));
    let Some(nearest_above) = nearest_above else {
        return setup.refill != Refill::Off;
    };
    let slider = |side| {
        game.tile(gap.neighbor(Direction::Up)?.neighbor(side)?)?
            .loose()
    };
    let has_slider = slider(Direction::Left).is_some() || slider(Direction::Right).is_some();
    nearest_above.loose().is_some() || (setup.mode == Mode::Swap && has_slider)
}

/// Returns the piece that was there.
fn put(tiles: &mut Tiles, cell: &Cell, piece: Option<Piece>) -> Option<Piece> {
    std::mem::replace(&mut tiles.get_mut(cell).unwrap().piece, piece)
}

/// Applies an event to the map. A piece that is lost or doubled makes it differ from the board.
fn follow(tiles: &mut Tiles, event: &Event) {
    match event {
        Event::Swapped(from, to) => {
            let first = put(tiles, from, None);
            let second = put(tiles, to, first);
            put(tiles, from, second);
        }
        Event::Converted { cell, piece } => assert!(put(tiles, cell, Some(*piece)).is_some()),
        Event::Made { cell, piece, .. } | Event::Entered { cell, piece } => {
            assert_eq!(put(tiles, cell, Some(*piece)), None);
        }
        Event::Delivered(cell) => assert_eq!(put(tiles, cell, None), Some(Piece::Cherry)),
        Event::Moved { steps, .. } => move_together(tiles, steps),
        Event::Circled(pieces) => {
            for (cell, piece) in pieces {
                put(tiles, cell, *piece);
            }
        }
        Event::Reshuffled(colors) => reshuffle(tiles, colors),
        Event::Hit {
            cell,
            before,
            after,
        } => assert_eq!(tiles.insert(*cell, *after), Some(*before)),
        Event::Conveyed(steps) => {
            let before = tiles.clone();
            for (from, to) in steps {
                let jelly = before[to].jelly;
                tiles.insert(
                    *to,
                    Tile {
                        jelly,
                        ..before[from]
                    },
                );
            }
        }
        Event::ChocolateGrew(cell) => {
            let tile = tiles.get_mut(cell).unwrap();
            tile.piece = None;
            tile.block = Some(Block::Chocolate);
        }
        Event::FusesBurned { .. } => {
            for tile in tiles.values_mut() {
                if let Some(Piece::Candy(_, Style::Fuse(turns))) = &mut tile.piece {
                    *turns -= 1;
                }
            }
        }
        _ => {}
    }
}

/// Lifts every piece before it puts any down, since one may land where another stood.
fn move_together(tiles: &mut Tiles, steps: &[(Cell, Cell)]) {
    let mut lifted = Vec::new();
    for (from, to) in steps {
        lifted.push((to, put(tiles, from, None).unwrap()));
    }
    for (to, piece) in lifted {
        assert_eq!(put(tiles, to, Some(piece)), None);
    }
}

/// Repaints the cells, which must end up with the colours that they had between them.
fn reshuffle(tiles: &mut Tiles, colors: &[(Cell, Option<Color>)]) {
    let mut before = Vec::new();
    let mut after = Vec::new();
    for (cell, color) in colors {
        let replaced = put(tiles, cell, color.map(Piece::plain));
        before.push(replaced.and_then(Piece::color));
        after.push(*color);
    }
    before.sort();
    after.sort();
    assert_eq!(before, after);
}

/// The board that a move's events lead to.
fn board_after(before: &Game, events: &[Event]) -> Tiles {
    let mut tiles = before.tiles().collect();
    for settling in events.split_inclusive(|event| matches!(event, Event::Scored { .. })) {
        // Where pieces circled, the steps that are told do not lead to where they are.
        let has_circled = settling
            .iter()
            .any(|event| matches!(event, Event::Circled(_)));
        for event in settling {
            let is_step = matches!(
                event,
                Event::Moved { .. } | Event::Entered { .. } | Event::Delivered(_)
            );
            if !(has_circled && is_step) {
                follow(&mut tiles, event);
            }
        }
    }
    tiles
}

/// Tries a move and checks what it left. Returns its journal if it was legal.
fn check_move(game: &mut Game, attempt: Move) -> Option<Journal> {
    let before = game.clone();
    let mut journal = Journal::default();
    if game.play(attempt, &mut journal).is_err() {
        assert!(!before.legal_moves().contains(&attempt));
        assert_eq!(game.snapshot(), before.snapshot());
        assert_eq!(journal.events, []);
        return None;
    }
    assert_eq!(
        board_after(&before, &journal.events),
        game.tiles().collect()
    );
    assert_eq!(
        game.standing().status == Status::Playing,
        !game.legal_moves().is_empty()
    );
    assert!(game.setup().mode != Mode::Swap || !has_match(game));
    let settled =
        journal.events.contains(&Event::Round(1)) && !journal.events.contains(&Event::Round(30));
    if settled && game.setup().mode != Mode::Cross && game.setup().portals.is_empty() {
        for (cell, tile) in game.tiles() {
            assert!(!(is_gap(&tile) && is_fillable(game, cell)), "{cell}");
        }
    }
    Some(journal)
}

fn check_random_game(seed: u64, assist: Assist) {
    let level = random_level(seed);
    let mut dice = Dice::seed_from_u64(seed);
    let mut game = level.start(seed, assist);
    let mut twin = level.start(seed, assist);
    let mut replay = Replay::new(&level, seed, assist, &game);
    assert!(!game.legal_moves().is_empty());
    assert!(game.setup().mode != Mode::Swap || !has_match(&game));
    for _ in 0..25 {
        let attempt = random_move(&game, &mut dice);
        if let Some(journal) = check_move(&mut game, attempt) {
            replay.record(attempt, &journal);
            play(&mut twin, attempt);
        }
    }
    // The twin never saw the illegal moves, and the replay has another generator.
    assert_eq!(twin.snapshot(), game.snapshot());
    replay.seed ^= 1;
    let replayed = replay.outcome().unwrap();
    assert_eq!(replayed.snapshot().board, game.snapshot().board);
    assert_eq!(replayed.standing().score, game.standing().score);
}

/// The first Swap level from this seed on that is small enough to try every swap in.
fn small_swap_level(seed: u64) -> Level {
    (0..)
        .map(|offset| random_level(seed.wrapping_add(offset)))
        .find(|level| level.setup().mode == Mode::Swap && level.setup().plots.len() <= 150)
        .unwrap()
}

/// Whether two cells can change places, and then match or combine.
fn matches_or_combines(game: &Game, from: Cell, to: Cell) -> bool {
    let mut swapped = game.clone();
    if swapped
        .begin(Move::Hand(from, to), &mut Journal::default())
        .is_err()
    {
        return false;
    }
    let piece = |cell| game.tile(cell).unwrap().piece.unwrap();
    let is_combo = match (piece(from), piece(to)) {
        (Piece::Rainbow, Piece::Candy(..)) | (Piece::Candy(..), Piece::Rainbow) => true,
        (first, second) => first.power().is_some() && second.power().is_some(),
    };
    is_combo || has_match(&swapped)
}

/// The same cases in every run. A seed cannot be shrunk to a simpler one.
fn fixed_cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

#[test]
fn every_turn_leaves_a_sound_board() {
    proptest!(fixed_cases(600), |(seed: u64, assist in -1i8..=3)| {
        check_random_game(seed, Assist::try_from(assist).unwrap());
    });
}

#[test]
fn the_legal_swaps_are_those_that_match_or_combine() {
    proptest!(fixed_cases(300), |(seed: u64)| {
        let game = small_swap_level(seed).start(seed, Assist::OFF);
        let legal = game.legal_moves();
        for from in game.setup().places() {
            for direction in [Direction::Right, Direction::Down] {
                let to = from.neighbor(direction).unwrap();
                let is_listed = legal.contains(&Move::Swap(from, to));
                assert_eq!(is_listed, matches_or_combines(&game, from, to), "{from}-{to}");
            }
        }
    });
}

#[test]
fn every_turn_ends_on_the_worst_boards() {
    let boards = [
        "(size: (26, 26), colors: [Red, Green, Blue], squares: true)",
        "(size: (26, 26), colors: [Red, Green, Blue], weights: {Red: 1000})",
        r#"(colors: [Red, Green, Blue], board: ["oq..", "....", "....", "pi.."], legend: {
            'i': [Portal(1)], 'o': [PortalOut(1)], 'p': [Portal(2)], 'q': [PortalOut(2)]})"#,
        "(refill: Off, board: [\"RRGR\", \"GBYO\"])",
        &crate::boards::portal_loop(14),
    ];
    for text in boards {
        let mut game = level(text).start(3, Assist::OFF);
        for _ in 0..4 {
            if let Some(&first) = game.legal_moves().first() {
                assert!(check_move(&mut game, first).is_some());
            }
        }
        assert!(game.standing().tally.turns > 0, "{text}");
    }
}
