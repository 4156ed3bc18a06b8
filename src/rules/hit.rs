//! Resolving a round: fire, brush, apply the hits, make specials.

use super::{
    Event, Mode, Sink,
    board::Board,
    cpu::accelerated,
    fire::Strike,
    matching::Made,
    set::{Set, Width},
    turn::{Play, Trigger},
};

impl<W: Width, S: Sink> Play<'_, W, S> {
    #[inline(always)]
    pub fn resolve(&mut self) {
        let (board, matched) = (&self.position.board, self.turn.matched);
        let is_swap = self.layout.setup.mode == Mode::Swap;
        let stirs_specials = is_swap
            && ((matched & board.special) | board.embers() | self.turn.runs.special_seeds()).any();
        if !stirs_specials && matches!(self.turn.trigger, Trigger::Nothing | Trigger::Nudge) {
            self.apply(matched, matched, &[], Set::default());
        } else if S::LISTENS {
            // A turn that is heard is in no hurry, and is not worth compiling twice.
            self.resolve_with_specials();
        } else {
            accelerated(
                #[inline(always)]
                || self.resolve_with_specials(),
            );
        }
        self.turn.trigger = Trigger::Nothing;
        (self.turn.matched, self.turn.swapped) = Default::default();
    }

    #[inline(always)]
    fn resolve_with_specials(&mut self) {
        let made: Made<W> = self.plan_specials(self.turn.runs.special_seeds());
        let strike: Strike<W> = self.fire();
        let colors = self.position.board.colors;
        let old_embers = self.position.board.embers();
        self.apply(
            strike.hit,
            self.turn.matched | strike.taken,
            &strike.blasts[1..],
            old_embers,
        );

        let board = &mut self.position.board;
        for (plane, before) in board.colors.0.iter_mut().zip(colors.0) {
            *plane |= before & (made.cells - made.rainbows);
        }
        board.pieces |= made.cells | strike.embers;
        board.special |= made.cells;
        board.high |= made.high | strike.embers;
        board.low |= made.low | strike.big_embers;
        self.turn.points += self.layout.setup.scoring.special * i64::from(made.cells.count());
        if S::LISTENS {
            self.tell_made(made.cells | strike.embers);
        }
    }

    /// Steps 3 and 4. Each set in `harder` takes one more layer than the one before it.
    #[inline(always)]
    fn apply(&mut self, mut hit: Set<W>, brushing: Set<W>, harder: &[Set<W>], embers: Set<W>) {
        let (layout, scoring) = (self.layout, &self.layout.setup.scoring);
        let board = &mut self.position.board;
        let before = S::LISTENS.then_some(*board);
        let mut removed = hit & board.pieces;
        if layout.has_obstacles {
            hit |= brushing.neighbors()
                & (board.lock | board.frosting.any() | board.chocolate | board.swirls());
            removed = (hit & board.loose()) - board.cherries();
            self.turn.removed_chocolate |= (hit & board.chocolate).any();
            self.turn.points += scoring.layer * i64::from(board.strip_layers(hit, harder));
        }
        let tally = &mut self.position.standing.tally;
        for &color in &layout.collected {
            tally.collected[color] += (removed & board.of_color(color)).count();
        }
        let count = (removed - embers).count();
        tally.cleared = tally.cleared.wrapping_add(count);
        if layout.setup.mode != Mode::Pop {
            self.turn.points += scoring.piece * i64::from(count);
        }
        board.remove_pieces(layout.cargo, removed);

        if let Some(before) = before {
            for spot in hit
                .spots()
                .filter(|&spot| before.tile(spot) != board.tile(spot))
            {
                self.sink.hear(Event::Hit {
                    cell: layout.cell(spot),
                    before: before.tile(spot),
                    after: board.tile(spot),
                });
            }
        }
    }
}

impl<W: Width> Board<W> {
    /// Hits covers, blocks and Jelly, and counts the layers that go.
    #[inline(always)]
    fn strip_layers(&mut self, hit: Set<W>, harder: &[Set<W>]) -> u32 {
        let shielded = self.fixed;
        let mut layers = ((self.lock | self.chocolate) & hit).count();
        self.lock -= hit;
        self.chocolate -= hit;
        for &cells in std::iter::once(&hit).chain(harder.iter().take_while(|cells| cells.any())) {
            layers += (self.ice.decrement(cells)
                | self.frosting.decrement(cells)
                | self.jelly.decrement(cells - shielded))
            .count();
        }
        self.fixed = self.lock
            | self.ice.any()
            | self.frosting.any()
            | self.chocolate
            | self.stone
            | self.fountain;
        layers
    }
}
