//! Puts every drawing in one picture, so that a whole board needs one texture.

use std::{collections::HashMap, sync::LazyLock};

use rayon::prelude::*;
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use super::{
    assets::{AssetError, AssetSource},
    drawing::Drawing,
    pixels::{append_straight_rgba, blank, halved},
};

/// The side of the largest texture that every phone takes.
const PHONE_TEXTURE_SIDE: u32 = 2048;
/// A slot's side is a multiple of this, so that it is still whole after two halvings.
const SLOT_MULTIPLE: u32 = 4;

static SLOTS: LazyLock<HashMap<Drawing, u32>> = LazyLock::new(|| Drawing::all().zip(0..).collect());

/// Every [`Drawing`] at one size, in a grid of [`Self::COLUMNS`] by [`Self::rows`] slots.
#[derive(Clone)]
pub struct Atlas {
    /// The whole grid, with premultiplied alpha.
    pub pixmap: Pixmap,
    /// The side of one drawing, in pixels.
    pub cell: u32,
}

impl Atlas {
    /// The slots in each row.
    pub const COLUMNS: u32 = 13;
    /// The clear pixels on each side of a drawing, so that none bleeds into another when it is
    /// shown small.
    pub const PADDING: u32 = 2;
    /// The largest `cell` whose atlas fits a phone's 2048×2048 texture.
    pub const PHONE_CELL: u32 =
        PHONE_TEXTURE_SIDE / Self::COLUMNS / SLOT_MULTIPLE * SLOT_MULTIPLE - 2 * Self::PADDING;

    /// Draws every drawing `cell` pixels square, a row to a thread.
    ///
    /// # Errors
    ///
    /// If any of them cannot be drawn; see [`Drawing::draw`].
    pub fn draw(source: &dyn AssetSource, cell: u32) -> Result<Self, AssetError> {
        let slot_side = cell + 2 * Self::PADDING;
        let width = Self::COLUMNS * slot_side;
        let mut pixmap = blank(width, Self::rows() * slot_side);
        let drawings: Vec<_> = Drawing::all().collect();
        pixmap
            .pixels_mut()
            .par_chunks_mut((width * slot_side) as usize)
            .zip(drawings.par_chunks(Self::COLUMNS as usize))
            .try_for_each(|(pixels, drawings)| Self::draw_row(source, drawings, cell, pixels))?;
        Ok(Self { pixmap, cell })
    }

    /// Fills the pixels of one row of slots.
    fn draw_row(
        source: &dyn AssetSource,
        drawings: &[Drawing],
        cell: u32,
        pixels: &mut [PremultipliedColorU8],
    ) -> Result<(), AssetError> {
        let padding = Self::PADDING as usize;
        let slot_side = cell as usize + 2 * padding;
        let width = Self::COLUMNS as usize * slot_side;
        for (column, drawing) in drawings.iter().enumerate() {
            let picture = drawing.draw(source, cell)?;
            let left = column * slot_side + padding;
            for (y, line) in picture.pixels().chunks(cell as usize).enumerate() {
                let start = (padding + y) * width + left;
                pixels[start..start + line.len()].copy_from_slice(line);
            }
        }
        Ok(())
    }

    /// The rows of slots.
    pub fn rows() -> u32 {
        (SLOTS.len() as u32).div_ceil(Self::COLUMNS)
    }

    /// The number of a drawing's slot, counted from 0 in reading order.
    ///
    /// # Panics
    ///
    /// If it is not among [`Drawing::all`], as Ice of nine layers is not.
    pub fn slot(drawing: Drawing) -> u32 {
        SLOTS[&drawing]
    }

    /// The picture and two halvings of it, one after another and with straight alpha, as a GPU
    /// takes mipmaps.
    pub fn mipmaps(&self) -> Vec<u8> {
        let half = halved(&self.pixmap);
        let quarter = halved(&half);
        let levels = [&self.pixmap, &half, &quarter];
        let mut bytes = Vec::with_capacity(levels.iter().map(|level| level.data().len()).sum());
        for level in levels {
            append_straight_rgba(level, &mut bytes);
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::assets::{Altered, AssetFault, Embedded, asset_names};

    #[test]
    fn every_drawing_shows_and_all_fit_a_phone() {
        for drawing in Drawing::all() {
            let picture = drawing.draw(&Embedded, 16).unwrap();
            let shows = picture.pixels().iter().any(|pixel| pixel.alpha() > 0);
            assert!(shows, "{drawing} is blank");
        }
        assert_eq!(Drawing::all().count(), asset_names("art").len());
        let slot_side = Atlas::PHONE_CELL + 2 * Atlas::PADDING;
        assert!(Atlas::rows().max(Atlas::COLUMNS) * slot_side <= 2048);
    }

    #[test]
    fn one_faulty_drawing_fails_the_atlas_and_is_named() {
        const NAME: &str = "art/swirl.svg";
        let error_with = |contents| Atlas::draw(&Altered(NAME, contents), 8).err().unwrap();

        assert_eq!(error_with(None), AssetError::new(NAME, AssetFault::Missing));

        let broken = error_with(Some("<svg"));
        assert_eq!(broken.name, NAME);
        assert!(matches!(broken.fault, AssetFault::BrokenSvg(_)));

        let wide = r#"<svg xmlns="http://www.w3.org/2000/svg" width="30" height="10"/>"#;
        assert_eq!(
            error_with(Some(wide)),
            AssetError::new(NAME, AssetFault::NotSquare)
        );
    }
}
