//! Sets of cells as bits.
//!
//! A column is a run of `ROWS` bits, from the bottom up, and no column straddles two words. So a
//! vertical step is a shift of each word on its own, and falling is the carry of an addition.

use std::{
    fmt::Debug,
    hash::Hash,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign},
};

use super::cpu::deposit;

/// A size of set. A level plays in the smallest that holds its board.
pub trait Width: Copy + Eq + Debug + Default + Send + Sync + 'static {
    type Words: Copy + Eq + Debug + Default + Hash + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;
    const ROWS: usize;
    const WORDS: usize = size_of::<Self::Words>() / 8;
    /// Code for such a set is long, and slow enough to afford a call, so it is shared and not inlined.
    const IS_LARGE: bool = Self::WORDS > 4;
    const COLUMNS_PER_WORD: usize = 64 / Self::ROWS;
    const COLUMNS: usize = Self::WORDS * Self::COLUMNS_PER_WORD;
    /// The bits of a word that stand for places.
    const USED: u64 = u64::MAX >> (64 - Self::COLUMNS_PER_WORD * Self::ROWS);
    const COLUMN: u64 = (1 << Self::ROWS) - 1;
    /// The lowest bit of each column in a word.
    const BOTTOMS: u64 = Self::USED / Self::COLUMN;

    fn holds(columns: u8, rows: u8) -> bool {
        usize::from(columns) <= Self::COLUMNS && usize::from(rows) <= Self::ROWS
    }
}

macro_rules! widths {
    ($($name:ident: $words:literal words, $rows:literal rows;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name;

        impl Width for $name {
            type Words = [u64; $words];
            const ROWS: usize = $rows;
        }
    )*};
}

widths! {
    W8x8: 1 words, 8 rows;
    W12x10: 2 words, 10 rows;
    W16x16: 4 words, 16 rows;
    W24x21: 8 words, 21 rows;
    W26x32: 13 words, 32 rows;
}

/// The number of a place's bit. Spots sort column by column, from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(u16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set<W: Width>(W::Words);

impl Spot {
    #[inline(always)]
    const fn word_and_bit(self) -> (usize, u32) {
        (self.0 as usize / 64, self.0 as u32 % 64)
    }
}

impl<W: Width> Set<W> {
    /// `x` counts from the left and `y` from the bottom.
    #[inline(always)]
    pub fn spot(x: usize, y: usize) -> Spot {
        Spot((x / W::COLUMNS_PER_WORD * 64 + x % W::COLUMNS_PER_WORD * W::ROWS + y) as u16)
    }

    #[inline(always)]
    pub fn place(spot: Spot) -> (usize, usize) {
        let (word, bit) = spot.word_and_bit();
        (
            word * W::COLUMNS_PER_WORD + bit as usize / W::ROWS,
            bit as usize % W::ROWS,
        )
    }

    #[inline(always)]
    pub fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        let mut set = Self::default();
        for index in 0..W::WORDS {
            set.0.as_mut()[index] = word(index);
        }
        set
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> u64 {
        self.0.as_ref()[index]
    }

    #[inline(always)]
    pub fn word_mut(&mut self, index: usize) -> &mut u64 {
        &mut self.0.as_mut()[index]
    }

    #[inline(always)]
    pub fn of(spot: Spot) -> Self {
        let (word, bit) = spot.word_and_bit();
        Self::from_words(|index| u64::from(W::WORDS == 1 || index == word) << bit)
    }

    #[inline(always)]
    pub fn row(y: usize) -> Self {
        Self::from_words(|_| W::BOTTOMS << y)
    }

    #[inline(always)]
    pub fn column(x: usize) -> Self {
        let (word, bit) = Self::spot(x, 0).word_and_bit();
        Self::from_words(|index| if index == word { W::COLUMN << bit } else { 0 })
    }

    /// Every spot that sorts before this one.
    #[inline(always)]
    pub fn before(spot: Spot) -> Self {
        let (word, bit) = spot.word_and_bit();
        Self::from_words(|index| {
            if index < word {
                W::USED
            } else {
                (u64::from(index == word) << bit).saturating_sub(1)
            }
        })
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.as_ref().iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        !self.any()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let mut count = 0;
        for index in 0..W::WORDS {
            count += self.word(index).count_ones();
        }
        count
    }

