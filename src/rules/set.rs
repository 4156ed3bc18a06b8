//! Sets of cells as bits.
//!
//! A column is a run of `ROWS` bits, from the bottom up, and no column straddles two words. So a
//! vertical step is a shift of each word on its own, and falling is the carry of an addition.
//! With ten rows, a word holds six columns and has four bits to spare:
//!
//! ```text
//! row 9    9  19  ..  59  |  73  ..
//!         ..  ..      ..  |  ..
//! row 1    1  11  ..  51  |  65  ..
//! row 0    0  10  ..  50  |  64  ..
//!             word 0      |  word 1
//! ```
//!
//! In this folder's pictures a column is often laid on its side, with its bottom at the left.

use std::{
    cmp::Reverse,
    fmt::Debug,
    hash::Hash,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign},
};

use super::cpu::deposit;

/// A size of set. A level plays in the smallest that holds its board.
pub trait Width: Copy + Eq + Debug + Default + Send + Sync + 'static {
    /// An array of `u64`.
    type Words: Copy + Eq + Debug + Default + Hash + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;
    const ROWS: usize;
    const WORDS: usize = size_of::<Self::Words>() / 8;
    /// Code for such a set is long, and slow enough to afford a call, so it is not inlined.
    const IS_LARGE: bool = Self::WORDS > 4;
    const COLUMNS_PER_WORD: usize = 64 / Self::ROWS;
    const COLUMNS: usize = Self::WORDS * Self::COLUMNS_PER_WORD;
    /// The bits of a word that stand for places.
    const USED: u64 = u64::MAX >> (64 - Self::COLUMNS_PER_WORD * Self::ROWS);
    /// The bits of a word's first column.
    const COLUMN: u64 = (1 << Self::ROWS) - 1;
    /// The lowest bit of each column in a word.
    const BOTTOMS: u64 = Self::USED / Self::COLUMN;

    /// Whether a board of this size fits.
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

/// A set of places, one bit each. `&`, `|`, `^` and `-` are the usual operations on sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set<W: Width>(W::Words);

impl Spot {
    #[inline(always)]
    const fn word_and_bit(self) -> (usize, u32) {
        (self.0 as usize / 64, self.0 as u32 % 64)
    }
}

impl<W: Width> Set<W> {
    /// The spot `x` columns from the left and `y` rows from the bottom.
    #[inline(always)]
    pub fn spot(x: usize, y: usize) -> Spot {
        Spot((x / W::COLUMNS_PER_WORD * 64 + x % W::COLUMNS_PER_WORD * W::ROWS + y) as u16)
    }

