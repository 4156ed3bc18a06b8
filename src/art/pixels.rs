//! Small operations on pictures in memory, which hold RGBA with premultiplied alpha.

use resvg::tiny_skia::{
    BYTES_PER_PIXEL, ColorU8, Pixmap, PixmapPaint, PremultipliedColorU8, Transform,
};

/// A clear picture, at least one pixel each way.
pub(super) fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("pictures are of a modest size")
}

/// Draws one picture over another, with its top left corner at the nearest whole pixel.
pub(super) fn paste(canvas: &mut Pixmap, picture: &Pixmap, x: f32, y: f32) {
    canvas.draw_pixmap(
        x.round() as i32,
        y.round() as i32,
        picture.as_ref(),
        &PixmapPaint::default(),
        Transform::identity(),
        None,
    );
}

/// The picture with its red, green and blue multiplied by those of a tint.
pub(super) fn tinted(mut pixmap: Pixmap, tint: [u8; 3]) -> Pixmap {
    for pixel in pixmap.data_mut().chunks_exact_mut(BYTES_PER_PIXEL) {
        for (channel, factor) in pixel.iter_mut().zip(tint) {
            *channel = (u16::from(*channel) * u16::from(factor) / 255) as u8;
        }
    }
    pixmap
}

/// The picture at half its size. Each pixel is the mean of a square of four.
pub(super) fn halved(source: &Pixmap) -> Pixmap {
    let mut half = blank(source.width() / 2, source.height() / 2);
    let row_bytes = source.width() as usize * BYTES_PER_PIXEL;
    let half_row_bytes = half.width() as usize * BYTES_PER_PIXEL;
    let half_rows = half.data_mut().chunks_mut(half_row_bytes);
    for (half_row, two_rows) in half_rows.zip(source.data().chunks(2 * row_bytes)) {
        for (index, byte) in half_row.iter_mut().enumerate() {
            let column = index / BYTES_PER_PIXEL;
            let channel = index % BYTES_PER_PIXEL;
            let left = 2 * column * BYTES_PER_PIXEL + channel;
            let right = left + BYTES_PER_PIXEL;
            let square = [left, right, left + row_bytes, right + row_bytes];
            let sum: u16 = square.iter().map(|&at| u16::from(two_rows[at])).sum();
            *byte = (sum / 4) as u8;
        }
    }
    half
}

/// The picture's bytes as RGBA with straight alpha, which is what a GPU's texture or a window's
/// icon takes.
pub fn straight_rgba(pixmap: &Pixmap) -> Vec<u8> {
    let mut bytes = Vec::new();
    append_straight_rgba(pixmap, &mut bytes);
    bytes
}

pub(super) fn append_straight_rgba(pixmap: &Pixmap, bytes: &mut Vec<u8>) {
    let pixels = pixmap.pixels();
    let width = pixmap.width() as usize;
    let start = bytes.len();
    bytes.extend(pixmap.data());
    let outputs = bytes[start..].chunks_exact_mut(BYTES_PER_PIXEL);
    for (index, (output, pixel)) in outputs.zip(pixels).enumerate() {
        // An opaque pixel is the same either way.
        if !pixel.is_opaque()
            && let Some(color) = visible_color(pixels, width, index)
        {
            output.copy_from_slice(&[color.red(), color.green(), color.blue(), pixel.alpha()]);
        }
    }
}

/// A pixel's own colour or, if it is clear, a neighbour's. Left black, clear pixels would darken
/// every edge when the texture is filtered.
fn visible_color(pixels: &[PremultipliedColorU8], width: usize, index: usize) -> Option<ColorU8> {
    let itself_then_neighbors = [
        index,
        index + 1,
        index.wrapping_sub(1),
        index + width,
        index.wrapping_sub(width),
    ];
    itself_then_neighbors
        .iter()
        .filter_map(|&near| pixels.get(near))
        .find(|pixel| pixel.alpha() > 0)
        .map(PremultipliedColorU8::demultiply)
}