    #[inline(always)]
    pub fn is_odd(self) -> bool {
        self.0
            .as_ref()
            .iter()
            .fold(0, |all, word| all ^ word)
            .count_ones()
            % 2
            == 1
    }

    #[inline(always)]
    pub fn has(&self, spot: Spot) -> bool {
        let (word, bit) = spot.word_and_bit();
        self.word(word % W::WORDS) >> bit & 1 == 1
    }

    #[inline(always)]
    pub fn put(&mut self, spot: Spot, present: bool) {
        let (word, bit) = spot.word_and_bit();
        let word = self.word_mut(word % W::WORDS);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    /// This set if `keep`, else the empty one, without a branch.
    #[inline(always)]
    pub fn when(self, keep: bool) -> Self {
        Self::from_words(|index| self.word(index) & u64::from(keep).wrapping_neg())
    }

    #[inline(always)]
    pub fn first(self) -> Option<Spot> {
        let index = self.0.as_ref().iter().position(|&word| word != 0)?;
        Some(Spot(
            index as u16 * 64 + self.word(index).trailing_zeros() as u16,
        ))
    }

    #[inline(always)]
    pub fn last(self) -> Option<Spot> {
        let index = self.0.as_ref().iter().rposition(|&word| word != 0)?;
        Some(Spot(index as u16 * 64 + self.word(index).ilog2() as u16))
    }

    /// The member in the lowest row; of several there, the leftmost.
    #[inline(always)]
    pub fn lowest(self) -> Option<Spot> {
        // Every column laid over the first, so that a row's bit says whether the row has a member.
        let words = self.0.as_ref().iter().fold(0, |all, word| all | word);
        let rows =
            (0..W::COLUMNS_PER_WORD).fold(0, |all, column| all | words >> (column * W::ROWS));
        if rows == 0 {
            None
        } else {
            (self & Self::row(rows.trailing_zeros() as usize)).first()
        }
    }

    /// The spot with `n` others before it; `n` is below the count.
    #[inline(always)]
    pub fn nth(self, mut n: u32) -> Spot {
        let (mut word, mut chosen, mut passing) = (self.word(0), 0, true);
        for index in 1..W::WORDS {
            let count = self.word(index - 1).count_ones();
            passing &= n >= count;
            n -= count * u32::from(passing);
            word = std::hint::select_unpredictable(passing, self.word(index), word);
            chosen += u16::from(passing);
        }
        Spot(chosen * 64 + deposit([1 << n], word)[0].trailing_zeros() as u16)
    }

    /// The places that have a member `right` columns to their right and `up` rows above them.
    #[inline(always)]
    pub fn at(self, right: i32, up: i32) -> Self {
        let per_word = W::COLUMNS_PER_WORD as i32;
        let (words, bits) = (
            right.div_euclid(per_word),
            right.rem_euclid(per_word) as usize * W::ROWS,
        );
        let word = |index: i32| {
            if (0..W::WORDS as i32).contains(&index) {
                self.word(index as usize)
            } else {
                0
            }
        };
        let rise = up.unsigned_abs();
        let rows_kept = W::BOTTOMS * (W::COLUMN >> rise);
        Self::from_words(
            #[inline(always)]
            |index| {
                let index = index as i32 + words;
                let mut moved = word(index) >> bits;
                if bits > 0 {
                    moved |= word(index + 1) << (W::COLUMNS_PER_WORD * W::ROWS - bits);
                }
                if up >= 0 {
                    moved >> rise & rows_kept
                } else {
                    (moved & rows_kept) << rise
                }
            },
        )
    }

    /// The places next to a member.
    #[inline(always)]
    pub fn neighbors(self) -> Self {
        self.at(1, 0) | self.at(-1, 0) | self.at(0, 1) | self.at(0, -1)
    }

    /// The members and the eight places round each.
    #[inline(always)]
    pub fn grown(self) -> Self {
        let wide = self | self.at(1, 0) | self.at(-1, 0);
        wide | wide.at(0, 1) | wide.at(0, -1)
    }

    /// The members and every place below one.
    #[inline(always)]
    pub fn and_below(mut self) -> Self {
        self |= self.at(0, 1);
        self |= self.at(0, 2);
        self |= self.at(0, 4);
        self |= self.at(0, 8);
        self | self.at(0, 16)
    }

    /// The members and every place above one.
    #[inline(always)]
    pub fn and_above(self) -> Self {
        let below_top = Self::from_words(|_| W::USED) - Self::row(W::ROWS - 1);
        self | (self & below_top).rise_through(below_top)
    }

    /// The places above a member, up to and including the first that is not `open`.
    /// `open` holds the members and nothing of the top row, so no carry leaves its column.
    #[inline(always)]
    pub fn rise_through(self, open: Self) -> Self {
        Self::from_words(|index| {
            let (start, open) = (self.word(index), open.word(index));
            start.wrapping_add(open) ^ start ^ open
        })
    }

    /// Everything that these cells reach by links: `right` and `up` hold the cells linked that way.
    #[inline(always)]
    pub fn flood(self, right: Self, up: Self) -> Self {
        // Most groups are whole after two steps, which spares a branch that is hard to predict.
        let mut reached = self.spread(right, up).spread(right, up);
        loop {
            let further = reached.spread(right, up);
            if (further ^ reached).is_empty() {
                return reached;
            }
            reached = further;
        }
    }

    #[inline(always)]
    fn spread(self, right: Self, up: Self) -> Self {
        let set = self | (self & right).at(-1, 0) | (self.at(1, 0) & right) | (self.at(0, 1) & up);
        set | (set & up).rise_through(up)
    }

    #[inline(always)]
    pub fn spots(mut self) -> impl Iterator<Item = Spot> {
        std::iter::from_fn(move || self.first().inspect(|&spot| self.put(spot, false)))
    }

    pub fn words(&self) -> &W::Words {
        &self.0
    }
}

impl<W: Width> FromIterator<Spot> for Set<W> {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut set = Self::default();
        spots.into_iter().for_each(|spot| set.put(spot, true));
        set
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident, $assign_trait:ident $assign:ident, $combine:expr;)*) => {$(
        impl<W: Width> $trait for Set<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|index| $combine(self.word(index), other.word(index)))
            }
        }

        impl<W: Width> $assign_trait for Set<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

