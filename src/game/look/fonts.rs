//! The two fonts, the few sizes that they are set in, and the fallbacks for glyphs that they lack.

use bevy::{prelude::*, text::FontCx, ui::UiSystems};
use fontique::{FamilyId, Script};
use strum::VariantArray;

use crate::{
    art::{BorrowedFonts, OwnFont, Typeface},
    game::locale::Locale,
};

/// The sizes of text, in units of the interface. There are few, since Bevy keeps a megabyte of
/// glyphs for each, and another on the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum TextSize {
    Caption = 13,
    Body = 16,
    Label = 20,
    Heading = 26,
    Figure = 34,
    Banner = 48,
}

impl TextSize {
    /// For text that is then scaled with the board.
    pub const ON_BOARD: Self = Self::Banner;

    pub const fn units(self) -> f32 {
        self as u8 as f32
    }
}

#[derive(Resource)]
pub struct Fonts {
    latin: Handle<Font>,
    chinese: Handle<Font>,
    /// Those whose handles lead to nothing yet.
    to_add: Vec<OwnFont>,
}

impl Fonts {
    /// The font that suits this text.
    pub fn font(&self, text: &str, size: TextSize) -> TextFont {
        let (font, size) = match OwnFont::for_text(text) {
            // Hanzi have more strokes, and blur at sizes where Latin letters still read.
            OwnFont::Chinese => (&self.chinese, size.max(TextSize::Body)),
            OwnFont::Latin => (&self.latin, size),
        };
        TextFont {
            font: font.clone().into(),
            font_size: FontSize::Px(size.units()),
            ..default()
        }
    }
}

/// The fonts that are tried in turn for a glyph that a text's own font lacks.
#[derive(Resource, Default)]
struct Fallbacks {
    families: Vec<FamilyId>,
}

impl Fallbacks {
    fn add(&mut self, typeface: &Typeface, fonts: &mut FontCx) {
        let collection = &mut fonts.collection;
        // A file may hold several fonts, of which only one is wanted.
        for (family, members) in collection.register_fonts(typeface.bytes.clone(), None) {
            if members.iter().any(|font| font.index() == typeface.index) {
                self.families.push(family);
            }
        }
        // The layout tries the list for a glyph's own script, and then always the one for hanzi.
        for script in [*b"Latn", *b"Hani"] {
            collection.set_fallbacks(Script::from_bytes(script), self.families.iter().copied());
        }
    }
}

pub fn plugin(app: &mut App) {
    let assets = app.world().resource::<Assets<Font>>();
    let fonts = Fonts {
        latin: assets.reserve_handle(),
        chinese: assets.reserve_handle(),
        to_add: OwnFont::ALL.into(),
    };
    app.insert_resource(fonts).init_resource::<Fallbacks>();
    app.add_systems(First, add_own_fonts);
    app.add_systems(PostUpdate, find_system_fonts.before(UiSystems::Prepare));
}

/// Adds each of the game's fonts once it is loaded, which in a browser may be well after launch.
fn add_own_fonts(
    mut fonts: ResMut<Fonts>,
    mut assets: ResMut<Assets<Font>>,
    mut fallbacks: ResMut<Fallbacks>,
    mut context: ResMut<FontCx>,
    mut locale: ResMut<Locale>,
) -> Result {
    while let Some(index) = fonts.to_add.iter().position(|font| font.is_loaded()) {
        let font = fonts.to_add.remove(index);
        let handle = match font {
            OwnFont::Latin => &fonts.latin,
            OwnFont::Chinese => &fonts.chinese,
        };
        assets.insert(handle, Font::from_bytes(font.bytes().to_vec()))?;
        fallbacks.add(&font.typeface(), &mut context);
        // Every text is set again, as after a change of language.
        locale.set_changed();
    }
    Ok(())
}

/// A level's name may be in any script, so the system's fonts fill in what the game's own lack.
fn find_system_fonts(
    texts: Query<&Text, Changed<Text>>,
    mut borrowed: Local<BorrowedFonts>,
    mut fallbacks: ResMut<Fallbacks>,
    mut fonts: ResMut<FontCx>,
) {
    for text in &texts {
        for typeface in borrowed.cover(text) {
            fallbacks.add(typeface, &mut fonts);
        }
    }
}
