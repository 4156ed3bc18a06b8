//! Likely mistakes in a level that can be played.

use std::collections::BTreeSet;

use super::{fields::Draft, reader::Reader, unreachable};
use crate::rules::{
    Block, Cell, Direction, Game, Journal, Mode, Pattern, Piece, Plot, Refill, Setup, Status,
};

pub fn look(reader: &mut Reader, draft: &Draft, opening: &Game) {
    let setup = &draft.setup;
    for meaning in draft.legend.meanings.iter().filter(|meaning| !meaning.used) {
        reader
            .warn(
                meaning.place.clone(),
                format!("the legend's `{}` is never used", meaning.character),
            )
            .help("draw it, or remove it");
    }
    let mut warn_of = |cells: Vec<Cell>, what: &str, help: &str| {
        if let Some(&first) = cells.first() {
            let names: Vec<_> = cells.iter().take(10).map(ToString::to_string).collect();
            let more = if cells.len() > names.len() {
                " and more"
            } else {
                ""
            };
            reader
                .warn(
                    draft.picture.place(first),
                    format!("{what}: {}{more}", names.join(" ")),
                )
                .help(help);
        }
    };
    let where_ = |test: &dyn Fn(Cell, &Plot) -> bool| {
        setup
            .cells()
            .filter(|&(cell, plot)| test(cell, plot))
            .map(|(cell, _)| cell)
            .collect()
    };

    let tops = (0..setup.width).filter_map(|column| setup.column(column).next());
    let fed = reach(
        setup,
        tops.filter(|&cell| {
            is_open(setup, cell) && setup.portals.iter().all(|portal| portal.outlet != cell)
        }),
    );
    if setup.refill != Refill::Off && setup.mode != Mode::Cross {
        let starved = where_(&|cell, _| is_open(setup, cell) && !fed.contains(&cell));
        warn_of(
            starved,
            "no new piece can ever fill these cells",
            "open a way from the top or from above at a slant, or add a portal",
        );
    }
    let exits = setup.exits();
    let trapped = where_(&|cell, plot| {
        plot.piece == Some(Pattern::Exact(Piece::Cherry)) && !can_leave(setup, cell, &exits)
    });
    warn_of(
        trapped,
        "a Cherry has no way to an exit",
        "mark an `Exit` that it can fall into",
    );

    let holders = setup
        .cells()
        .filter(|(_, plot)| plot.piece.is_some())
        .map(|(cell, _)| cell);
    let mut stocked = if setup.mode == Mode::Cross {
        setup.places().collect()
    } else {
        reach(setup, holders)
    };
    stocked.extend(
        fed.iter()
            .filter(|_| setup.refill != Refill::Off || !setup.above.is_empty()),
    );
    // In Swap a blast can reach any cell that is not under a permanent block.
    let unreachable = where_(&|cell, plot| {
        plot.jelly > 0
            && !(is_open(setup, cell) && (setup.mode == Mode::Swap || stocked.contains(&cell)))
    });
    warn_of(
        unreachable,
        "nothing can reach this Jelly",
        "remove the Jelly, or what shuts it in",
    );

    unreachable::look(reader, draft);
    rehearse_tutorial(reader, draft, opening);
}

fn is_open(setup: &Setup, cell: Cell) -> bool {
    setup
        .plot(cell)
        .is_some_and(|plot| !plot.block.is_some_and(Block::is_permanent))
}

/// Where a piece could go next, by itself, once everything that can break is gone.
fn next_cells(setup: &Setup, cell: Cell) -> Vec<Cell> {
    let is_outlet = |cell| setup.portals.iter().any(|portal| portal.outlet == cell);
    let portal = setup
        .portals
        .iter()
        .find(|portal| portal.entrance == cell)
        .map(|portal| portal.outlet);
    let below = setup
        .column(cell.column)
        .find(|below| below.row > cell.row)
        .filter(|&below| !is_outlet(below));
    let slants = [Direction::Left, Direction::Right]
        .into_iter()
        .filter_map(|side| cell.neighbor(side)?.neighbor(Direction::Down));
    let slides = slants.filter(|_| setup.mode == Mode::Swap);
    portal
        .or(below)
        .into_iter()
        .chain(slides)
        .chain(setup.next_on_belt(cell))
        .filter(|&next| is_open(setup, next))
        .collect()
}

fn flood(starts: impl Iterator<Item = Cell>, next: impl Fn(Cell) -> Vec<Cell>) -> BTreeSet<Cell> {
    let (mut reached, mut waiting) = (BTreeSet::new(), starts.collect::<Vec<_>>());
    while let Some(cell) = waiting.pop() {
        if reached.insert(cell) {
            waiting.extend(next(cell));
        }
    }
    reached
}

fn reach(setup: &Setup, starts: impl Iterator<Item = Cell>) -> BTreeSet<Cell> {
    flood(starts, |cell| next_cells(setup, cell))
}

/// A player can also swap a Cherry aside, and Pop's columns close to the left.
fn can_leave(setup: &Setup, cherry: Cell, exits: &[Cell]) -> bool {
    let aside = |cell: Cell| {
        if setup.mode == Mode::Swap {
            cell.neighbors().collect()
        } else {
            Vec::from_iter(
                cell.neighbor(Direction::Left)
                    .filter(|_| setup.refill == Refill::Off),
            )
        }
    };
    let reached = flood([cherry].into_iter(), |cell| {
        next_cells(setup, cell)
            .into_iter()
            .chain(aside(cell))
            .filter(|&next| is_open(setup, next))
            .collect()
    });
    exits.iter().any(|exit| reached.contains(exit))
}

/// Plays the tutorial on the level's own deal, or on a few, and reports the first thing that goes wrong.
fn rehearse_tutorial(reader: &mut Reader, draft: &Draft, opening: &Game) {
    let mut steps = Vec::new();
    for (lesson, place) in &draft.tutorial {
        match (lesson.mv, lesson.move_to_make()) {
            (_, Some(mv)) => steps.push((mv, place)),
            (Some(mv), None) => reader
                .warn(
                    place.clone(),
                    format!("`{mv}` is not a move that a player makes, so this step only speaks"),
                )
                .help("remove its `move`"),
            (None, None) => {}
        }
    }
    if steps.is_empty() {
        return;
    }
    let help = if draft.seed.is_some() {
        "`show --moves` prints the board at that point"
    } else {
        "fix the deal with `seed`, or draw the candies that it needs"
    };
    for seed in draft.seed.map_or(0..=7, |seed| seed..=seed) {
        let mut game = opening.redeal(seed);
        for &(mv, place) in &steps {
            if let Err(error) = game.play(mv, &mut Journal::default()) {
                reader
                    .warn(
                        place.clone(),
                        format!("the tutorial's move `{mv}` cannot be played: {error}"),
                    )
                    .help(help);
                return;
            }
            if game.standing().status == Status::Lost {
                reader
                    .warn(
                        place.clone(),
                        format!("the tutorial's move `{mv}` loses the level"),
                    )
                    .help("the player has to make it; teach another, or give more moves");
                return;
            }
        }
    }
}