    /// The `x` and `y` of a spot.
    #[inline(always)]
    pub fn place(spot: Spot) -> (usize, usize) {
        let (word, bit) = spot.word_and_bit();
        let x = word * W::COLUMNS_PER_WORD + bit as usize / W::ROWS;
        let y = bit as usize % W::ROWS;
        (x, y)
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

    /// The set that holds only this spot.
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
                // One less than a single bit is all the bits below it: 01000 - 1 = 00111.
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

    /// Whether the number of members is odd.
    #[inline(always)]
    pub fn is_odd(self) -> bool {
        let folded = self.0.as_ref().iter().fold(0, |all, word| all ^ word);
        folded.count_ones() % 2 == 1
    }

    #[inline(always)]
    pub fn has(&self, spot: Spot) -> bool {
        let (word, bit) = spot.word_and_bit();
        // The remainder changes no spot of this width, and spares a bounds check.
        self.word(word % W::WORDS) >> bit & 1 == 1
    }

    /// Adds or removes one spot.
    #[inline(always)]
    pub fn put(&mut self, spot: Spot, present: bool) {
        let (word, bit) = spot.word_and_bit();
        let word = self.word_mut(word % W::WORDS);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    /// This set if `keep`, else the empty one, without a branch.
    #[inline(always)]
    pub fn when(self, keep: bool) -> Self {
        // Minus one is all ones, and minus zero is all zeros.
        let mask = u64::from(keep).wrapping_neg();
        Self::from_words(|index| self.word(index) & mask)
    }

    /// The lowest member of the leftmost column that has any.
    #[inline(always)]
    pub fn first(self) -> Option<Spot> {
        let index = self.0.as_ref().iter().position(|&word| word != 0)?;
        Some(Spot(
            index as u16 * 64 + self.word(index).trailing_zeros() as u16,
        ))
    }

    /// The highest member of the rightmost column that has any.
    #[inline(always)]
    pub fn last(self) -> Option<Spot> {
        let index = self.0.as_ref().iter().rposition(|&word| word != 0)?;
        Some(Spot(index as u16 * 64 + self.word(index).ilog2() as u16))
    }

    /// The member in the lowest row; of several there, the leftmost.
    #[inline(always)]
    pub fn lowest(self) -> Option<Spot> {
        // Every column is laid over the first, so that a row's bit says whether it has a member:
        // 0010 | 0110 | 0001 = 0111, in which the first 1 is row 1.
        let words = self.0.as_ref().iter().fold(0, |all, word| all | word);
        let rows =
            (0..W::COLUMNS_PER_WORD).fold(0, |all, column| all | words >> (column * W::ROWS));
        if rows == 0 {
            None
        } else {
            (self & Self::row(rows.trailing_zeros() as usize)).first()
        }
    }

    /// The member in the highest row; of several there, the leftmost.
    #[inline(always)]
    pub fn first_in_reading_order(self) -> Option<Spot> {
        self.spots()
            .min_by_key(|&spot| Reverse(Self::place(spot).1))
    }

    /// The member with `rank` others before it; `rank` is below the count.
    ///
    /// Within its word, it is where [`deposit`] sends bit number `rank`:
    ///
    /// ```text
    /// 1 << 2   0 0 0 0 0 1 0 0
    /// word     1 0 1 0 0 1 1 0
    /// result   0 0 1 0 0 0 0 0
    /// ```
    #[inline(always)]
    pub fn nth(self, mut rank: u32) -> Spot {
        // The rank is random, so the word is found without a branch.
        let mut word = self.word(0);
        let mut words_passed = 0;
        let mut is_further = true;
        for index in 1..W::WORDS {
            let count = self.word(index - 1).count_ones();
            is_further &= rank >= count;
            rank -= count * u32::from(is_further);
            word = std::hint::select_unpredictable(is_further, self.word(index), word);
            words_passed += u16::from(is_further);
        }
        let [member] = deposit([1 << rank], word);
        Spot(words_passed * 64 + member.trailing_zeros() as u16)
    }

    /// The places that have a member `right` columns to their right and `up` rows above them.
    /// So the picture moves the other way, and what crosses an edge is lost:
    ///
    /// ```text
    /// self     at(1, 0)   at(0, 1)
    /// . . x    . x .      . . .
    /// . . .    . . .      . . x
    /// x . .    . . .      . . .
    /// ```
    ///
    /// It is a few shifts only once it is inlined with constant arguments.
    #[inline(always)]
    pub fn at(self, right: i32, up: i32) -> Self {
        let per_word = W::COLUMNS_PER_WORD as i32;
        let whole_words = right.div_euclid(per_word);
        let bits = right.rem_euclid(per_word) as usize * W::ROWS;
        let word_or_zero = |index: i32| {
            if (0..W::WORDS as i32).contains(&index) {
                self.word(index as usize)
            } else {
                0
            }
        };
        let rise = up.unsigned_abs();
        // This mask stops a vertical step from leaking into the next column.
        let rows_kept = W::BOTTOMS * (W::COLUMN >> rise);
        Self::from_words(
            #[inline(always)]
            |index| {
                let source = index as i32 + whole_words;
                let mut moved = word_or_zero(source) >> bits;
                if bits > 0 {
                    moved |= word_or_zero(source + 1) << (W::COLUMNS_PER_WORD * W::ROWS - bits);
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

    /// The members and every place below one. Each step doubles the reach:
    ///
    /// ```text
    /// self    . . . . . . x .
    /// by 1    . . . . . x x .
    /// by 2    . . . x x x x .
    /// by 4    x x x x x x x .
    /// ```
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
    ///
    /// Adding a member to a run of ones carries to the end of the run, and taking both terms out
    /// of the sum leaves the places that a carry reached. With the bottom at the left:
    ///
    /// ```text
    /// self     0 1 0 0 0 0 0 0
    /// open     1 1 1 1 0 1 1 0
    /// sum      1 0 0 0 1 1 1 0
    /// result   0 0 1 1 1 0 0 0    sum ^ self ^ open
    /// ```
    #[inline(always)]
    pub fn rise_through(self, open: Self) -> Self {
        Self::from_words(|index| {
            let start = self.word(index);
            let open = open.word(index);
            start.wrapping_add(open) ^ start ^ open
        })
    }

    /// Everything that these cells reach by links: `right` and `up` hold the cells linked that way.
    ///
    /// Each step follows one link left, right and down, and then any number of links up:
    ///
    /// ```text
    /// o   o     o   o     o   x
    ///     |         |         |
    /// o   o     o   o     o   x
    ///     |         |         |
    /// x - o     x - x     x - x
    /// start     across    and up, in the same step
    /// ```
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

    /// One step of [`Self::flood`].
    #[inline(always)]
    fn spread(self, right: Self, up: Self) -> Self {
        let set = self | (self & right).at(-1, 0) | (self.at(1, 0) & right) | (self.at(0, 1) & up);
        set | (set & up).rise_through(up)
    }

    /// The members, in order.
    #[inline(always)]
    pub fn spots(mut self) -> impl Iterator<Item = Spot> {
        std::iter::from_fn(move || {
            let spot = self.first()?;
            self.put(spot, false);
            Some(spot)
        })
    }

    pub fn words(&self) -> &W::Words {
        &self.0
    }
}

impl<W: Width> FromIterator<Spot> for Set<W> {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut set = Self::default();
        for spot in spots {
            set.put(spot, true);
        }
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
        for (rank, spot) in set.spots().enumerate() {
            assert_eq!(set.nth(rank as u32), spot);
            assert_eq!((set & Set::before(spot)).count(), rank as u32);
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
