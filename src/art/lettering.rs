//! Writes words on a picture, with no GPU.

use std::sync::Mutex;

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree},
};

use super::fonts::{OwnFont, Typeface, typeface_for};

const OUTLINE_COLOR: &str = "#35145c";
/// A font's size is this many times the width of its outline.
const SIZE_PER_OUTLINE: f32 = 5.0;

/// Writes outlined white text, centred on `x` and standing on `y`. All three are in pixels.
pub(super) fn write_text(canvas: &mut Pixmap, text: &str, x: f32, y: f32, size: f32) {
    let fonts = Fonts(Mutex::new(vec![OwnFont::for_text(text).typeface()]));
    let resolvers = Resolvers {
        font: &fonts,
        ..Resolvers::default()
    };
    let outline = size / SIZE_PER_OUTLINE;
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'>\
         <text x='{x}' y='{y}' font-size='{size}' text-anchor='middle' fill='#fff' \
         stroke='{OUTLINE_COLOR}' stroke-width='{outline}' stroke-linejoin='round' \
         paint-order='stroke'>{}</text></svg>",
        escaped(text)
    );
    if let Ok(tree) = Tree::from_str(&svg, &Options::default(), &resolvers) {
        resvg::render(&tree, Transform::identity(), &mut canvas.as_mut());
    }
}

/// The text as XML character references, so that none of it is markup. XML allows no controls.
fn escaped(text: &str) -> String {
    text.chars()
        .filter(|character| !character.is_control())
        .map(|character| format!("&#{};", u32::from(character)))
        .collect()
}

/// The fonts of one text: its own, and then those that it falls back on. A font's key is its index.
struct Fonts(Mutex<Vec<Typeface>>);

impl FontResolver for Fonts {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, character: char, _: &Font, tried: &[FontKey]) -> Option<FontKey> {
        let wanted = typeface_for(character)?;
        let mut known = self.0.lock().ok()?;
        if !known.contains(&wanted) {
            known.push(wanted.clone());
        }
        let index = known.iter().position(|typeface| *typeface == wanted)?;
        let key = FontKey(index as u64);
        if tried.contains(&key) {
            return None;
        }
        Some(key)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let known = self.0.lock().ok()?;
        let typeface = known.get(key.0 as usize)?.clone();
        Some(FontData::new(typeface.bytes, typeface.index))
    }
}
