//! Two specials swapped, or a Rainbow and a candy.

use super::{
    Blast, Combo, Event, Piece, Power, Sink, Style,
    fire::Strike,
    set::{Set, Spot, Width},
    turn::Play,
    useful::BeeTargets,
};

/// How many Bees two Bees make.
const SWARM: usize = 3;

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// The pieces have already changed places.
    pub(super) fn combine(&mut self, strike: &mut Strike<W>, from: Spot, target: Spot) {
        let board = &self.position.board;
        let Some((first, second)) = board.piece(from).zip(board.piece(target)) else {
            return;
        };
        let both = Set::of(from) | Set::of(target);
        strike.hit |= both;
        match (first, second) {
            (Piece::Rainbow, Piece::Candy(color, style))
            | (Piece::Candy(color, style), Piece::Rainbow) => {
                let rainbow = if first == Piece::Rainbow {
                    from
                } else {
                    target
                };
                let plain = board.loose_plain() & board.of_color(color);
                let spreads = style.power().is_some();
                self.announce(
                    if spreads {
                        Combo::RainbowSpecial
                    } else {
                        Combo::RainbowCandy
                    },
                    target,
                );
                self.convert(plain.when(spreads), style);
                strike.used |= Set::of(rainbow);
                self.take(strike, rainbow, color);
            }
            _ => {
                strike.used |= both;
                let cells = self.spend_both(strike, [first, second], target);
                strike.add_blast(cells);
            }
        }
    }

    fn spend_both(
        &mut self,
        strike: &mut Strike<W>,
        mut pieces: [Piece; 2],
        target: Spot,
    ) -> Set<W> {
        pieces.sort_by_key(|piece| piece.power());
        match pieces.map(Piece::power) {
            [_, Some(Power::Striped)] => {
                self.announce(Combo::Stripes, target);
                self.rare_shape(target, Blast::Row) | self.rare_shape(target, Blast::Column)
            }
            [Some(Power::Striped), Some(Power::Wrapped)] => {
                self.announce(Combo::StripeWrapped, target);
                let (origin, mut cells) = (Set::of(target), Set::default());
                for (starts, blast) in [
                    (origin.at(0, 1) | origin.at(0, -1), Blast::Row),
                    (origin.at(1, 0) | origin.at(-1, 0), Blast::Column),
                ] {
                    ((starts | origin) & self.layout.frame)
                        .spots()
                        .for_each(|start| cells |= self.rare_shape(start, blast));
                }
                cells
            }
            [_, Some(Power::Wrapped)] => {
                self.announce(Combo::Wrappeds, target);
                strike.embers |= Set::of(target);
                strike.big_embers |= Set::of(target);
                self.rare_shape(target, Blast::Square(2))
            }
            [_, Some(Power::Bee)] => self.launch_bees(strike.hit, pieces[0], target),
            _ => {
                self.announce(Combo::Rainbows, target);
                self.rare_shape(target, Blast::Everything)
            }
        }
    }

    /// A Bee carries a stripe or a Wrapped to its cell; with another Bee it makes a swarm.
    fn launch_bees(&mut self, hit: Set<W>, partner: Piece, target: Spot) -> Set<W> {
        let load = match partner {
            Piece::Candy(_, Style::StripedRow) => Some(Blast::Row),
            Piece::Candy(_, Style::StripedColumn) => Some(Blast::Column),
            Piece::Candy(_, Style::Wrapped) => Some(Blast::Square(1)),
            _ => None,
        };
        self.announce(
            if load.is_some() {
                Combo::BeeCarrying
            } else {
                Combo::Bees
            },
            target,
        );
        let mut cells = self.rare_shape(target, Blast::TakeOff);
        let mut targets = BeeTargets::new();
        for _ in 0..if load.is_some() { 1 } else { SWARM } {
            if let Some(landing) = self.fly(target, hit | cells, &mut targets) {
                cells |= load.map_or(Set::of(landing), |blast| self.rare_shape(landing, blast));
            }
        }
        cells
    }

    /// [`Self::shape`], compiled once for all the combos.
    #[inline(never)]
    fn rare_shape(&mut self, from: Spot, blast: Blast) -> Set<W> {
        self.shape(from, blast)
    }

    fn announce(&mut self, combo: Combo, at: Spot) {
        self.sink.tell(|| Event::Combined {
            combo,
            at: self.layout.cell(at),
        });
    }
}
