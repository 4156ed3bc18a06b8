//! The editor's fonts: its own, the game's, and whatever of the system's a level's text needs.

use bevy_egui::egui::{Context, FontData, FontDefinitions};

use crate::art::{BorrowedFonts, OwnFont, asset};

#[derive(Default)]
pub struct Fonts {
    from_system: BorrowedFonts,
}

impl Fonts {
    /// Gives egui every font, in the order that it tries them for a character.
    pub fn install(&self, context: &Context) {
        let own = [
            asset("fonts/editor.ttf"),
            OwnFont::Chinese.bytes(),
            OwnFont::Latin.bytes(),
        ]
        .map(FontData::from_static);
        let from_system = self.from_system.typefaces.iter().map(|typeface| FontData {
            index: typeface.index,
            ..FontData::from_owned(typeface.bytes.data().into())
        });
        let mut fonts = FontDefinitions::empty();
        for (index, font) in own.into_iter().chain(from_system).enumerate() {
            fonts.font_data.insert(index.to_string(), font.into());
            for family in fonts.families.values_mut() {
                family.push(index.to_string());
            }
        }
        context.set_fonts(fonts);
    }

    /// Makes sure that each character of the text can be drawn, if the system has a font for it.
    pub fn cover(&mut self, context: &Context, text: &str) {
        let added = self.from_system.cover(text);
        if !added.is_empty() {
            self.install(context);
        }
    }
}
