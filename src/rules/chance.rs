//! Random draws, the same on every platform.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Color, PerColor,
    board::Board,
    cpu::deposit,
    set::{Set, Spot, Width},
};

/// Ranges are cut from the generator's words here, because `rand`'s own may change between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.word() >> 32) * u64::from(bound)) >> 32) as u32
    }

    #[inline(always)]
    pub fn spot<W: Width>(&mut self, set: Set<W>) -> Option<Spot> {
        let count = set.count();
        if count == 0 {
            None
        } else {
            Some(set.nth(self.below(count)))
        }
    }

    pub fn color(&mut self, weights: &PerColor) -> Option<Color> {
        let mut drawn = self.below(weights.total());
        Color::all().find(|&color| {
            drawn
                .checked_sub(weights[color])
                .map(|rest| drawn = rest)
                .is_none()
        })
    }
}

/// One ticket for each unit of weight, holding its colour's code with the bits 16 apart.
#[derive(Clone, Debug)]
pub struct Tickets(Box<[u64]>);

impl Tickets {
    pub fn new(weights: &PerColor) -> Self {
        let spread = |color: Color| {
            (0..4)
                .map(|bit| (color.code() as u64 >> bit & 1) << (16 * bit))
                .sum()
        };
        Self(
            Color::all()
                .flat_map(|color| std::iter::repeat_n(spread(color), weights[color] as usize))
                .collect(),
        )
    }
}

/// The generator, with colours drawn ahead as four planes, so that gaps are filled all at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance {
    pub dice: Dice,
    tape: [u64; 4],
    on_tape: u32,
}

impl Chance {
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
            tape: [0; 4],
            on_tape: 0,
        }
    }

    /// Equal for generators that will draw alike, and almost surely different for others.
    pub fn signature(&self) -> [u64; 6] {
        let [first, second, third, fourth] = self.tape;
        [
            first,
            second,
            third,
            fourth,
            self.on_tape.into(),
            self.dice.clone().word(),
        ]
    }

    /// Gives each of `cells` a colour by weight.
    #[inline(always)]
    pub fn paint<W: Width>(&mut self, board: &mut Board<W>, cells: Set<W>, tickets: &Tickets) {
        let mut drawn = [Set::<W>::default(); 4];
        for index in 0..W::WORDS {
            let needed = cells.word(index).count_ones();
            if needed > self.on_tape {
                self.wind(tickets);
            }
            let planes = deposit(self.tape, cells.word(index));
            for bit in 0..4 {
                *drawn[bit].word_mut(index) = planes[bit];
                self.tape[bit] = self.tape[bit].wrapping_shr(needed);
            }
            self.on_tape -= needed;
        }
        for (plane, drawn) in board.colors.0.iter_mut().zip(drawn) {
            *plane = (*plane - cells) | drawn;
        }
        board.pieces |= cells;
    }

    #[inline(never)]
    fn wind(&mut self, tickets: &Tickets) {
        let mut dice = self.dice.clone();
        let mut tape = [0; 4];
        for _ in 0..4 {
            let mut sixteen = 0;
            for _ in 0..4 {
                // Each product's high half is a draw, and its low half is still random.
                let mut word = dice.word();
                for _ in 0..4 {
                    let product = u128::from(word) * tickets.0.len() as u128;
                    sixteen = sixteen * 2 + tickets.0[(product >> 64) as usize];
                    word = product as u64;
                }
            }
            for (bit, plane) in tape.iter_mut().enumerate() {
                *plane = *plane << 16 | sixteen >> (16 * bit) & 0xFFFF;
            }
        }
        *self = Self {
            dice,
            tape,
            on_tape: 64,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::set::W8x8;

    #[test]
    fn colours_come_in_the_proportions_of_their_weights() {
        let weights = PerColor([3, 0, 1, 0, 0, 0, 0, 0, 0, 6]);
        let (tickets, mut chance, mut board) = (
            Tickets::new(&weights),
            Chance::new(1),
            Board::<W8x8>::default(),
        );
        let (mut taped, mut single) = (PerColor::default(), PerColor::default());
        for _ in 0..2500 {
            chance.paint(&mut board, Set::row(2), &tickets);
            for spot in Set::<W8x8>::row(2).spots() {
                taped[board.color(spot).unwrap()] += 1;
                single[chance.dice.color(&weights).unwrap()] += 1;
            }
        }
        for color in Color::all() {
            let margin = if weights[color] == 0 { 0 } else { 250 };
            assert!(
                taped[color].abs_diff(weights[color] * 2000) <= margin,
                "{taped:?}"
            );
            assert!(
                single[color].abs_diff(weights[color] * 2000) <= margin,
                "{single:?}"
            );
        }
    }
}
