//! A position as text: the board, a key to its symbols, the score, the goals and the legal moves.

use std::fmt::{self, Write};

use super::words::tile_words;
use crate::rules::{Cell, Game, Move, Piece, Style, Tile};

const HOLE: char = '_';
const EMPTY: char = '-';

pub fn write_position(out: &mut impl Write, game: &Game) -> fmt::Result {
    write_board(out, game)?;
    writeln!(out)?;
    write_standing(out, game)?;
    writeln!(out, "legal: {}", Move::line(&game.legal_moves()))
}

fn write_board(out: &mut impl Write, game: &Game) -> fmt::Result {
    let setup = game.setup();
    write!(out, "   ")?;
    for letter in ('a'..='z').take(setup.width.into()) {
        write!(out, " {letter}")?;
    }
    writeln!(out)?;

    let mut key = Key::default();
    for row in 0..setup.height {
        write!(out, "{:>2} ", row + 1)?;
        for column in 0..setup.width {
            let character = match game.tile(Cell::new(column, row)) {
                None => HOLE,
                Some(tile) if tile == Tile::default() => EMPTY,
                Some(Tile {
                    piece: Some(Piece::Candy(color, Style::Plain)),
                    cover: None,
                    jelly: 0,
                    ..
                }) => color.letter(),
                Some(tile) => key.symbol_for(tile),
            };
            write!(out, " {character}")?;
        }
        writeln!(out)?;
    }
    for (index, tile) in key.tiles.iter().enumerate() {
        writeln!(out, "    {}: {}", Key::symbol(index), tile_words(tile))?;
    }
    Ok(())
}

fn write_standing(out: &mut impl Write, game: &Game) -> fmt::Result {
    let standing = game.standing();
    write!(out, "{}, score {}", standing.status, standing.score)?;
    if let Some(moves) = standing.moves_left {
        write!(out, ", {moves} moves left")?;
    }
    if let Some(seconds) = standing.seconds_left {
        write!(out, ", {seconds} seconds left")?;
    }
    writeln!(out)?;
    for progress in game.progress() {
        match progress.missing {
            0 => writeln!(out, "{}: met", progress.goal)?,
            missing => writeln!(out, "{}: {missing} to go", progress.goal)?,
        }
    }
    Ok(())
}

/// The tiles that have no character of their own, in the order in which they were given symbols.
#[derive(Default)]
struct Key {
    tiles: Vec<Tile>,
}

impl Key {
    /// The tile's symbol, which is the next free one if the tile is new.
    fn symbol_for(&mut self, tile: Tile) -> char {
        if let Some(index) = self.tiles.iter().position(|&known| known == tile) {
            return Self::symbol(index);
        }
        self.tiles.push(tile);
        Self::symbol(self.tiles.len() - 1)
    }

    /// The capitals from A to Z are left out, since they stand for colours.
    fn symbol(index: usize) -> char {
        let mut symbols = ('a'..='z').chain('0'..='9').chain('À'..);
        symbols.nth(index).unwrap_or('?')
    }
}
