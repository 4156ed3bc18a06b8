//! What happens when two specials are swapped, or a Rainbow and a candy.

use super::{
    bee::BeeTargets,
    color::Color,
    event::{Blast, Combo, Event},
    play::Play,
    set::{Set, Spot, Width},
    sink::Sink,
    strike::Strike,
    tile::{Piece, Power, Style},
};

/// How many Bees two Bees make.
const SWARM: usize = 3;

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Fires the combo of two pieces that have already changed places. It is centred on `target`.
    pub(super) fn combine(&mut self, strike: &mut Strike<W>, from: Spot, target: Spot) {
        let board = &self.position.board;
        let (Some(first), Some(second)) = (board.piece(from), board.piece(target)) else {
            return;
        };
        let both = Set::of(from) | Set::of(target);
        strike.hit |= both;
        match (first, second) {
            (Piece::Rainbow, Piece::Candy(color, style)) => {
                self.combine_rainbow(strike, from, color, style, target)
            }
            (Piece::Candy(color, style), Piece::Rainbow) => {
                self.combine_rainbow(strike, target, color, style, target)
            }
            _ => {
                strike.used |= both;
                let cells = self.combine_specials(strike, [first, second], target);
                strike.add_blast(cells);
            }
        }
    }

    /// A Rainbow takes a candy's colour. If that is a special, plain candies become its like first.
    fn combine_rainbow(
        &mut self,
        strike: &mut Strike<W>,
        rainbow: Spot,
        color: Color,
        style: Style,
        target: Spot,
    ) {
        if let Some(power) = style.power() {
            self.report_combo(Combo::RainbowSpecial, target);
            let board = &self.position.board;
            self.convert(board.loose_plain() & board.of_color(color), power);
        } else {
            self.report_combo(Combo::RainbowCandy, target);
        }
        strike.used |= Set::of(rainbow);
        self.take_color(strike, rainbow, color);
    }

    /// The cells that two specials hit as one, in place of their own blasts.
    fn combine_specials(
        &mut self,
        strike: &mut Strike<W>,
        mut pieces: [Piece; 2],
        target: Spot,
    ) -> Set<W> {
        // In the order of `Power`, each pair has only one arm below.
        pieces.sort_by_key(|piece| piece.power());
        let [first, second] = pieces;
        match (first.power(), second.power()) {
            (_, Some(Power::Striped)) => {
                self.report_combo(Combo::Stripes, target);
                let row = self.blast_out_of_line(target, Blast::Row);
                let column = self.blast_out_of_line(target, Blast::Column);
                row | column
            }
            (Some(Power::Striped), Some(Power::Wrapped)) => {
                self.report_combo(Combo::StripeWrapped, target);
                self.blast_wide_cross(target)
            }
            (_, Some(Power::Wrapped)) => {
                self.report_combo(Combo::Wrappeds, target);
                strike.embers |= Set::of(target);
                strike.big_embers |= Set::of(target);
                self.blast_out_of_line(target, Blast::Square(2))
            }
            (_, Some(Power::Bee)) => self.launch_bees(strike.hit, first, target),
            _ => {
                self.report_combo(Combo::Rainbows, target);
                self.blast_out_of_line(target, Blast::Everything)
            }
        }
    }

    /// Three rows and three columns.
    fn blast_wide_cross(&mut self, target: Spot) -> Set<W> {
        let center = Set::of(target);
        let row_starts = (center | center.at(0, 1) | center.at(0, -1)) & self.layout.frame;
        let column_starts = (center | center.at(1, 0) | center.at(-1, 0)) & self.layout.frame;
        let mut cells = Set::default();
        for start in row_starts.spots() {
            cells |= self.blast_out_of_line(start, Blast::Row);
        }
        for start in column_starts.spots() {
            cells |= self.blast_out_of_line(start, Blast::Column);
        }
        cells
    }

    /// A Bee carries a stripe or a Wrapped to its cell; with another Bee it makes a swarm.
    fn launch_bees(&mut self, hit: Set<W>, partner: Piece, target: Spot) -> Set<W> {
        let load = match partner {
            Piece::Candy(_, Style::StripedRow) => Some(Blast::Row),
            Piece::Candy(_, Style::StripedColumn) => Some(Blast::Column),
            Piece::Candy(_, Style::Wrapped) => Some(Blast::Square(1)),
            _ => None,
        };
        let (combo, bees) = match load {
            Some(_) => (Combo::BeeCarrying, 1),
            None => (Combo::Bees, SWARM),
        };
        self.report_combo(combo, target);
        let mut cells = self.blast_out_of_line(target, Blast::TakeOff);
        let mut targets = BeeTargets::new();
        for _ in 0..bees {
            if let Some(landing) = self.fly(target, hit | cells, &mut targets) {
                cells |= match load {
                    Some(blast) => self.blast_out_of_line(landing, blast),
                    None => Set::of(landing),
                };
            }
        }
        cells
    }

    /// [`Self::blast`], compiled once for all the combos.
    #[inline(never)]
    fn blast_out_of_line(&mut self, from: Spot, blast: Blast) -> Set<W> {
        self.blast(from, blast)
    }

    fn report_combo(&mut self, combo: Combo, at: Spot) {
        self.sink.report(|| Event::Combined {
            combo,
            at: self.layout.cell(at),
        });
    }
}
