//! New pieces: from `above`, from `drops` and from the refill.

use super::{
    Color, Drop, Event, Pattern, Piece, Refill, Sink, Style, Tile,
    board::Board,
    set::{Set, Spot, Width},
    turn::Play,
};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Fills the gaps that are open to the top. Returns whether a Cherry left on its way down.
    #[inline(always)]
    pub(super) fn enter(&mut self) -> bool {
        let (layout, refill) = (self.layout, self.refill());
        if refill == Refill::Off && !layout.has_above {
            return false;
        }
        let mut gaps = layout.gaps(&self.position.board);
        if (self.position.board.fixed | layout.roofed).any() {
            gaps -= self.sheltered();
        }
        let drop = if layout.setup.drops.is_empty() || refill == Refill::Off {
            None
        } else {
            self.due_drop(gaps)
        };
        if refill != Refill::Random
            || layout.has_above
            || drop.is_some()
            || self.sink.luck().is_some()
        {
            return self.enter_one_by_one(gaps, refill, drop);
        }
        self.position
            .chance
            .paint(&mut self.position.board, gaps, &layout.tickets);
        for spot in gaps.when(S::LISTENS).spots() {
            self.tell_entered(spot);
        }
        false
    }

    #[inline(never)]
    fn enter_one_by_one(
        &mut self,
        mut gaps: Set<W>,
        refill: Refill,
        drop: Option<(usize, Spot)>,
    ) -> bool {
        let mut delivered = false;
        while let Some(spot) = gaps.first() {
            let column = Set::column(Set::<W>::place(spot).0);
            let Some(piece) = self.next_piece(spot, refill, drop) else {
                gaps -= column;
                continue;
            };
            let exit = if piece == Piece::Cherry {
                (gaps & column & self.layout.exits).last()
            } else {
                None
            };
            let landing = exit.unwrap_or(spot);
            self.position.board.put_piece(landing, Some(piece));
            self.tell_entered(landing);
            if exit.is_some() {
                self.deliver_cherries();
                // The column still has room, which the next pass fills.
                gaps -= column;
                delivered = true;
            }
            gaps.put(spot, false);
        }
        delivered
    }

    fn next_piece(
        &mut self,
        spot: Spot,
        refill: Refill,
        drop: Option<(usize, Spot)>,
    ) -> Option<Piece> {
        let (setup, standing) = (&self.layout.setup, &mut self.position.standing);
        let column = Set::<W>::place(spot).0;
        let waiting = setup
            .above
            .get(column)
            .and_then(|queue| queue.get(usize::from(standing.entered_from_above[column])));
        let pattern = match (waiting, drop) {
            (Some(&pattern), _) => {
                standing.entered_from_above[column] += 1;
                pattern
            }
            (None, _) if refill == Refill::Off => return None,
            (None, Some((index, at))) if at == spot => {
                standing.dropped_at[index] = standing.tally.turns;
                setup.drops[index].piece
            }
            (None, _) => Pattern::Dealt(Style::Plain),
        };
        let piece = pattern.piece(|| self.next_color(spot, refill));
        let recorded = self
            .sink
            .luck()
            .and_then(|luck| luck.next_piece(column as u8));
        Some(
            recorded
                .filter(|&piece| {
                    self.layout.can_hold(&Tile {
                        piece: Some(piece),
                        ..Tile::default()
                    })
                })
                .unwrap_or(piece),
        )
    }

    fn next_color(&mut self, spot: Spot, refill: Refill) -> Color {
        let (layout, position) = (self.layout, &mut *self.position);
        let (dice, weights) = (&mut position.chance.dice, &layout.setup.weights);
        let chosen = match refill {
            Refill::Bag => {
                let bag = &mut position.standing.bag;
                if bag.total() == 0 {
                    *bag = layout.full_bag;
                }
                dice.color(bag).inspect(|&color| bag[color] -= 1)
            }
            Refill::Calm => {
                let matching = position.board.matching_colors(spot, layout.setup.squares);
                dice.color(&weights.only(|color| matching >> color.code() & 1 == 0))
            }
            Refill::Random | Refill::Off => None,
        };
        chosen.or_else(|| dice.color(weights)).unwrap_or(Color::Red)
    }

    /// The first of `drops` whose time has come, and the gap that it will fill.
    #[inline(always)]
    fn due_drop(&mut self, gaps: Set<W>) -> Option<(usize, Spot)> {
        let (layout, position) = (self.layout, &mut *self.position);
        for (index, drop) in layout.setup.drops.iter().enumerate() {
            let waited = position
                .standing
                .tally
                .turns
                .saturating_sub(position.standing.dropped_at[index]);
            if waited >= drop.every.into() && position.board.like(drop).count() < drop.most.into() {
                let lanes = if drop.piece == Pattern::Exact(Piece::Cherry) {
                    gaps & layout.cherry_lanes
                } else {
                    gaps
                };
                if let Some(spot) = position.chance.dice.spot(lanes) {
                    return Some((index, spot));
                }
            }
        }
        None
    }

    fn tell_entered(&mut self, spot: Spot) {
        if let Some(piece) = S::LISTENS
            .then(|| self.position.board.piece(spot))
            .flatten()
        {
            self.sink.hear(Event::Entered {
                cell: self.layout.cell(spot),
                piece,
            });
        }
    }
}

impl<W: Width> Board<W> {
    /// The pieces that count toward a drop's `most`.
    #[inline(always)]
    fn like(&self, drop: &Drop) -> Set<W> {
        match drop.piece.piece(|| Color::Red) {
            Piece::Cherry => self.cherries(),
            Piece::Swirl => self.swirls(),
            Piece::Rainbow => self.rainbows(),
            Piece::Candy(_, Style::Fuse(_)) => self.fuses(),
            Piece::Candy(_, Style::StripedRow | Style::StripedColumn) => self.stripes(),
            Piece::Candy(_, Style::Wrapped) => self.wrappeds(),
            Piece::Candy(_, Style::Bee) => self.bees(),
            Piece::Candy(color, Style::Plain) => self.of_color(color),
            Piece::Ember { .. } => self.embers(),
        }
    }

    /// The colours that would be part of a match in `spot`, as a bit for each [`Color::code`].
    pub(super) fn matching_colors(&self, spot: Spot, squares: bool) -> u16 {
        let (x, y) = Set::<W>::place(spot);
        let color = |right: isize, up: isize| {
            let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(up));
            let spot = (x < W::COLUMNS && y < W::ROWS).then(|| Set::<W>::spot(x, y));
            spot.filter(|&spot| !self.lock.has(spot))
                .map_or(0, |spot| 1u16 << self.colors.get(spot))
        };
        let (left, right, down, up) = (color(-1, 0), color(1, 0), color(0, -1), color(0, 1));
        let mut matching = left & (right | color(-2, 0))
            | right & color(2, 0)
            | down & (up | color(0, -2))
            | up & color(0, 2);
        if squares {
            matching |= left & (up & color(-1, 1) | down & color(-1, -1))
                | right & (up & color(1, 1) | down & color(1, -1));
        }
        matching & !1
    }
}
