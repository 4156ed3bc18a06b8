//! A position between turns, in a form that can be stored: its cells are legend words.

use serde::{Deserialize, Serialize};

use super::{
    Ending, Standing, Status, Tile, Word, board::Board, layout::Layout, modes::Options,
    position::Position, set::Width,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Rows from the top; `None` is a hole.
    pub board: Vec<Vec<Option<Vec<Word>>>>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the stored position does not fit its level")]
pub struct SnapshotError;

/// Far beyond real play, and far from overflow.
const SANE_COUNT: u32 = 1 << 28;
const SANE_SCORE: u64 = 1 << 60;

impl<W: Width> Position<W> {
    pub(super) fn snapshot(&self, layout: &Layout<W>) -> Snapshot {
        let cells: Vec<_> = layout
            .setup
            .places()
            .map(|cell| layout.spot(cell).map(|spot| self.board.tile(spot).words()))
            .collect();
        Snapshot {
            board: cells
                .chunks(layout.setup.width.into())
                .map(<[_]>::to_vec)
                .collect(),
            standing: self.standing,
        }
    }

    pub(super) fn restore(&mut self, layout: &Layout<W>, snapshot: &Snapshot) -> Option<()> {
        let (setup, standing) = (&layout.setup, &snapshot.standing);
        let tally = &standing.tally;
        let counts = tally
            .collected
            .0
            .iter()
            .chain(&standing.bag.0)
            .chain(&tally.fired)
            .chain([&tally.delivered, &tally.turns, &tally.reshuffles]);
        let sane = counts
            .chain(&standing.moves_left)
            .chain(&standing.seconds_left)
            .all(|&count| count < SANE_COUNT)
            && standing.score.unsigned_abs() < SANE_SCORE;
        let fits = snapshot.board.len() == usize::from(setup.height)
            && snapshot
                .board
                .iter()
                .all(|row| row.len() == usize::from(setup.width));
        let can_go_on = matches!(
            (standing.status, standing.ending),
            (Status::Playing, None) | (Status::Lost, Some(Ending::OutOfMoves | Ending::OutOfTime))
        );
        (sane && fits && can_go_on).then_some(())?;

        let mut board = Board::default();
        for (cell, words) in setup.places().zip(snapshot.board.iter().flatten()) {
            match (layout.spot(cell), words) {
                (None, None) => {}
                (Some(spot), Some(words)) => board.put_tile(
                    spot,
                    Tile::from_words(words).filter(|tile| layout.can_hold(tile))?,
                ),
                _ => return None,
            }
        }
        (self.board, self.standing, self.options) =
            (board, *standing, Options::of_any_mode(layout, &board));
        (self.options.any() || standing.status == Status::Lost).then_some(())
    }
}
