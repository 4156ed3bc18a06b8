//! The ten colours.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// In the order of the colour table, which breaks ties.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Color {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    Cyan,
    Magenta,
    White,
    Toffee,
}

impl Color {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        <Self as VariantArray>::VARIANTS.iter().copied()
    }

    /// The character that draws this colour in a level.
    pub const fn letter(self) -> char {
        b"ROYGBPCMWT"[self as usize] as char
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|color| color.letter() == letter)
    }

    /// The number that the colour planes hold; 0 is no colour.
    pub(crate) const fn code(self) -> usize {
        self as usize + 1
    }

    pub(crate) fn from_code(code: usize) -> Option<Self> {
        <Self as VariantArray>::VARIANTS
            .get(code.wrapping_sub(1))
            .copied()
    }
}

/// A figure for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerColor(pub [u32; 10]);

impl PerColor {
    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The colours whose figure is not zero.
    pub fn present(&self) -> impl Iterator<Item = Color> + Clone {
        Color::all().filter(|&color| self[color] > 0)
    }

    /// The same figures, but zero for the colours that `keep` refuses.
    pub fn only(mut self, keep: impl Fn(Color) -> bool) -> Self {
        Color::all()
            .filter(|&color| !keep(color))
            .for_each(|color| self[color] = 0);
        self
    }
}

impl Index<Color> for PerColor {
    type Output = u32;

    fn index(&self, color: Color) -> &u32 {
        &self.0[color as usize]
    }
}

impl IndexMut<Color> for PerColor {
    fn index_mut(&mut self, color: Color) -> &mut u32 {
        &mut self.0[color as usize]
    }
}
