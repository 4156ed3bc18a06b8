//! Turns the colours and pixels of `art` into Bevy's.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use resvg::tiny_skia::Pixmap;
use serde::{Deserialize, Serialize};

use crate::art::{AssetError, Rgb, straight_rgba};

pub const fn color(Rgb([red, green, blue]): Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// A picture as a job hands it over.
#[derive(Serialize, Deserialize)]
pub struct Pixels {
    size: [u32; 2],
    /// The picture and then each halving of it, in sRGB with straight alpha.
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    mip_levels: u32,
}

impl Pixels {
    pub fn new(size: [u32; 2], bytes: Vec<u8>, mip_levels: u32) -> Self {
        Self {
            size,
            bytes,
            mip_levels,
        }
    }

    /// A picture that could not be drawn is logged and left out, and the game goes on without it.
    pub fn of(drawn: Result<Pixmap, AssetError>) -> Self {
        match drawn {
            Ok(pixmap) => Self::new([pixmap.width(), pixmap.height()], straight_rgba(&pixmap), 1),
            Err(error) => {
                error!("{error}");
                Self::new([1, 1], vec![0; 4], 1)
            }
        }
    }
}

impl From<Pixels> for Image {
    fn from(pixels: Pixels) -> Self {
        let [width, height] = pixels.size;
        let size = Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        };
        let mut image = Self::new_uninit(
            size,
            TextureDimension::D2,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        );
        image.data = Some(pixels.bytes);
        image.texture_descriptor.mip_level_count = pixels.mip_levels;
        image
    }
}
