//! A position between turns, in a form that can be stored: its cells are legend words.

use serde::{Deserialize, Serialize};

use super::{
    board::Board,
    layout::Layout,
    legal_moves::LegalMoves,
    position::Position,
    set::Width,
    standing::{Ending, Standing, Status},
    tile::Tile,
    word::Word,
};

/// A position between turns, which serde can store. It holds neither the level nor the generator.
/// [`Game::restored`](super::Game::restored) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Rows from the top, each cell as its [`Tile::words`]; `None` is a hole.
    pub board: Vec<Vec<Option<Vec<Word>>>>,
    /// The score, limits and totals.
    pub standing: Standing,
}

/// A [`Snapshot`] is of another level, is damaged, or is of a game that cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the stored position does not fit its level")]
pub struct SnapshotError;

/// Stored figures must be below these, which are far beyond real play and far from overflow.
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

    /// Takes a stored board and standing, and keeps the generator. On an error nothing changes.
    pub(super) fn restore(
        &mut self,
        layout: &Layout<W>,
        snapshot: &Snapshot,
    ) -> Result<(), SnapshotError> {
        let standing = snapshot.standing;
        if !has_sane_figures(&standing) || !can_go_on(&standing) {
            return Err(SnapshotError);
        }
        let board = read_board(layout, snapshot)?;
        let legal_moves = LegalMoves::of_out_of_line(layout, &board);
        if standing.status == Status::Playing && !legal_moves.any() {
            return Err(SnapshotError);
        }
        self.board = board;
        self.standing = standing;
        self.legal_moves = legal_moves;
        Ok(())
    }
}

fn has_sane_figures(standing: &Standing) -> bool {
    let tally = &standing.tally;
    let mut counts = vec![tally.delivered, tally.turns, tally.reshuffles];
    counts.extend(tally.collected.0);
    counts.extend(tally.fired);
    counts.extend(standing.bag.0);
    counts.push(standing.moves_left.unwrap_or(0));
    counts.push(standing.seconds_left.unwrap_or(0));
    counts.iter().all(|&count| count < SANE_COUNT) && standing.score.unsigned_abs() < SANE_SCORE
}

/// Whether the game is being played, or was lost in a way that a booster can take back.
fn can_go_on(standing: &Standing) -> bool {
    matches!(
        (standing.status, standing.ending),
        (Status::Playing, None) | (Status::Lost, Some(Ending::OutOfMoves | Ending::OutOfTime))
    )
}

/// The stored board, if it has the level's shape and only tiles that the level can hold.
fn read_board<W: Width>(
    layout: &Layout<W>,
    snapshot: &Snapshot,
) -> Result<Board<W>, SnapshotError> {
    let setup = &layout.setup;
    let rows = &snapshot.board;
    let width = usize::from(setup.width);
    if rows.len() != usize::from(setup.height) || rows.iter().any(|row| row.len() != width) {
        return Err(SnapshotError);
    }
    let mut board = Board::default();
    for (cell, words) in setup.places().zip(rows.iter().flatten()) {
        match (layout.spot(cell), words) {
            (None, None) => {}
            (Some(spot), Some(words)) => match Tile::from_words(words) {
                Some(tile) if layout.can_hold(&tile) => board.put_tile(spot, tile),
                _ => return Err(SnapshotError),
            },
            _ => return Err(SnapshotError),
        }
    }
    Ok(board)
}
