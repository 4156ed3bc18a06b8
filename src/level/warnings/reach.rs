//! Warns of cells that pieces cannot get to, or get out of.
//!
//! Every path here is one that exists once everything that can break is gone.

use std::collections::BTreeSet;

use crate::{
    level::{
        draft::Draft,
        reader::Reader,
        supply::{CHERRY, refills},
    },
    rules::{Block, Cell, Direction, Mode, Plot, Refill, Setup},
};

/// The most cells that one warning names.
const MOST_CELLS_NAMED: usize = 10;

pub(super) fn check(reader: &mut Reader, draft: &Draft) {
    let setup = &draft.setup;
    let fed = fed_from_top(setup);
    warn_of_cells(
        reader,
        draft,
        &never_refilled(setup, &fed),
        "no new piece can ever fill these cells",
        "open a way from the top or from above at a slant, or add a portal",
    );
    warn_of_cells(
        reader,
        draft,
        &trapped_cherries(setup),
        "a Cherry has no way to an exit",
        "mark an `Exit` that it can fall into",
    );
    warn_of_cells(
        reader,
        draft,
        &unreachable_jelly(setup, &fed),
        "nothing can reach this Jelly",
        "remove the Jelly, or what shuts it in",
    );
}

/// Gives one warning that names the cells, if there are any.
fn warn_of_cells(reader: &mut Reader, draft: &Draft, cells: &[Cell], problem: &str, help: &str) {
    let Some(&first) = cells.first() else {
        return;
    };
    let named = cells.iter().take(MOST_CELLS_NAMED);
    let names: Vec<_> = named.map(Cell::to_string).collect();
    let mut message = format!("{problem}: {}", names.join(" "));
    if cells.len() > names.len() {
        message += " and more";
    }
    reader
        .warn(draft.picture.span_of(first), message)
        .help(help);
}

/// The cells that a piece can get to after entering at the top of a column.
fn fed_from_top(setup: &Setup) -> BTreeSet<Cell> {
    let entries = (0..setup.width)
        .filter_map(|column| setup.column(column).next())
        .filter(|&top| is_open(setup, top) && !is_outlet(setup, top))
        .collect();
    flood(entries, |cell| drifts_to(setup, cell))
}

fn never_refilled(setup: &Setup, fed: &BTreeSet<Cell>) -> Vec<Cell> {
    if !refills(setup) {
        return Vec::new();
    }
    cells_where(setup, |cell, _| {
        is_open(setup, cell) && !fed.contains(&cell)
    })
}

fn trapped_cherries(setup: &Setup) -> Vec<Cell> {
    let exits = setup.exits();
    cells_where(setup, |cell, plot| {
        plot.piece == Some(CHERRY) && !can_leave(setup, cell, &exits)
    })
}

fn can_leave(setup: &Setup, cherry: Cell, exits: &[Cell]) -> bool {
    let reached = flood(vec![cherry], |cell| {
        [drifts_to(setup, cell), pushed_to(setup, cell)].concat()
    });
    exits.iter().any(|exit| reached.contains(exit))
}

fn unreachable_jelly(setup: &Setup, fed: &BTreeSet<Cell>) -> Vec<Cell> {
    let in_play = cells_in_play(setup, fed);
    cells_where(setup, |cell, plot| {
        let is_reachable = is_open(setup, cell) && in_play.contains(&cell);
        plot.jelly > 0 && !is_reachable
    })
}

/// The cells where something can be cleared, unless a permanent block is there.
fn cells_in_play(setup: &Setup, fed: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    // A blast in Swap reaches any cell, and a shuffle in Cross can put a bean in any.
    if setup.mode != Mode::Pop {
        return setup.places().collect();
    }
    let filled = cells_where(setup, |_, plot| plot.piece.is_some());
    let mut reached = flood(filled, |cell| drifts_to(setup, cell));
    if setup.refill != Refill::Off || !setup.above.is_empty() {
        reached.extend(fed);
    }
    reached
}

/// The open cells where a piece could go next by itself: by falling, sliding or riding a belt.
fn drifts_to(setup: &Setup, cell: Cell) -> Vec<Cell> {
    let mut steps = vec![falls_to(setup, cell), setup.next_on_belt(cell)];
    if setup.mode == Mode::Swap {
        for side in [Direction::Left, Direction::Right] {
            let beside = cell.neighbor(side);
            steps.push(beside.and_then(|beside| beside.neighbor(Direction::Down)));
        }
    }
    let cells = steps.into_iter().flatten();
    cells.filter(|&next| is_open(setup, next)).collect()
}

/// A piece falls through a portal, or else to the next cell down unless a portal feeds that.
fn falls_to(setup: &Setup, cell: Cell) -> Option<Cell> {
    if let Some(portal) = setup.portals.iter().find(|portal| portal.entrance == cell) {
        return Some(portal.outlet);
    }
    let below = setup
        .column(cell.column)
        .find(|below| below.row > cell.row)?;
    if is_outlet(setup, below) {
        return None;
    }
    Some(below)
}

/// The open cells where play can move a piece: by a swap, or as columns close to the left.
fn pushed_to(setup: &Setup, cell: Cell) -> Vec<Cell> {
    let mut cells = Vec::new();
    if setup.mode == Mode::Swap {
        cells.extend(cell.neighbors());
    } else if setup.refill == Refill::Off
        && let Some(left) = cell.neighbor(Direction::Left)
    {
        cells.push(left);
    }
    cells.retain(|&next| is_open(setup, next));
    cells
}

/// Whether a cell is on the board and not under a permanent block.
fn is_open(setup: &Setup, cell: Cell) -> bool {
    setup
        .plot(cell)
        .is_some_and(|plot| !plot.block.is_some_and(Block::is_permanent))
}

fn is_outlet(setup: &Setup, cell: Cell) -> bool {
    setup.portals.iter().any(|portal| portal.outlet == cell)
}

fn cells_where(setup: &Setup, test: impl Fn(Cell, &Plot) -> bool) -> Vec<Cell> {
    setup
        .cells()
        .filter(|&(cell, plot)| test(cell, plot))
        .map(|(cell, _)| cell)
        .collect()
}

/// The starting cells, and every cell that some number of steps leads to.
fn flood(starts: Vec<Cell>, steps_from: impl Fn(Cell) -> Vec<Cell>) -> BTreeSet<Cell> {
    let mut reached = BTreeSet::new();
    let mut waiting = starts;
    while let Some(cell) = waiting.pop() {
        if reached.insert(cell) {
            waiting.extend(steps_from(cell));
        }
    }
    reached
}
