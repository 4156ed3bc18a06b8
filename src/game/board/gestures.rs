//! Which move a press, a drag, a release or a step of the cursor makes, in each mode.

use bevy::prelude::*;

use super::controls::{Controls, Press};
use crate::{
    game::{player::Booster, session::Session},
    rules::{Cell, Direction, Mode, Move},
};

/// Follows the player's gestures through one frame. Each returns the move that it completes.
pub struct Gestures<'a> {
    pub controls: Controls,
    pub session: &'a Session,
    pub takes_moves: bool,
}

impl Gestures<'_> {
    fn mode(&self) -> Mode {
        self.session.level.setup().mode
    }

    /// Whether the next move is a swap of two cells, and not a tap on one.
    fn is_swapping(&self) -> bool {
        match self.controls.armed {
            Some(booster) => booster == Booster::Hand,
            None => self.mode() == Mode::Swap,
        }
    }

    fn swap(&self, from: Cell, to: Cell) -> Move {
        if self.controls.armed.is_some() {
            Move::Hand(from, to)
        } else {
            Move::Swap(from, to)
        }
    }

    /// Whether a move is more than a tap on nothing in particular.
    pub fn is_deliberate(&self, mv: Move) -> bool {
        match mv {
            Move::Tap(cell) if !self.is_swapping() => {
                !self.session.shown.matched_by_tap(cell).is_empty()
            }
            _ => true,
        }
    }

    /// Ends the gesture that made a move. The board has not answered that move yet, so it takes
    /// no other in this frame. Cross does, since its moves are over at once.
    pub fn finish_move(&mut self) {
        self.controls.closes_tip = false;
        self.controls.selected = None;
        self.controls.press = None;
        self.takes_moves = self.mode() == Mode::Cross;
    }

    /// The cursor's cell. If it is on none of this board's, it is put on the one in the middle.
    pub fn place_cursor(&mut self) -> Cell {
        let setup = self.session.level.setup();
        if let Some(cursor) = self.controls.cursor
            && setup.plot(cursor).is_some()
        {
            return cursor;
        }
        // In half cells, since the middle may lie between two.
        let distance_from_middle = |cell: &Cell| {
            (2 * cell.column).abs_diff(setup.width - 1) + (2 * cell.row).abs_diff(setup.height - 1)
        };
        let cells = setup.cells().map(|(cell, _)| cell);
        let middle = cells
            .min_by_key(distance_from_middle)
            .unwrap_or(Cell::new(0, 0));
        self.controls.cursor = Some(middle);
        middle
    }

    pub fn press(&mut self, cell: Option<Cell>, point: Vec2) -> Option<Move> {
        let selected = self.controls.selected.take();
        self.controls.press = None;
        self.controls.pointed = cell;
        let cell = cell?;
        if !self.takes_moves {
            return None;
        }
        if self.controls.armed == Some(Booster::Hammer) {
            return Some(Move::Hammer(cell));
        }
        if let Some(first) = selected
            && first.is_next_to(cell)
        {
            return Some(self.swap(first, cell));
        }
        if self.is_swapping() {
            if self.session.shown.tile(cell)?.loose().is_some() {
                self.controls.selected = Some(cell);
            }
        } else if self.mode() == Mode::Cross {
            return Some(Move::Tap(cell));
        }
        self.controls.press = Some(Press {
            cell,
            point,
            was_selected: selected == Some(cell),
        });
        None
    }

    pub fn drag(&self, direction: Direction) -> Option<Move> {
        if !self.takes_moves || !self.is_swapping() {
            return None;
        }
        let from = self.controls.press?.cell;
        Some(self.swap(from, from.neighbor(direction)?))
    }

    pub fn release(&mut self, cell: Option<Cell>) -> Option<Move> {
        let press = self.controls.press.take()?;
        if !self.takes_moves {
            return None;
        }
        // Pop waits for the release, so that a finger can first see a group's points.
        if !self.is_swapping() {
            return cell.map(Move::Tap);
        }
        if !press.was_selected || self.controls.selected.is_none() {
            return None;
        }
        // A second tap lets go of a piece, and fires it if it is a special.
        self.controls.selected = None;
        let piece = self.session.shown.tile(press.cell)?.loose()?;
        if piece.power().is_some() && self.controls.armed.is_none() {
            Some(Move::Tap(press.cell))
        } else {
            None
        }
    }

    /// A press and a release on the cursor's cell.
    pub fn confirm(&mut self) -> Option<Move> {
        let cursor = Some(self.place_cursor());
        if let Some(mv) = self.press(cursor, Vec2::ZERO) {
            return Some(mv);
        }
        self.release(cursor)
    }

    /// The cell that the cursor steps to: the nearest of those ahead that are most in line with
    /// it. `None` if the step leaves the board.
    pub fn next_cell(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let (right, down) = direction.step();
        let forward = IVec2::new(right.into(), down.into());
        let coordinates = |cell: Cell| IVec2::new(cell.column.into(), cell.row.into());
        let ahead = |cell| forward.dot(coordinates(cell) - coordinates(from));
        let aside = |cell| {
            let offset = coordinates(cell) - coordinates(from);
            forward.perp_dot(offset).abs()
        };
        let cells = self.session.level.setup().cells().map(|(cell, _)| cell);
        cells
            .filter(|&cell| ahead(cell) > 0)
            .min_by_key(|&cell| (aside(cell), ahead(cell)))
    }

    /// Moves the cursor. A step from the selected cell to its neighbour is a swap.
    pub fn move_cursor(&mut self, from: Cell, to: Cell) -> Option<Move> {
        self.controls.cursor = Some(to);
        let selected = self.controls.selected.take();
        if self.takes_moves && selected == Some(from) && from.is_next_to(to) {
            Some(self.swap(from, to))
        } else {
            None
        }
    }
}
