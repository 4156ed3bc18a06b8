//! New pieces: from `above`, from `drops` and from the refill.

use super::{
    color::Color,
    event::Event,
    pattern::Pattern,
    play::Play,
    set::{Set, Spot, Width},
    setup::Refill,
    sink::Sink,
    tile::{Piece, Style, Tile},
};

/// One of the level's `drops` whose time has come.
#[derive(Clone, Copy)]
struct DueDrop {
    index: usize,
    /// The gap that it will fill.
    spot: Spot,
}

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Fills the gaps that are open to the top. Returns whether a Cherry left on its way down.
    #[inline(always)]
    pub(super) fn enter(&mut self) -> bool {
        let layout = self.layout;
        let refill = self.refill();
        if refill == Refill::Off && !layout.has_above {
            return false;
        }
        let mut gaps = layout.gaps(&self.position.board);
        if (self.position.board.fixed() | layout.roofed).any() {
            gaps -= self.sheltered();
        }
        let drop = if layout.setup.drops.is_empty() || refill == Refill::Off {
            None
        } else {
            self.due_drop(gaps)
        };
        let is_all_random = refill == Refill::Random
            && !layout.has_above
            && drop.is_none()
            && self.sink.luck().is_none();
        if !is_all_random {
            return self.enter_one_by_one(gaps, refill, drop);
        }
        let colors = self.position.chance.colors(gaps, &layout.color_table);
        self.position.board.paint_all(gaps, colors);
        if S::RECORDS {
            for spot in gaps.spots() {
                self.report_entered(spot);
            }
        }
        false
    }

    /// Column by column, from the bottom up. Returns whether a Cherry left on its way down.
    #[inline(never)]
    fn enter_one_by_one(
        &mut self,
        mut gaps: Set<W>,
        refill: Refill,
        drop: Option<DueDrop>,
    ) -> bool {
        let mut delivered = false;
        while let Some(spot) = gaps.first() {
            let (x, _) = Set::<W>::place(spot);
            let column = Set::column(x);
            let Some(piece) = self.next_piece(spot, refill, drop) else {
                gaps -= column;
                continue;
            };
            if piece == Piece::Cherry
                && let Some(exit) = (gaps & column & self.layout.exits).last()
            {
                self.land(exit, piece);
                self.deliver_cherries();
                delivered = true;
                // The column still has room, which the next pass fills.
                gaps -= column;
            } else {
                self.land(spot, piece);
                gaps.put(spot, false);
            }
        }
        delivered
    }

    fn land(&mut self, spot: Spot, piece: Piece) {
        self.position.board.put_piece(spot, Some(piece));
        self.report_entered(spot);
    }

    /// The piece that enters for this gap, or the one that the replay recorded.
    fn next_piece(&mut self, spot: Spot, refill: Refill, drop: Option<DueDrop>) -> Option<Piece> {
        // A replay draws too, so that it leaves the generator and the queues as the first game did.
        let pattern = self.next_pattern(spot, refill, drop)?;
        let drawn = pattern.piece(|| self.next_color(spot, refill));
        let (x, _) = Set::<W>::place(spot);
        if let Some(luck) = self.sink.luck()
            && let Some(recorded) = luck.next_piece(x as u8)
            && self.layout.can_hold(&Tile {
                piece: Some(recorded),
                ..Tile::default()
            })
        {
            return Some(recorded);
        }
        Some(drawn)
    }

    /// What waits above the column comes first, then a drop, and then a plain candy.
    fn next_pattern(
        &mut self,
        spot: Spot,
        refill: Refill,
        drop: Option<DueDrop>,
    ) -> Option<Pattern> {
        let setup = &self.layout.setup;
        let standing = &mut self.position.standing;
        let (x, _) = Set::<W>::place(spot);
        if let Some(queue) = setup.above.get(x)
            && let Some(&pattern) = queue.get(usize::from(standing.entered_from_above[x]))
        {
            standing.entered_from_above[x] += 1;
            return Some(pattern);
        }
        if refill == Refill::Off {
            return None;
        }
        if let Some(drop) = drop
            && drop.spot == spot
        {
            standing.dropped_at[drop.index] = standing.tally.turns;
            return Some(setup.drops[drop.index].piece);
        }
        Some(Pattern::Dealt(Style::Plain))
    }

    fn next_color(&mut self, spot: Spot, refill: Refill) -> Color {
        let setup = &self.layout.setup;
        let dice = &mut self.position.chance.dice;
        match refill {
            Refill::Bag => {
                let bag = &mut self.position.standing.bag;
                if bag.total() == 0 {
                    *bag = self.layout.full_bag;
                }
                if let Some(color) = dice.color(bag) {
                    bag[color] -= 1;
                    return color;
                }
            }
            Refill::Calm => {
                let matching = self.position.board.matching_colors(spot, setup.squares);
                let calm = setup.weights.only(|color| !matching.has(color));
                if let Some(color) = dice.color(&calm) {
                    return color;
                }
            }
            Refill::Random | Refill::Off => {}
        }
        dice.color(&setup.weights).unwrap_or(Color::Red)
    }

    /// The first of `drops` whose time has come and that has a gap to fill.
    #[inline(always)]
    fn due_drop(&mut self, gaps: Set<W>) -> Option<DueDrop> {
        let layout = self.layout;
        let position = &mut *self.position;
        for (index, drop) in layout.setup.drops.iter().enumerate() {
            let standing = &position.standing;
            let waited = standing
                .tally
                .turns
                .saturating_sub(standing.dropped_at[index]);
            if waited < drop.every.into() {
                continue;
            }
            let piece = drop.piece.piece(|| Color::Red);
            if position.board.pieces_like(piece).count() >= drop.most.into() {
                continue;
            }
            let places = if piece == Piece::Cherry {
                gaps & layout.cherry_lanes
            } else {
                gaps
            };
            if let Some(spot) = position.chance.dice.spot(places) {
                return Some(DueDrop { index, spot });
            }
        }
        None
    }

    fn report_entered(&mut self, spot: Spot) {
        if S::RECORDS
            && let Some(piece) = self.position.board.piece(spot)
        {
            self.sink.record(Event::Entered {
                cell: self.layout.cell(spot),
                piece,
            });
        }
    }
}
