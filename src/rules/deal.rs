//! Dealing a level's opening board from a seed.

use super::{
    arrange::Arranger, board::Board, cell::Cell, chance::Chance, layout::Layout,
    legal_moves::LegalMoves, position::Position, runs::Runs, set::Width, setup::Mode,
    standing::Standing,
};

/// Why a level cannot be dealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    /// In Swap, the candies that the level draws already match, in these cells.
    #[error("a match is drawn into the opening, at {}", .0[0])]
    DrawnMatch(Vec<Cell>),
    /// A bounded search found no board with a legal move and, in Swap, no match.
    #[error("no opening was found that has a legal move and, in Swap, no match")]
    NoMove,
}

/// How often the quick deal redraws its matches before the careful one takes over.
const REDRAWS: u32 = 40;
/// How many seeds may fail to deal before a level is refused.
const PROOF_SEEDS: u64 = 8;

/// A board with a legal move, and its legal moves.
#[derive(Clone, Copy, Debug)]
struct Opening<W: Width> {
    board: Board<W>,
    legal_moves: LegalMoves<W>,
}

/// A layout that is known to have an opening, and so can deal from any seed.
#[derive(Debug)]
pub struct Dealer<W: Width> {
    pub layout: Layout<W>,
    /// Stands in when a seed's bounded search finds nothing.
    fallback: Opening<W>,
}

impl<W: Width> Dealer<W> {
    pub fn new(layout: Layout<W>) -> Result<Self, OpeningError> {
        let mut drawn = layout.drawn;
        drawn.remove_pieces(layout.piece_kinds, layout.dealt);
        let runs = Runs::of(&drawn, layout.setup.squares);
        if layout.setup.mode == Mode::Swap && runs.any() {
            return Err(OpeningError::DrawnMatch(layout.list(runs.cells())));
        }
        for seed in 0..PROOF_SEEDS {
            if let Some(fallback) = deal_carefully(&layout, &mut Chance::new(seed)) {
                return Ok(Self { layout, fallback });
            }
        }
        Err(OpeningError::NoMove)
    }

    /// The position before the first move.
    #[inline(always)]
    pub fn deal(&self, seed: u64) -> Position<W> {
        let layout = &self.layout;
        let mut position = Position {
            board: layout.drawn,
            legal_moves: LegalMoves::default(),
            standing: Standing::opening(&layout.setup),
            chance: Chance::new(seed),
        };
        // Only the careful deal can keep to exact counts.
        let is_dealt = layout.setup.counts.is_empty() && deal_quickly(layout, &mut position);
        if !is_dealt {
            let opening = deal_carefully(layout, &mut position.chance).unwrap_or(self.fallback);
            position.board = opening.board;
            position.legal_moves = opening.legal_moves;
        }
        position
    }
}

/// Deals every cell at once, then redraws a cell of each match until none is left.
/// Returns whether that gave a board with a legal move.
#[inline(always)]
fn deal_quickly<W: Width>(layout: &Layout<W>, position: &mut Position<W>) -> bool {
    let mut cells = layout.dealt;
    for _ in 0..REDRAWS {
        let colors = position.chance.colors(cells, &layout.color_table);
        position.board.paint_all(cells, colors);
        let runs = Runs::of(&position.board, layout.setup.squares);
        if layout.setup.mode != Mode::Swap || !runs.any() {
            position.legal_moves = LegalMoves::of_out_of_line(layout, &position.board);
            return position.legal_moves.any();
        }
        // The middle of each three and a corner of each square, or any cell if those are drawn.
        cells = (runs.across.at(-1, 0) | runs.upright.at(0, -1) | runs.squares) & layout.dealt;
        if cells.is_empty() {
            cells = runs.cells() & layout.dealt;
        }
    }
    false
}

#[inline(never)]
fn deal_carefully<W: Width>(layout: &Layout<W>, chance: &mut Chance) -> Option<Opening<W>> {
    let board = Arranger::deal(layout, &mut chance.dice)?;
    Some(Opening {
        board,
        legal_moves: LegalMoves::of_out_of_line(layout, &board),
    })
}
