//! The editor's fonts: its own, the game's, and whatever of the system's a level's text needs.

use std::collections::HashSet;

use bevy_egui::egui::{Context, FontData, FontDefinitions};

use crate::art::{OwnFont, Typeface, asset, needs_system_font, typeface_for};

#[derive(Default)]
pub struct Fonts {
    sought: HashSet<char>,
    from_system: Vec<Typeface>,
}

impl Fonts {
    pub fn install(&self, context: &Context) {
        let own =
            [asset("fonts/editor.ttf"), OwnFont::Chinese.bytes(), OwnFont::Latin.bytes()].map(FontData::from_static);
        let from_system = (self.from_system.iter())
            .map(|typeface| FontData { index: typeface.index, ..FontData::from_owned(typeface.bytes.data().into()) });
        let mut fonts = FontDefinitions::empty();
        for (index, font) in own.into_iter().chain(from_system).enumerate() {
            fonts.font_data.insert(index.to_string(), font.into());
            for family in fonts.families.values_mut() {
                family.push(index.to_string());
            }
        }
        context.set_fonts(fonts);
    }

    /// Makes sure that every character of the text can be drawn, if the system has a font for it.
    pub fn cover(&mut self, context: &Context, text: &str) {
        let known = self.from_system.len();
        for character in text.chars().filter(|character| !character.is_ascii()) {
            if self.sought.insert(character)
                && needs_system_font(character)
                && let Some(typeface) = typeface_for(character)
                && !self.from_system.contains(&typeface)
            {
                self.from_system.push(typeface);
            }
        }
        if self.from_system.len() > known {
            self.install(context);
        }
    }
}
