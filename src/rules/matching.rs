//! Runs and squares, the matches that they form, and the specials that those make.

use super::{
    Event, Mode, Piece, Sink, Style,
    board::Board,
    set::{Set, Spot, Width},
    turn::{DRY_ROUND, Play, Supply, Trigger},
};

/// Each three in a line by its left or lowest cell, and each 2×2 by its lower left cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Runs<W: Width> {
    pub across: Set<W>,
    pub upright: Set<W>,
    pub squares: Set<W>,
}

/// The specials that a round makes, in the board's own encoding.
#[derive(Clone, Copy, Debug, Default)]
pub struct Made<W: Width> {
    pub cells: Set<W>,
    pub rainbows: Set<W>,
    pub low: Set<W>,
    pub high: Set<W>,
}

impl<W: Width> Runs<W> {
    #[inline(always)]
    pub fn of(board: &Board<W>, squares: bool) -> Self {
        let (right, up) = (board.same(1, 0), board.same(0, 1));
        Self {
            across: right & right.at(1, 0),
            upright: up & up.at(0, 1),
            squares: if squares {
                right & up & right.at(0, 1)
            } else {
                Set::default()
            },
        }
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        (self.across | self.upright | self.squares).any()
    }

    #[inline(always)]
    fn across_cells(&self) -> Set<W> {
        self.across | self.across.at(-1, 0) | self.across.at(-2, 0)
    }

    #[inline(always)]
    fn upright_cells(&self) -> Set<W> {
        self.upright | self.upright.at(0, -1) | self.upright.at(0, -2)
    }

    #[inline(always)]
    pub fn cells(&self) -> Set<W> {
        let square_bases = self.squares | self.squares.at(-1, 0);
        self.across_cells() | self.upright_cells() | square_bases | square_bases.at(0, -1)
    }

    /// The match that holds `spot`.
    #[inline(always)]
    fn match_at(&self, spot: Spot) -> Set<W> {
        let right = self.across | self.across.at(-1, 0) | self.squares | self.squares.at(0, -1);
        let up = self.upright | self.upright.at(0, -1) | self.squares | self.squares.at(-1, 0);
        Set::of(spot).flood(right, up)
    }

    /// At least one cell of each match that makes a special.
    #[inline(always)]
    pub fn special_seeds(&self) -> Set<W> {
        (self.across & self.across.at(1, 0))
            | (self.upright & self.upright.at(0, 1))
            | (self.across_cells() & self.upright_cells())
            | self.squares
    }
}

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Starts a round, unless there is nothing for one to do.
    #[inline(always)]
    pub fn find_matches(&mut self) -> bool {
        let (board, turn) = (&self.position.board, &mut *self.turn);
        let mut busy = turn.trigger != Trigger::Nothing;
        if self.layout.setup.mode == Mode::Swap && !matches!(turn.trigger, Trigger::Combo { .. }) {
            turn.runs = Runs::of(board, self.layout.setup.squares);
            busy |= turn.runs.any() | board.embers().any();
            if !busy {
                return false;
            }
            turn.matched = turn.runs.cells();
        }
        if busy {
            turn.round += 1;
            if turn.round >= DRY_ROUND && turn.supply == Supply::Flowing {
                turn.supply = Supply::Paused;
            }
            if S::LISTENS {
                self.tell_matches();
            }
        }
        busy
    }

    fn tell_matches(&mut self) {
        self.sink.hear(Event::Round(self.turn.round));
        let mut left = self.turn.matched;
        while let Some((spot, color)) = left
            .first()
            .and_then(|spot| Some((spot, self.position.board.color(spot)?)))
        {
            let cells = match self.layout.setup.mode {
                Mode::Swap => self.turn.runs.match_at(spot),
                Mode::Pop | Mode::Cross => left & self.position.board.of_color(color),
            };
            left -= cells;
            self.sink.hear(Event::Matched {
                cells: self.layout.list(cells),
                color,
            });
        }
    }

    /// Reads the board as the round found it.
    #[inline(always)]
    pub(super) fn plan_specials(&self, mut seeds: Set<W>) -> Made<W> {
        let (board, runs) = (&self.position.board, &self.turn.runs);
        let hosts = board.candies() - board.special - board.fixed;
        let mut made = Made::default();
        while let Some(seed) = seeds.first() {
            let cells = runs.match_at(seed);
            seeds -= cells;
            let (across, upright) = (runs.across & cells, runs.upright & cells);
            let (four_across, four_upright) =
                (across & across.at(1, 0), upright & upright.at(0, 1));
            let is_five =
                ((four_across & across.at(2, 0)) | (four_upright & upright.at(0, 2))).any();
            let run_count = (across - four_across).count() + (upright - four_upright).count();
            let is_stripe = run_count == 1 && (four_across | four_upright).any();

            let crossings = runs.across_cells() & runs.upright_cells();
            let mut choices = self.turn.swapped & cells & hosts;
            if choices.is_empty() {
                let middle = if run_count == 1 {
                    middle_of(across, upright)
                } else {
                    crossings
                };
                choices = middle & cells & hosts;
            }
            let Some(spot) = self.layout.first_in_reading_order(if choices.any() {
                choices
            } else {
                cells & hosts
            }) else {
                continue;
            };
            let spot = Set::of(spot);
            made.cells |= spot;
            made.rainbows |= spot.when(is_five);
            made.high |= spot.when(!is_five && !is_stripe);
            made.low |= spot.when(
                !is_five
                    && if is_stripe {
                        four_upright.any()
                    } else {
                        run_count < 2
                    },
            );
        }
        made
    }

    pub(super) fn tell_made(&mut self, cells: Set<W>) {
        for spot in cells.spots() {
            let Some(piece) = self.position.board.piece(spot) else {
                continue;
            };
            let from = if matches!(piece, Piece::Ember { .. }) {
                vec![]
            } else {
                self.layout.list(self.turn.runs.match_at(spot))
            };
            self.sink.hear(Event::Made {
                cell: self.layout.cell(spot),
                piece,
                from,
            });
        }
    }

    /// Turns loose plain candies into specials where they stand.
    pub(super) fn convert(&mut self, cells: Set<W>, style: Style) {
        let board = &mut self.position.board;
        board.special |= cells;
        board.high |= cells.when(matches!(style, Style::Wrapped | Style::Bee));
        board.low |= match style {
            Style::Wrapped => Set::default(),
            Style::Bee => cells,
            _ => cells - self.layout.even_cells,
        };
        self.tell_converted(cells);
    }

    pub(super) fn tell_converted(&mut self, cells: Set<W>) {
        for spot in cells.when(S::LISTENS).spots() {
            if let Some(piece) = self.position.board.piece(spot) {
                self.sink.hear(Event::Converted {
                    cell: self.layout.cell(spot),
                    piece,
                });
            }
        }
    }
}

/// The middle cell of one run, given as its threes; of two, the upper or left.
#[inline(always)]
fn middle_of<W: Width>(across: Set<W>, upright: Set<W>) -> Set<W> {
    if across.any() {
        Set::of(across.nth((across.count() - 1) / 2)).at(-1, 0)
    } else {
        Set::of(upright.nth(upright.count() / 2)).at(0, -1)
    }
}
