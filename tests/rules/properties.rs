//! What holds after every move of every level.

use std::collections::BTreeMap;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::SeedableRng;
use sugarfall::{
    level::Replay,
    rules::{
        Assist, Block, Cell, Direction, Event, Game, Journal, Mode, Move, Piece, Refill, Status,
        Style, Tile,
    },
};

use crate::{
    level,
    mixtures::{Dice, random_level, random_move},
};

fn color_at(game: &Game, column: u8, row: u8) -> Option<sugarfall::rules::Color> {
    game.tile(Cell::new(column, row))
        .filter(|tile| tile.cover != Some(sugarfall::rules::Cover::Lock))?
        .piece?
        .color()
}

fn has_match(game: &Game) -> bool {
    let shapes: &[&[(u8, u8)]] = &[
        &[(1, 0), (2, 0)],
        &[(0, 1), (0, 2)],
        &[(1, 0), (0, 1), (1, 1)],
    ];
    game.setup().places().any(|Cell { column, row }| {
        let color = color_at(game, column, row);
        color.is_some()
            && shapes[..2 + usize::from(game.setup().squares)]
                .iter()
                .any(|shape| {
                    shape
                        .iter()
                        .all(|(right, down)| color_at(game, column + right, row + down) == color)
                })
    })
}

/// A gap that a piece could fall, slide or enter into, on a board without portals.
fn fillable_gap(game: &Game) -> Option<Cell> {
    let setup = game.setup();
    let is_gap = |tile: &Tile| tile.piece.is_none() && tile.block.is_none();
    game.tiles()
        .filter(|(_, tile)| is_gap(tile))
        .map(|(cell, _)| cell)
        .find(|&gap| {
            let over: Vec<_> = setup
                .column(gap.column)
                .filter(|cell| cell.row < gap.row)
                .rev()
                .filter_map(|cell| game.tile(cell))
                .filter(|tile| !is_gap(tile))
                .collect();
            let slider = |side| {
                gap.neighbor(Direction::Up)?
                    .neighbor(side)
                    .and_then(|cell| game.tile(cell)?.loose())
            };
            match over.first() {
                None => setup.refill != Refill::Off,
                Some(tile) => {
                    tile.loose().is_some()
                        || (setup.mode == Mode::Swap
                            && slider(Direction::Left)
                                .or(slider(Direction::Right))
                                .is_some())
                }
            }
        })
}

