//! Turns the colours and pixels of `art` into Bevy's.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use resvg::tiny_skia::Pixmap;

use crate::art::{AssetError, Rgb, straight_rgba};

pub const fn color(Rgb([red, green, blue]): Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// A picture that could not be drawn is logged and left out, and the game goes on without it.
pub fn image(drawn: Result<Pixmap, AssetError>) -> Image {
    match drawn {
        Ok(pixmap) => image_with_bytes(&pixmap, straight_rgba(&pixmap)),
        Err(error) => {
            error!("{error}");
            Image::transparent()
        }
    }
}

/// An image of the pixmap's size, which holds these bytes in place of the pixmap's own.
pub fn image_with_bytes(pixmap: &Pixmap, bytes: Vec<u8>) -> Image {
    let size = Extent3d {
        width: pixmap.width(),
        height: pixmap.height(),
        depth_or_array_layers: 1,
    };
    Image {
        data: Some(bytes),
        ..Image::new_uninit(
            size,
            TextureDimension::D2,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        )
    }
}
