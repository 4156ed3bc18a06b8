//! Making specials: which one a match earns and where, and converting candies where they stand.

use super::{
    board::{NewSpecials, Special},
    event::Event,
    play::Play,
    runs::Runs,
    set::{Set, Spot, Width},
    sink::Sink,
    tile::{Piece, Power},
};

/// The lines of one match that makes a special.
struct MatchShape<W: Width> {
    /// Its threes, as [`Runs`] holds them.
    across: Set<W>,
    upright: Set<W>,
    /// How many straight runs those form. A square alone has none.
    run_count: u32,
    special: Special,
}

impl<W: Width> MatchShape<W> {
    #[inline(always)]
    fn of(runs: &Runs<W>, cells: Set<W>) -> Self {
        let across = runs.across & cells;
        let upright = runs.upright & cells;
        let fours_across = across & across.at(1, 0);
        let fours_upright = upright & upright.at(0, 1);
        let fives = (fours_across & across.at(2, 0)) | (fours_upright & upright.at(0, 2));
        // Of a run's threes, only the last starts no four.
        let run_count = (across - fours_across).count() + (upright - fours_upright).count();
        let special = if fives.any() {
            Special::Rainbow
        } else if run_count > 1 {
            Special::Wrapped
        } else if fours_upright.any() {
            Special::StripedColumn
        } else if fours_across.any() {
            Special::StripedRow
        } else {
            Special::Bee
        };
        Self {
            across,
            upright,
            run_count,
            special,
        }
    }

    /// The middle cell of a match that has one run; of two, the upper or left.
    #[inline(always)]
    fn middle(&self) -> Set<W> {
        // It is the second cell of the middle three.
        if self.across.any() {
            Set::of(self.across.nth((self.across.count() - 1) / 2)).at(-1, 0)
        } else {
            Set::of(self.upright.nth(self.upright.count() / 2)).at(0, -1)
        }
    }
}

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// The specials that this round's matches earn. It reads the board as the round found it.
    #[inline(always)]
    pub(super) fn plan_specials(&self) -> NewSpecials<W> {
        let board = &self.position.board;
        let runs = &self.turn.runs;
        let hosts = board.candies() - board.specials() - board.fixed();
        let mut planned = NewSpecials::default();
        let mut seeds = runs.special_seeds();
        while let Some(seed) = seeds.first() {
            let cells = runs.match_at(seed);
            seeds -= cells;
            let shape = MatchShape::of(runs, cells);
            if let Some(spot) = self.place_for_special(&shape, cells & hosts) {
                planned.add(spot, shape.special);
            }
        }
        planned
    }

    /// Of a match's cells that can become a special: one that was swapped, or else its middle or a
    /// crossing, or else any.
    #[inline(always)]
    fn place_for_special(&self, shape: &MatchShape<W>, hosts: Set<W>) -> Option<Spot> {
        let mut choices = hosts & self.turn.swapped;
        if choices.is_empty() {
            let centers = if shape.run_count == 1 {
                shape.middle()
            } else {
                self.turn.runs.crossings()
            };
            choices = hosts & centers;
        }
        if choices.is_empty() {
            choices = hosts;
        }
        choices.first_in_reading_order()
    }

    /// Reports the specials and embers that a round has put in these cells.
    pub(super) fn report_made(&mut self, cells: Set<W>) {
        for spot in cells.spots() {
            let Some(piece) = self.position.board.piece(spot) else {
                continue;
            };
            let from = match piece {
                Piece::Ember { .. } => Vec::new(),
                _ => self.layout.list(self.turn.runs.match_at(spot)),
            };
            self.sink.record(Event::Made {
                cell: self.layout.cell(spot),
                piece,
                from,
            });
        }
    }

    /// Turns loose plain candies into specials where they stand. Stripes alternate, as the squares
    /// of a chessboard do.
    pub(super) fn convert(&mut self, cells: Set<W>, power: Power) {
        let board = &mut self.position.board;
        match power {
            Power::Striped => {
                board.promote(cells & self.layout.even_cells, Special::StripedRow);
                board.promote(cells - self.layout.even_cells, Special::StripedColumn);
            }
            Power::Wrapped => board.promote(cells, Special::Wrapped),
            Power::Rainbow => board.promote(cells, Special::Rainbow),
            Power::Bee => board.promote(cells, Special::Bee),
        }
        if S::RECORDS {
            for spot in cells.spots() {
                if let Some(piece) = board.piece(spot) {
                    self.sink.record(Event::Converted {
                        cell: self.layout.cell(spot),
                        piece,
                    });
                }
            }
        }
    }
}