/// Follows the events on a plain map. A piece that is lost or doubled makes it differ from the board.
fn follow(tiles: &mut BTreeMap<Cell, Tile>, event: &Event) {
    let mut put =
        |cell: &Cell, piece| std::mem::replace(&mut tiles.get_mut(cell).unwrap().piece, piece);
    match event {
        Event::Swapped(from, to) => {
            let first = put(from, None);
            let second = put(to, first);
            put(from, second);
        }
        Event::Converted { cell, piece } => assert!(put(cell, Some(*piece)).is_some()),
        Event::Made { cell, piece, .. } | Event::Entered { cell, piece } => {
            assert_eq!(put(cell, Some(*piece)), None)
        }
        Event::Delivered(cell) => assert_eq!(put(cell, None), Some(Piece::Cherry)),
        Event::Moved { steps, .. } => {
            let lifted: Vec<_> = steps
                .iter()
                .map(|(from, to)| (to, put(from, None).unwrap()))
                .collect();
            lifted
                .into_iter()
                .for_each(|(to, piece)| assert_eq!(put(to, Some(piece)), None));
        }
        Event::Circled(pieces) => pieces
            .iter()
            .for_each(|(cell, piece)| _ = put(cell, *piece)),
        Event::Reshuffled(colors) => {
            let mut before: Vec<_> = colors
                .iter()
                .map(|(cell, color)| put(cell, color.map(Piece::plain)).and_then(Piece::color))
                .collect();
            let mut after: Vec<_> = colors.iter().map(|&(_, color)| color).collect();
            before.sort();
            after.sort();
            assert_eq!(before, after);
        }
        Event::Hit {
            cell,
            before,
            after,
        } => assert_eq!(tiles.insert(*cell, *after), Some(*before)),
        Event::Conveyed(steps) => {
            let before = tiles.clone();
            tiles.extend(steps.iter().map(|(from, to)| {
                (
                    *to,
                    Tile {
                        jelly: before[to].jelly,
                        ..before[from]
                    },
                )
            }));
        }
        Event::ChocolateGrew(cell) => tiles.extend([(
            *cell,
            Tile {
                piece: None,
                block: Some(Block::Chocolate),
                ..tiles[cell]
            },
        )]),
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

fn check_move(game: &mut Game, mv: Move) -> Option<Journal> {
    let (before, mut journal) = (game.clone(), Journal::default());
    if game.play(mv, &mut journal).is_err() {
        assert!(!before.legal_moves().contains(&mv));
        assert_eq!(
            (game.snapshot(), journal.events),
            (before.snapshot(), vec![])
        );
        return None;
    }
    let mut tiles = before.tiles().collect();
    for settling in journal
        .events
        .split_inclusive(|event| matches!(event, Event::Scored { .. }))
    {
        // Where pieces circled, the steps that are told do not lead to where they are.
        let has_circled = settling
            .iter()
            .any(|event| matches!(event, Event::Circled(_)));
        let is_step = |event: &Event| {
            matches!(
                event,
                Event::Moved { .. } | Event::Entered { .. } | Event::Delivered(_)
            )
        };
        settling
            .iter()
            .filter(|event| !(has_circled && is_step(event)))
            .for_each(|event| follow(&mut tiles, event));
    }
    assert_eq!(tiles, game.tiles().collect());
    assert_eq!(
        game.standing().status == Status::Playing,
        !game.legal_moves().is_empty()
    );
    assert!(game.setup().mode != Mode::Swap || !has_match(game));
    let settled =
        journal.events.contains(&Event::Round(1)) && !journal.events.contains(&Event::Round(30));
    if settled && game.setup().mode != Mode::Cross && game.setup().portals.is_empty() {
        assert_eq!(fillable_gap(game), None);
    }
    Some(journal)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn every_turn_leaves_a_sound_board(seed: u64, assist in -1i8..=3) {
        let (level, mut dice, assist) = (random_level(seed), Dice::seed_from_u64(seed), Assist::try_from(assist).unwrap());
        let (mut game, mut twin) = (level.start(seed, assist), level.start(seed, assist));
        let mut replay = Replay::new(&level, seed, assist, &game);
        prop_assert!(!game.legal_moves().is_empty() && (game.setup().mode != Mode::Swap || !has_match(&game)));
        for _ in 0..25 {
            let mv = random_move(&game, &mut dice);
            if let Some(journal) = check_move(&mut game, mv) {
                replay.record(mv, &journal);
                twin.play(mv, &mut Journal::default()).unwrap();
            }
        }
        // The twin never saw the illegal moves, and the replay has another generator.
        prop_assert_eq!(twin.snapshot(), game.snapshot());
        replay.seed ^= 1;
        let replayed = replay.outcome().unwrap();
        prop_assert_eq!((replayed.snapshot().board, replayed.standing().score), (game.snapshot().board, game.standing().score));
    }

    #[test]
    fn the_legal_swaps_are_those_that_match_or_combine(seed: u64) {
        let game = random_level(seed).start(seed, Assist::OFF);
        if game.setup().mode == Mode::Swap && game.setup().plots.len() <= 150 {
            let legal = game.legal_moves();
            for (from, to) in game.setup().places().flat_map(|from| [Direction::Right, Direction::Down].map(|way| (from, from.neighbor(way).unwrap()))) {
                let (mut swapped, mut journal) = (game.clone(), Journal::default());
                let moves = swapped.begin(Move::Hand(from, to), &mut journal).is_ok();
                let pieces = [from, to].map(|cell| game.tile(cell).and_then(|tile| tile.piece));
                let is_combo = pieces.iter().flatten().all(|piece| piece.power().is_some()) || (pieces.contains(&Some(Piece::Rainbow)) && pieces.iter().flatten().any(|piece| piece.color().is_some()));
                prop_assert_eq!(legal.contains(&Move::Swap(from, to)), moves && (is_combo || has_match(&swapped)), "{}-{}", from, to);
            }
        }
    }
}

#[test]
fn every_turn_ends_on_the_worst_boards() {
    let boards = [
        "(size: (26, 26), colors: [Red, Green, Blue], squares: true)",
        "(size: (26, 26), colors: [Red, Green, Blue], weights: {Red: 1000})",
        "(colors: [Red, Green, Blue], board: [\"oq..\", \"....\", \"....\", \"pi..\"], legend: {'i': [Portal(1)], 'o': [PortalOut(1)], 'p': [Portal(2)], 'q': [PortalOut(2)]})",
        "(refill: Off, board: [\"RRGR\", \"GBYO\"])",
        &crate::costs::portal_loop(14),
    ];
    for text in boards {
        let mut game = level(text).start(3, Assist::OFF);
        for _ in 0..4 {
            game.legal_moves()
                .first()
                .into_iter()
                .for_each(|&mv| assert!(check_move(&mut game, mv).is_some()));
        }
    }
}
