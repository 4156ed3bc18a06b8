//! Random draws, the same on every platform.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    color::{Color, PerColor},
    counter::{ColorPlanes, Counter},
    cpu::deposit,
    set::{Set, Spot, Width},
};

/// A random generator. Ranges are cut from its words here, because the way that `rand` cuts them
/// may change between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, or 0 if that is 0. It reads 32 bits as a fraction of the bound.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.word() >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// An even pick from the set. An empty set uses no draw.
    #[inline(always)]
    pub fn spot<W: Width>(&mut self, set: Set<W>) -> Option<Spot> {
        let count = set.count();
        if count == 0 {
            return None;
        }
        Some(set.nth(self.below(count)))
    }

    /// A colour by weight, or `None` if every weight is zero. Either way it uses one draw.
    pub fn color(&mut self, weights: &PerColor) -> Option<Color> {
        let mut drawn = self.below(weights.total());
        for color in Color::all() {
            if drawn < weights[color] {
                return Some(color);
            }
            drawn -= weights[color];
        }
        None
    }
}

/// A word of a [`ColorTable`] has a lane of this many bits for each digit of a colour's code.
const LANE_BITS: usize = 16;
const LANE_MASK: u64 = (1 << LANE_BITS) - 1;
/// How many colours one word of the generator chooses.
const DRAWS_PER_WORD: usize = 4;

/// Colours to pick from evenly: each appears once for each unit of its weight.
///
/// An entry holds each digit of a colour's code at the foot of its own lane. So doubling a word
/// and adding an entry appends one colour to four planes at once:
///
/// ```text
/// code 0101       ..00 ..01 ..00 ..01
/// then code 0011  ..00 ..10 ..01 ..11
/// ```
#[derive(Clone, Debug)]
pub struct ColorTable(Box<[u64]>);

impl ColorTable {
    pub fn new(weights: &PerColor) -> Self {
        let mut entries = Vec::new();
        for color in Color::all() {
            let mut entry = 0;
            for bit in 0..Color::CODE_BITS {
                entry |= (color.code() as u64 >> bit & 1) << (LANE_BITS * bit);
            }
            entries.extend(std::iter::repeat_n(entry, weights[color] as usize));
        }
        Self(entries.into())
    }

    /// Draws as many colours as fill the lanes of one word.
    #[inline]
    fn draw_lanes(&self, dice: &mut Dice) -> u64 {
        let mut lanes = 0;
        for _ in 0..LANE_BITS / DRAWS_PER_WORD {
            // Each product's high half is a draw, and its low half is still random.
            let mut word = dice.word();
            for _ in 0..DRAWS_PER_WORD {
                let product = u128::from(word) * self.0.len() as u128;
                lanes = lanes * 2 + self.0[(product >> 64) as usize];
                word = product as u64;
            }
        }
        lanes
    }
}

/// A game's generator, with colours drawn ahead so that gaps are filled all at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance {
    pub dice: Dice,
    /// The colours drawn ahead, a word for each digit of their codes. The next is in the low bits.
    ahead: [u64; Color::CODE_BITS],
    colors_ahead: u32,
}

impl Chance {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
            ahead: [0; Color::CODE_BITS],
            colors_ahead: 0,
        }
    }

    /// Equal for generators that will draw alike, and almost surely different for others.
    pub fn signature(&self) -> [u64; 6] {
        let [first, second, third, fourth] = self.ahead;
        [
            first,
            second,
            third,
            fourth,
            self.colors_ahead.into(),
            self.dice.clone().word(),
        ]
    }

    /// A colour by weight for each of `cells`, and none elsewhere.
    #[inline(always)]
    pub fn colors<W: Width>(&mut self, cells: Set<W>, dealer: &ColorTable) -> ColorPlanes<W> {
        let mut drawn = [Set::<W>::default(); Color::CODE_BITS];
        for index in 0..W::WORDS {
            let needed = cells.word(index).count_ones();
            if needed > self.colors_ahead {
                self.draw_ahead(dealer);
            }
            let planes = deposit(self.ahead, cells.word(index));
            for bit in 0..Color::CODE_BITS {
                *drawn[bit].word_mut(index) = planes[bit];
                self.ahead[bit] = self.ahead[bit].wrapping_shr(needed);
            }
            self.colors_ahead -= needed;
        }
        Counter(drawn)
    }

    /// Replaces what is left of the colours drawn ahead with a whole word of new ones.
    #[inline(never)]
    fn draw_ahead(&mut self, dealer: &ColorTable) {
        // A local copy of the generator stays in registers.
        let mut dice = self.dice.clone();
        let mut ahead = [0; Color::CODE_BITS];
        for _ in 0..u64::BITS as usize / LANE_BITS {
            let lanes = dealer.draw_lanes(&mut dice);
            for (bit, plane) in ahead.iter_mut().enumerate() {
                *plane = *plane << LANE_BITS | lanes >> (LANE_BITS * bit) & LANE_MASK;
            }
        }
        *self = Self {
            dice,
            ahead,
            colors_ahead: u64::BITS,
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
        let dealer = ColorTable::new(&weights);
        let mut chance = Chance::new(1);
        let mut together = PerColor::default();
        let mut single = PerColor::default();
        let row = Set::<W8x8>::row(2);
        for _ in 0..2500 {
            let colors = chance.colors(row, &dealer);
            for spot in row.spots() {
                together[Color::from_code(colors.get(spot)).unwrap()] += 1;
                single[chance.dice.color(&weights).unwrap()] += 1;
            }
        }
        for color in Color::all() {
            let margin = if weights[color] == 0 { 0 } else { 250 };
            assert!(
                together[color].abs_diff(weights[color] * 2000) <= margin,
                "{together:?}"
            );
            assert!(
                single[color].abs_diff(weights[color] * 2000) <= margin,
                "{single:?}"
            );
        }
    }
}
