//! The ten colours.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// A candy's colour. Where the rules must choose between colours, the earlier one wins.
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
    /// Drawn in a level as `R`.
    Red,
    /// Drawn in a level as `O`.
    Orange,
    /// Drawn in a level as `Y`.
    Yellow,
    /// Drawn in a level as `G`.
    Green,
    /// Drawn in a level as `B`.
    Blue,
    /// Drawn in a level as `P`.
    Purple,
    /// Drawn in a level as `C`.
    Cyan,
    /// Drawn in a level as `M`.
    Magenta,
    /// Drawn in a level as `W`.
    White,
    /// Drawn in a level as `T`.
    Toffee,
}

impl Color {
    /// How many binary digits a [`Self::code`] has.
    pub(crate) const CODE_BITS: usize = 4;

    /// Every colour, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        <Self as VariantArray>::VARIANTS.iter().copied()
    }

    /// The character that draws this colour in a level.
    pub const fn letter(self) -> char {
        b"ROYGBPCMWT"[self as usize] as char
    }

    /// The colour whose [`letter`](Self::letter) this is.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|color| color.letter() == letter)
    }

    /// The number that the colour planes hold; 0 is no colour.
    pub(crate) const fn code(self) -> usize {
        self as usize + 1
    }

    /// The colour whose [`code`](Self::code) this is.
    pub(crate) fn from_code(code: usize) -> Option<Self> {
        <Self as VariantArray>::VARIANTS
            .get(code.wrapping_sub(1))
            .copied()
    }
}

/// A figure for each colour, such as a weight or a count. Index it with a [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerColor(pub [u32; 10]);

impl PerColor {
    /// The sum of the figures.
    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The colours whose figure is not zero.
    pub fn present(&self) -> impl Iterator<Item = Color> + Clone {
        Color::all().filter(|&color| self[color] > 0)
    }

    /// The same figures, but zero for the colours that `keep` refuses.
    pub fn only(mut self, keep: impl Fn(Color) -> bool) -> Self {
        for color in Color::all() {
            if !keep(color) {
                self[color] = 0;
            }
        }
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
