//! Every drawing in one picture.

use std::{collections::HashMap, sync::LazyLock};

use rayon::prelude::*;
use resvg::tiny_skia::{Pixmap, PixmapRef, PremultipliedColorU8};

use super::{Drawing, blank};

static SLOTS: LazyLock<HashMap<Drawing, u32>> = LazyLock::new(|| Drawing::all().zip(0..).collect());

#[derive(Clone)]
pub struct Atlas {
    pub pixmap: Pixmap,
    /// The side of one drawing, in pixels.
    pub cell: u32,
}

impl Atlas {
    pub const COLUMNS: u32 = 13;
    /// Clear pixels round each drawing, so that none bleeds into another when it is shown small.
    pub const PADDING: u32 = 2;
    /// The largest drawings that fit in 2048×2048.
    pub const PHONE_CELL: u32 = 2048 / Self::COLUMNS / 4 * 4 - 2 * Self::PADDING;

    pub fn new(cell: u32) -> Self {
        let stride = cell + 2 * Self::PADDING;
        let mut pixmap = blank(Self::COLUMNS * stride, Self::rows() * stride);
        let (line, drawings): (_, Vec<_>) = (pixmap.width() as usize, Drawing::all().collect());
        let bands = pixmap.pixels_mut().par_chunks_mut(line * stride as usize);
        bands
            .zip(drawings.par_chunks(Self::COLUMNS as usize))
            .for_each(|(band, drawings)| {
                for (column, drawing) in drawings.iter().enumerate() {
                    let corner = Self::PADDING as usize * (line + 1) + column * stride as usize;
                    for (row, pixels) in drawing
                        .rasterise(cell)
                        .pixels()
                        .chunks(cell as usize)
                        .enumerate()
                    {
                        band[corner + row * line..][..pixels.len()].copy_from_slice(pixels);
                    }
                }
            });
        Self { pixmap, cell }
    }

    pub fn rows() -> u32 {
        (SLOTS.len() as u32).div_ceil(Self::COLUMNS)
    }

    /// Its number, row by row.
    pub fn slot(drawing: Drawing) -> u32 {
        SLOTS[&drawing]
    }

    /// The picture and two halvings of it, one after another, as a GPU takes mipmaps.
    pub fn mipmaps(&self) -> Vec<u8> {
        let half = halved(self.pixmap.as_ref());
        let mut bytes = Vec::with_capacity(self.pixmap.data().len() * 4 / 3);
        [&self.pixmap, &half, &halved(half.as_ref())]
            .into_iter()
            .for_each(|level| append_straight(level, &mut bytes));
        bytes
    }
}

fn halved(source: PixmapRef) -> Pixmap {
    let mut half = blank(source.width() / 2, source.height() / 2);
    let (line, half_line) = (source.width() as usize * 4, half.width() as usize * 4);
    for (small, large) in half
        .data_mut()
        .chunks_mut(half_line)
        .zip(source.data().chunks(line * 2))
    {
        for (index, byte) in small.iter_mut().enumerate() {
            let at = index / 4 * 8 + index % 4;
            *byte = ([at, at + 4, at + line, at + line + 4]
                .iter()
                .map(|&at| u16::from(large[at]))
                .sum::<u16>()
                / 4) as u8;
        }
    }
    half
}

/// RGBA with straight alpha.
pub fn straight_rgba(pixmap: &Pixmap) -> Vec<u8> {
    let mut bytes = Vec::new();
    append_straight(pixmap, &mut bytes);
    bytes
}

/// A clear pixel takes a neighbour's colour, or filtering would darken every edge.
fn append_straight(pixmap: &Pixmap, bytes: &mut Vec<u8>) {
    let (pixels, line, start) = (pixmap.pixels(), pixmap.width() as usize, bytes.len());
    bytes.extend(pixmap.data());
    for (index, (out, pixel)) in bytes[start..]
        .chunks_exact_mut(4)
        .zip(pixels)
        .enumerate()
        .filter(|(_, (_, pixel))| !pixel.is_opaque())
    {
        let near = [
            index,
            index + 1,
            index.wrapping_sub(1),
            index + line,
            index.wrapping_sub(line),
        ];
        if let Some(color) = near
            .iter()
            .filter_map(|&at| pixels.get(at))
            .find(|pixel| pixel.alpha() > 0)
            .map(PremultipliedColorU8::demultiply)
        {
            out.copy_from_slice(&[color.red(), color.green(), color.blue(), pixel.alpha()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_shows_and_all_fit_a_phone() {
        assert!(Drawing::all().all(|drawing| {
            drawing
                .rasterise(16)
                .pixels()
                .iter()
                .any(|pixel| pixel.alpha() > 0)
        }));
        assert_eq!(
            Drawing::all().count(),
            crate::art::ASSETS.get_dir("art").unwrap().files().count()
        );
        assert!(
            Atlas::rows().max(Atlas::COLUMNS) * (Atlas::PHONE_CELL + 2 * Atlas::PADDING) <= 2048
        );
    }
}
