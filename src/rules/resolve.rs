//! A round's second phase: fire its specials, apply its hits, and make its new specials.

use super::{
    board::Board,
    cpu::accelerated,
    event::Event,
    goal::Target,
    play::{Play, Trigger},
    set::{Set, Width},
    setup::Mode,
    sink::Sink,
};

/// What a round does to the board.
struct Hits<'a, W: Width> {
    cells: Set<W>,
    /// The cells whose removal also hits the obstacles beside them.
    brushing: Set<W>,
    /// Each of these sets loses one more layer than the one before it.
    harder: &'a [Set<W>],
    /// Embers that have fired, which go without counting as pieces.
    spent_embers: Set<W>,
}

impl<W: Width, S: Sink> Play<'_, W, S> {
    #[inline(always)]
    pub fn resolve(&mut self) {
        if !self.involves_specials() {
            let matched = self.turn.matched;
            self.apply(Hits {
                cells: matched,
                brushing: matched,
                harder: &[],
                spent_embers: Set::default(),
            });
        } else if S::RECORDS {
            // A turn that is recorded is in no hurry, and is not worth compiling twice.
            self.resolve_with_specials();
        } else {
            // This is also a call, which keeps the rare case out of the bots' loop.
            accelerated(
                #[inline(always)]
                || self.resolve_with_specials(),
            );
        }
        self.turn.trigger = Trigger::Nothing;
        self.turn.matched = Set::default();
        self.turn.swapped = Set::default();
    }

    /// Whether anything fires in this round, or a special is made. In most rounds, nothing does.
    #[inline(always)]
    fn involves_specials(&self) -> bool {
        let board = &self.position.board;
        if self.layout.setup.mode == Mode::Swap {
            let firing = (self.turn.matched & board.specials()) | board.embers();
            if (firing | self.turn.runs.special_seeds()).any() {
                return true;
            }
        }
        !matches!(self.turn.trigger, Trigger::Nothing | Trigger::Move)
    }

    #[inline(always)]
    fn resolve_with_specials(&mut self) {
        let specials = self.plan_specials();
        let strike = self.fire();
        let colors_before = self.position.board.colors();
        self.apply(Hits {
            cells: strike.hit,
            brushing: self.turn.matched | strike.taken,
            harder: strike.further_blasts(),
            spent_embers: self.position.board.embers(),
        });
        self.position.board.add_specials(&specials, colors_before);
        self.position
            .board
            .add_embers(strike.embers, strike.big_embers);
        self.turn.points += self.layout.setup.scoring.special * i64::from(specials.cells().count());
        if S::RECORDS {
            self.report_made(specials.cells() | strike.embers);
        }
    }

    /// Strips layers and removes pieces, and counts and scores them.
    #[inline(always)]
    fn apply(&mut self, hits: Hits<W>) {
        let layout = self.layout;
        let scoring = &layout.setup.scoring;
        let board = &mut self.position.board;
        let before = if S::RECORDS { Some(*board) } else { None };

        let mut hit = hits.cells;
        let mut removed = hit & board.pieces();
        if layout.has_obstacles {
            hit |= hits.brushing.neighbors() & board.brushable();
            removed = (hit & board.loose()) - board.cherries();
            self.turn.removed_chocolate |= (hit & board.cells_with(Target::Chocolate)).any();
            let layers = board.strip_layers(hit, hits.harder);
            self.turn.points += scoring.layer * i64::from(layers);
        }

        let tally = &mut self.position.standing.tally;
        for &color in &layout.collected {
            tally.collected[color] += (removed & board.of_color(color)).count();
        }
        let count = (removed - hits.spent_embers).count();
        tally.cleared = tally.cleared.wrapping_add(count);
        // Pop scored its group when it was tapped.
        if layout.setup.mode != Mode::Pop {
            self.turn.points += scoring.piece * i64::from(count);
        }
        board.remove_pieces(layout.piece_kinds, removed);

        if let Some(before) = before {
            self.report_hits(hit, &before);
        }
    }

    fn report_hits(&mut self, hit: Set<W>, board_before: &Board<W>) {
        for spot in hit.spots() {
            let before = board_before.tile(spot);
            let after = self.position.board.tile(spot);
            if before != after {
                self.sink.record(Event::Hit {
                    cell: self.layout.cell(spot),
                    before,
                    after,
                });
            }
        }
    }
}
