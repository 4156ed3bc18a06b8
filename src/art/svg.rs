//! Draws an SVG asset.

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Resolvers, Tree},
};

use super::{
    assets::{AssetError, AssetFault, AssetSource},
    pixels::blank,
};

/// In pixels. A picture chooses its own width, so it could otherwise ask for any amount of memory.
const LONGEST_SIDE: u32 = 16_384;

/// An SVG asset, drawn this many pixels high and as wide as its shape makes it.
///
/// # Errors
///
/// If the asset is missing, is not valid SVG, or would have a side of over 16,384 pixels.
pub fn draw_svg(source: &dyn AssetSource, name: &str, height: u32) -> Result<Pixmap, AssetError> {
    let bytes = source.bytes(name)?;
    let tree = Tree::from_data(&bytes, &Options::default(), &Resolvers::default())
        .map_err(|error| AssetError::new(name, AssetFault::BrokenSvg(error.to_string())))?;
    let scale = height as f32 / tree.size().height();
    let width = (tree.size().width() * scale).round() as u32;
    if width.max(height) > LONGEST_SIDE {
        return Err(AssetError::new(name, AssetFault::TooLarge));
    }
    let mut pixmap = blank(width, height);
    let to_pixels = Transform::from_scale(scale, scale);
    resvg::render(&tree, to_pixels, &mut pixmap.as_mut());
    Ok(pixmap)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::assets::{Altered, Embedded, asset_names};

    #[test]
    fn every_embedded_backdrop_and_logo_can_be_drawn() {
        let backdrops = asset_names("backdrops").into_iter();
        let mut names: Vec<_> = backdrops.map(|name| format!("backdrops/{name}")).collect();
        names.extend(["brand/logo.svg".into(), "brand/icon.svg".into()]);
        for name in names {
            assert_eq!(draw_svg(&Embedded, &name, 8).unwrap().height(), 8);
        }
    }

    #[test]
    fn a_missing_picture_is_an_error_that_names_it() {
        let error = draw_svg(&Embedded, "art/pickle.svg", 16).unwrap_err();
        assert_eq!(error.to_string(), "the asset `art/pickle.svg` is missing");
    }

    #[test]
    fn a_broken_picture_is_an_error_that_names_it() {
        for broken in ["", "a shopping list", "<svg><path d=", "<html/>"] {
            let source = Altered("art/cherry.svg", Some(broken));
            let error = draw_svg(&source, "art/cherry.svg", 16).unwrap_err();
            let message = error.to_string();
            assert!(
                message.starts_with("the asset `art/cherry.svg` is not a valid SVG picture: "),
                "{message}"
            );
        }
    }

    #[test]
    fn a_picture_of_an_absurd_shape_is_refused() {
        let ribbon = r#"<svg xmlns="http://www.w3.org/2000/svg" width="1000000000" height="1"/>"#;
        let error = draw_svg(&Altered("ribbon.svg", Some(ribbon)), "ribbon.svg", 16).unwrap_err();
        assert_eq!(error, AssetError::new("ribbon.svg", AssetFault::TooLarge));
    }
}
