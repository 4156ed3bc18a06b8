//! A small number in every cell, held as bit planes.

use super::{
    color::Color,
    set::{Set, Spot, Width},
};

/// A [`Color::code`] in each cell.
pub type ColorPlanes<W> = Counter<W, { Color::CODE_BITS }>;

/// A small number in each cell, with a plane for each binary digit.
///
/// ```text
/// number    0 1 2 3
/// plane 0   . x . x
/// plane 1   . . x x
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter<W: Width, const BITS: usize>(pub [Set<W>; BITS]);

impl<W: Width, const BITS: usize> Default for Counter<W, BITS> {
    fn default() -> Self {
        Self([Set::default(); BITS])
    }
}

impl<W: Width, const BITS: usize> Counter<W, BITS> {
    /// The cells whose number is not zero.
    #[inline(always)]
    pub fn any(&self) -> Set<W> {
        let mut any = self.0[0];
        for bit in 1..BITS {
            any |= self.0[bit];
        }
        any
    }

    /// The sum of every cell's number.
    #[inline(always)]
    pub fn total(&self) -> u32 {
        let mut total = 0;
        for bit in 0..BITS {
            total += self.0[bit].count() << bit;
        }
        total
    }

    /// Takes one from each of `cells` that is not zero, and returns those.
    ///
    /// It is long subtraction in every cell at once: a digit that turns to 1 borrows from the next.
    ///
    /// ```text
    /// before    1 2 3
    /// plane 0   x . x  ->  . x .    all flip, and the middle cell borrows
    /// plane 1   . x x  ->  . . x    only the middle cell flips
    /// after                0 1 2
    /// ```
    #[inline(always)]
    pub fn decrement(&mut self, cells: Set<W>) -> Set<W> {
        let changed = cells & self.any();
        let mut borrow = changed;
        for plane in &mut self.0 {
            *plane ^= borrow;
            borrow &= *plane;
        }
        changed
    }

    /// The cells whose number is `value`, which is not zero.
    #[inline(always)]
    pub fn equal_to(&self, value: usize) -> Set<W> {
        let mut equal = self.any();
        for bit in 0..BITS {
            let wanted = equal.when(value >> bit & 1 == 1);
            equal -= self.0[bit] ^ wanted;
        }
        equal
    }

    /// The cells whose number differs from the one that `other` has there.
    #[inline(always)]
    pub fn differs_from(&self, other: &Self) -> Set<W> {
        let mut differs = Set::default();
        for bit in 0..BITS {
            differs |= self.0[bit] ^ other.0[bit];
        }
        differs
    }

    /// Makes the same change to every plane, which moves or clears whole numbers.
    #[inline(always)]
    pub fn map(mut self, change: impl Fn(Set<W>) -> Set<W>) -> Self {
        for plane in &mut self.0 {
            *plane = change(*plane);
        }
        self
    }

    #[inline]
    pub fn get(&self, spot: Spot) -> usize {
        let mut value = 0;
        for bit in 0..BITS {
            value |= usize::from(self.0[bit].has(spot)) << bit;
        }
        value
    }

    #[inline]
    pub fn put(&mut self, spot: Spot, value: usize) {
        for bit in 0..BITS {
            self.0[bit].put(spot, value >> bit & 1 == 1);
        }
    }
}
