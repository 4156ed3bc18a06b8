//! Specials and embers firing, and what they hit.

use std::cmp::Reverse;

use super::{
    bee::BeeTargets,
    color::Color,
    event::{Blast, Event},
    play::{Play, Trigger},
    set::{Set, Spot, Width},
    sink::Sink,
    strike::Strike,
    tile::Power,
};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Fires the round's trigger and embers, and then every special that is hit, until none is
    /// left. It changes nothing on the board but the candies that a combo converts.
    #[inline(always)]
    pub(super) fn fire(&mut self) -> Strike<W> {
        let mut strike = Strike::default();
        strike.hit = self.turn.matched;
        self.fire_trigger(&mut strike);
        for spot in self.position.board.embers().spots() {
            let reach = self.position.board.ember_reach(spot);
            strike.add_blast(self.blast(spot, Blast::Square(reach)));
        }
        let mut bee_targets = BeeTargets::new();
        loop {
            let firing = (strike.hit & self.position.board.loose_specials()) - strike.used;
            if firing.is_empty() {
                break;
            }
            self.fire_specials(&mut strike, firing, &mut bee_targets);
        }
        for power in [Power::Striped, Power::Wrapped, Power::Rainbow, Power::Bee] {
            let fired = self.position.board.of_power(power) & strike.used;
            self.position.standing.tally.fired[power as usize] += fired.count();
        }
        strike
    }

    #[inline(always)]
    fn fire_trigger(&mut self, strike: &mut Strike<W>) {
        match self.turn.trigger {
            Trigger::Nothing | Trigger::Move => {}
            Trigger::Fire(spot) => strike.hit |= Set::of(spot),
            Trigger::Hammer(spot) => strike.hit |= self.blast(spot, Blast::Hammer),
            Trigger::Combo { from, to } => self.combine(strike, from, to),
            Trigger::AllSpecials => strike.hit |= self.position.board.loose_specials(),
        }
    }

    /// Fires specials that were hit together: stripes, then Wrappeds, Bees and Rainbows.
    #[inline(always)]
    fn fire_specials(
        &mut self,
        strike: &mut Strike<W>,
        firing: Set<W>,
        bee_targets: &mut BeeTargets<W>,
    ) {
        let board = &self.position.board;
        let stripes = firing & board.stripes();
        let wrappeds = firing & board.wrappeds();
        let bees = firing & board.bees();
        let rainbows = firing & board.rainbows();
        strike.used |= firing;
        strike.embers |= wrappeds;
        for spot in stripes.spots() {
            let blast = if self.position.board.is_column_stripe(spot) {
                Blast::Column
            } else {
                Blast::Row
            };
            strike.add_blast(self.blast(spot, blast));
        }
        for spot in wrappeds.spots() {
            strike.add_blast(self.blast(spot, Blast::Square(1)));
        }
        for spot in bees.spots() {
            strike.add_blast(self.blast(spot, Blast::TakeOff));
            if let Some(target) = self.fly(spot, strike.hit, bee_targets) {
                strike.add_blast_at(target);
            }
        }
        for spot in rainbows.spots() {
            if let Some(color) = self.commonest_color(strike.taken) {
                self.take_color(strike, spot, color);
            }
        }
    }

    /// The colour with the most candies, of those that have none in `taken`.
    #[inline(always)]
    fn commonest_color(&self, taken: Set<W>) -> Option<Color> {
        let board = &self.position.board;
        let counts = board
            .color_counts()
            .only(|color| (board.of_color(color) & taken).is_empty());
        // Of equals, `min_by_key` gives the first, and `max_by_key` would give the last.
        counts.present().min_by_key(|&color| Reverse(counts[color]))
    }

    /// The Rainbow at `from` hits every candy of this colour.
    pub(super) fn take_color(&mut self, strike: &mut Strike<W>, from: Spot, color: Color) {
        let cells = self.blast(from, Blast::Take(color));
        strike.taken |= cells;
        strike.hit |= cells;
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
        self.sink.report(|| Event::Fired {
            from: self.layout.cell(from),
            blast: Blast::Flight { to },
            cells: vec![to],
        });
        Some(target)
    }

    /// Reports a blast, and returns the cells that it hits.
    #[inline(always)]
    pub(super) fn blast(&mut self, from: Spot, blast: Blast) -> Set<W> {
        let (x, y) = Set::<W>::place(from);
        let origin = Set::of(from);
        let shape = match blast {
            Blast::Row => self.up_to_swirls(from, Set::row(y)),
            Blast::Column => self.up_to_swirls(from, Set::column(x)),
            Blast::Square(1) => origin.grown(),
            Blast::Square(_) => origin.grown().grown(),
            Blast::Take(color) => self.position.board.of_color(color),
            Blast::TakeOff => origin | origin.neighbors(),
            Blast::Everything => self.layout.cells,
            Blast::Hammer | Blast::Flight { .. } => origin,
        };
        let cells = shape & self.layout.cells;
        self.sink.report(|| Event::Fired {
            from: self.layout.cell(from),
            blast,
            cells: self.layout.list(cells),
        });
        cells
    }

    /// The line, as far as the first Swirl on each side of `from`. The spots of a row or a column
    /// sort along it, so [`Set::before`] cuts either:
    ///
    /// ```text
    /// line     . S . S . F . S .    Swirls, and `from`
    /// result   . . . x x x x x .
    /// ```
    #[inline(always)]
    fn up_to_swirls(&self, from: Spot, mut line: Set<W>) -> Set<W> {
        let swirls = (line & self.position.board.swirls()) - Set::of(from);
        if swirls.any() {
            if let Some(swirl) = (swirls & Set::before(from)).last() {
                line -= Set::before(swirl);
            }
            if let Some(swirl) = (swirls - Set::before(from)).first() {
                line &= Set::before(swirl) | Set::of(swirl);
            }
        }
        line
    }
}
