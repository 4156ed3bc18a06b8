//! Specials and embers firing, and what they hit.

use std::cmp::Reverse;

use super::{
    Blast, Color, Event, Power, Sink,
    set::{Set, Spot, Width},
    turn::{Play, Trigger},
    useful::BeeTargets,
};

/// No obstacle has more layers than this, so no greater force matters.
pub const MAX_FORCE: usize = 5;

/// What a round hits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strike<W: Width> {
    pub hit: Set<W>,
    /// `blasts[n]` holds the cells under more than `n` blasts.
    pub blasts: [Set<W>; MAX_FORCE],
    /// Candies of the colours that Rainbows took.
    pub taken: Set<W>,
    /// Specials that have fired or been spent.
    pub used: Set<W>,
    pub embers: Set<W>,
    pub big_embers: Set<W>,
}

impl<W: Width> Strike<W> {
    #[inline(always)]
    pub fn add_blast(&mut self, cells: Set<W>) {
        self.hit |= cells;
        for force in (1..MAX_FORCE).rev() {
            let under_one_fewer = self.blasts[force - 1];
            self.blasts[force] |= under_one_fewer & cells;
        }
        self.blasts[0] |= cells;
    }

    /// [`Self::add_blast`] for one cell, which touches one word of each set.
    #[inline(always)]
    fn add_sting(&mut self, spot: Spot) {
        self.hit.put(spot, true);
        if let Some(weakest) = self.blasts.iter_mut().find(|cells| !cells.has(spot)) {
            weakest.put(spot, true);
        }
    }
}

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Step 2. It changes nothing on the board but the candies that a combo converts.
    #[inline(always)]
    pub(super) fn fire(&mut self) -> Strike<W> {
        let mut strike = Strike {
            hit: self.turn.matched,
            ..Strike::default()
        };
        match self.turn.trigger {
            Trigger::Nothing | Trigger::Nudge => {}
            Trigger::Fire(spot) => strike.hit |= Set::of(spot),
            Trigger::Hammer(spot) => strike.hit |= self.shape(spot, Blast::Hammer),
            Trigger::Combo { from, to } => self.combine(&mut strike, from, to),
            Trigger::AllSpecials => strike.hit |= self.position.board.loose_specials(),
        }
        for spot in self.position.board.embers().spots() {
            let reach = 1 + u8::from(self.position.board.low.has(spot));
            strike.add_blast(self.shape(spot, Blast::Square(reach)));
        }
        let mut bee_targets = BeeTargets::new();
        loop {
            let board = &self.position.board;
            let firing = (strike.hit & board.loose_specials()) - strike.used;
            if firing.is_empty() {
                break;
            }
            strike.used |= firing;
            strike.embers |= firing & board.wrappeds();
            let (stripes, wrappeds, bees, rainbows) = (
                board.stripes(),
                board.wrappeds(),
                board.bees(),
                board.rainbows(),
            );
            for spot in (firing & stripes).spots() {
                let blast = if self.position.board.low.has(spot) {
                    Blast::Column
                } else {
                    Blast::Row
                };
                strike.add_blast(self.shape(spot, blast));
            }
            for spot in (firing & wrappeds).spots() {
                strike.add_blast(self.shape(spot, Blast::Square(1)));
            }
            if (firing & bees).any() {
                self.fire_bees(&mut strike, firing & bees, &mut bee_targets);
            }
            for spot in (firing & rainbows).spots() {
                let counts =
                    self.position.board.color_counts().only(|color| {
                        (self.position.board.of_color(color) & strike.taken).is_empty()
                    });
                if let Some(color) = counts.present().min_by_key(|&color| Reverse(counts[color])) {
                    self.take(&mut strike, spot, color);
                }
            }
        }
        let board = &self.position.board;
        let families = [
            (Power::Striped, board.stripes()),
            (Power::Wrapped, board.wrappeds()),
            (Power::Rainbow, board.rainbows()),
            (Power::Bee, board.bees()),
        ];
        for (power, cells) in families {
            self.position.standing.tally.fired[power as usize] += (cells & strike.used).count();
        }
        strike
    }

    pub(super) fn take(&mut self, strike: &mut Strike<W>, from: Spot, color: Color) {
        let cells = self.shape(from, Blast::Take(color));
        strike.taken |= cells;
        strike.hit |= cells;
    }

    #[inline(always)]
    fn fire_bees(&mut self, strike: &mut Strike<W>, bees: Set<W>, targets: &mut BeeTargets<W>) {
        for spot in bees.spots() {
            strike.add_blast(self.shape(spot, Blast::TakeOff));
            if let Some(target) = self.fly(spot, strike.hit, targets) {
                strike.add_sting(target);
            }
        }
    }

    /// Sends a Bee to the most useful cell that is not hit yet.
    #[inline(always)]
    pub(super) fn fly(
        &mut self,
        from: Spot,
        hit: Set<W>,
        targets: &mut BeeTargets<W>,
    ) -> Option<Spot> {
        let target = targets.next(self.position, self.layout, hit)?;
        let to = self.layout.cell(target);
        self.sink.tell(|| Event::Fired {
            from: self.layout.cell(from),
            blast: Blast::Flight { to },
            cells: vec![to],
        });
        Some(target)
    }

    /// The cells that a blast hits, which it reports.
    #[inline(always)]
    pub(super) fn shape(&mut self, from: Spot, blast: Blast) -> Set<W> {
        let (x, y) = Set::<W>::place(from);
        let origin = Set::of(from);
        let cells = self.layout.cells
            & match blast {
                Blast::Row => self.stripe(from, Set::row(y)),
                Blast::Column => self.stripe(from, Set::column(x)),
                Blast::Square(1) => origin.grown(),
                Blast::Square(_) => origin.grown().grown(),
                Blast::Take(color) => self.position.board.of_color(color),
                Blast::TakeOff => origin | origin.neighbors(),
                Blast::Everything => self.layout.cells,
                Blast::Hammer | Blast::Flight { .. } => origin,
            };
        self.sink.tell(|| Event::Fired {
            from: self.layout.cell(from),
            blast,
            cells: self.layout.list(cells),
        });
        cells
    }

    /// The line, as far as the first Swirl on each side of `from`.
    #[inline(always)]
    fn stripe(&self, from: Spot, mut line: Set<W>) -> Set<W> {
        let shields = (line & self.position.board.swirls()) - Set::of(from);
        if shields.any() {
            if let Some(shield) = (shields & Set::before(from)).last() {
                line -= Set::before(shield);
            }
            if let Some(shield) = (shields - Set::before(from)).first() {
                line &= Set::before(shield) | Set::of(shield);
            }
        }
        line
    }
}
