//! The opening.

use super::{
    Cell, Mode,
    arrange::Arranger,
    board::Board,
    chance::Chance,
    layout::Layout,
    matching::Runs,
    modes::Options,
    position::{Position, Standing},
    set::Width,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    #[error("a match is drawn into the opening, at {}", .0[0])]
    DrawnMatch(Vec<Cell>),
    #[error("no opening was found that has a legal move and, in Swap, no match")]
    NoMove,
}

/// How often the quick deal redraws its matches before the careful one takes over.
const REDRAWS: u32 = 40;
/// How many seeds may fail to deal before a level is refused.
const PROOF_SEEDS: u64 = 8;

/// A layout that is known to have an opening.
#[derive(Debug)]
pub struct Table<W: Width> {
    pub layout: Layout<W>,
    /// Stands in when a seed's bounded search finds nothing.
    sure_opening: (Board<W>, Options<W>),
}

impl<W: Width> Table<W> {
    pub fn new(layout: Layout<W>) -> Result<Self, OpeningError> {
        let mut drawn = layout.drawn;
        drawn.remove_pieces(layout.cargo, layout.dealt);
        let runs = Runs::of(&drawn, layout.setup.squares);
        if layout.setup.mode == Mode::Swap && runs.any() {
            return Err(OpeningError::DrawnMatch(layout.list(runs.cells())));
        }
        let sure_opening =
            (0..PROOF_SEEDS).find_map(|seed| deal_carefully(&layout, &mut Chance::new(seed)));
        Ok(Self {
            sure_opening: sure_opening.ok_or(OpeningError::NoMove)?,
            layout,
        })
    }

    #[inline(always)]
    pub fn deal(&self, seed: u64) -> Position<W> {
        let layout = &self.layout;
        let mut position = Position {
            board: layout.drawn,
            options: Options::default(),
            standing: Standing::opening(&layout.setup),
            chance: Chance::new(seed),
        };
        if !(layout.setup.counts.is_empty() && deal_quickly(layout, &mut position)) {
            (position.board, position.options) =
                deal_carefully(layout, &mut position.chance).unwrap_or(self.sure_opening);
        }
        position
    }
}

/// Deals every cell at once, then redraws a cell of each match until none is left.
#[inline(always)]
fn deal_quickly<W: Width>(layout: &Layout<W>, position: &mut Position<W>) -> bool {
    let mut cells = layout.dealt;
    for _ in 0..REDRAWS {
        position
            .chance
            .paint(&mut position.board, cells, &layout.tickets);
        let runs = Runs::of(&position.board, layout.setup.squares);
        if layout.setup.mode != Mode::Swap || !runs.any() {
            position.options = Options::of_any_mode(layout, &position.board);
            return position.options.any();
        }
        cells = (runs.across.at(-1, 0) | runs.upright.at(0, -1) | runs.squares) & layout.dealt;
        if cells.is_empty() {
            cells = runs.cells() & layout.dealt;
        }
    }
    false
}

#[inline(never)]
fn deal_carefully<W: Width>(
    layout: &Layout<W>,
    chance: &mut Chance,
) -> Option<(Board<W>, Options<W>)> {
    Arranger::deal(layout, &mut chance.dice)
        .map(|board| (board, Options::of_any_mode(layout, &board)))
}