// There is no complement, so the bits that stand for no place are always zero.
operators! {
    BitAnd bitand, BitAndAssign bitand_assign, u64::bitand;
    BitOr bitor, BitOrAssign bitor_assign, u64::bitor;
    BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor;
    Sub sub, SubAssign sub_assign, without;
}

#[inline(always)]
const fn without(word: u64, other: u64) -> u64 {
    word & !other
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scattered<W: Width>() -> Set<W> {
        Set::from_words(|index| (index as u64 + 7).wrapping_mul(0x9E37_79B9_7F4A_7C15) & W::USED)
    }

    fn agrees_with_coordinates<W: Width>() {
        let set = scattered::<W>();
        for (right, up) in [
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -2),
            (2, -1),
            (-4, 1),
            (16, 0),
            (-8, 0),
            (0, 16),
            (0, -8),
        ] {
            let moved = set
                .spots()
                .map(Set::<W>::place)
                .map(|(x, y)| (x as i32 - right, y as i32 - up));
            let inside = moved.filter(|&(x, y)| {
                (0..W::COLUMNS as i32).contains(&x) && (0..W::ROWS as i32).contains(&y)
            });
            assert_eq!(
                set.at(right, up),
                inside
                    .map(|(x, y)| Set::<W>::spot(x as usize, y as usize))
                    .collect()
            );
        }
        for (n, spot) in set.spots().enumerate() {
            assert_eq!(set.nth(n as u32), spot);
            assert_eq!((set & Set::before(spot)).count(), n as u32);
            let rest = set - Set::before(spot);
            assert_eq!(
                rest.lowest(),
                rest.spots().min_by_key(|&spot| Set::<W>::place(spot).1)
            );
        }
    }

    #[test]
    fn every_width_agrees_with_coordinates() {
        agrees_with_coordinates::<W8x8>();
        agrees_with_coordinates::<W12x10>();
        agrees_with_coordinates::<W16x16>();
        agrees_with_coordinates::<W24x21>();
        agrees_with_coordinates::<W26x32>();
    }

    #[test]
    fn a_rise_stops_at_the_first_closed_place() {
        let rows = |rows: &[usize]| {
            rows.iter()
                .map(|&y| Set::<W8x8>::spot(3, y))
                .collect::<Set<W8x8>>()
        };
        assert_eq!(
            rows(&[1, 6]).rise_through(rows(&[0, 1, 2, 3, 5, 6])),
            rows(&[2, 3, 4, 7])
        );
    }
}
