//! Chooses the font that draws a character: one of the game's own, or else one of the system's.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError},
};

use fontique::{
    Blob, Collection, CollectionOptions, FontInfo, GenericFamily, Script, SourceCache, SourceId,
    SourceInfo, SourceKind,
};
use unicode_script::UnicodeScript;

use super::assets::embedded_bytes;

/// From here on come hanzi, kana and emoji, which are about twice as wide as letters.
pub(super) const FIRST_WIDE_CHARACTER: char = '\u{2E80}';

/// The families that are tried after the one for a character's script, for symbols and for emoji.
const LAST_RESORTS: [GenericFamily; 2] = [GenericFamily::Emoji, GenericFamily::SansSerif];

/// A font file, and which of its fonts is meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Typeface {
    /// The whole file.
    pub bytes: Blob<u8>,
    /// The font's number in a file that holds several, and otherwise 0.
    pub index: u32,
}

/// The fonts that the game's words are set in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnFont {
    /// The font for English, and for figures.
    Latin,
    /// The font for Chinese.
    Chinese,
}

struct LoadedFont {
    file: &'static [u8],
    info: FontInfo,
}

impl LoadedFont {
    /// `None` if the file is no font.
    fn parse(file: &'static [u8]) -> Option<Self> {
        let bytes = Blob::new(Arc::new(file));
        let source = SourceInfo::new(SourceId::new(), SourceKind::Memory(bytes));
        let info = FontInfo::from_source(source, 0)?;
        Some(Self { file, info })
    }
}

/// In the order of [`OwnFont::ALL`].
static OWN_FONTS: [OnceLock<LoadedFont>; 2] = [OnceLock::new(), OnceLock::new()];

impl OwnFont {
    /// Both of them, in the order that they are tried for a character.
    pub const ALL: [Self; 2] = [Self::Latin, Self::Chinese];

    /// The one to set a text in. What it lacks is then taken from the other, glyph by glyph.
    pub fn for_text(text: &str) -> Self {
        let is_chinese =
            |character| character >= FIRST_WIDE_CHARACTER && Self::Chinese.has(character);
        if text.chars().any(is_chinese) {
            Self::Chinese
        } else {
            Self::Latin
        }
    }

    /// Whether its file is at hand. Only a browser starts without one, and has no glyph of it until
    /// it is given to [`Self::supply`].
    pub fn is_loaded(self) -> bool {
        self.loaded().is_some()
    }

    /// Gives it the file that is not embedded. One that is no font is ignored.
    pub fn supply(self, file: &'static [u8]) {
        if let Some(font) = LoadedFont::parse(file) {
            OWN_FONTS[self as usize].get_or_init(|| font);
        }
    }

    /// Its TrueType file.
    ///
    /// # Panics
    ///
    /// Unless it [is loaded](Self::is_loaded).
    pub fn bytes(self) -> &'static [u8] {
        self.loaded().expect("the font is loaded").file
    }

    /// Whether it has a glyph for this character.
    pub fn has(self, character: char) -> bool {
        self.loaded()
            .is_some_and(|font| has_glyph(&font.info, font.file, character))
    }

    /// It as a [`Typeface`], which is equal to that of every other call.
    ///
    /// # Panics
    ///
    /// Unless it [is loaded](Self::is_loaded).
    pub fn typeface(self) -> Typeface {
        let font = self.loaded().expect("the font is loaded");
        let bytes = font.info.load(None).expect("the font is in memory");
        Typeface { bytes, index: 0 }
    }

    fn loaded(self) -> Option<&'static LoadedFont> {
        let slot = &OWN_FONTS[self as usize];
        let name = match self {
            Self::Latin => "fonts/latin.ttf",
            Self::Chinese => "fonts/chinese.ttf",
        };
        if slot.get().is_none()
            && let Ok(file) = embedded_bytes(name)
        {
            self.supply(file);
        }
        slot.get()
    }
}

fn has_glyph(font: &FontInfo, bytes: &[u8], character: char) -> bool {
    const MISSING_GLYPH: u32 = 0;
    let Some(charmap) = font.charmap_index().charmap(bytes) else {
        return false;
    };
    charmap
        .map(character)
        .is_some_and(|glyph| glyph != MISSING_GLYPH)
}

/// Whether a character is visible, and neither of the game's fonts has it.
pub(super) fn needs_system_font(character: char) -> bool {
    !is_invisible(character) && !OwnFont::ALL.iter().any(|font| font.has(character))
}

fn is_invisible(character: char) -> bool {
    let is_zero_width = matches!(character, '\u{200B}'..='\u{200F}');
    let is_variation_selector = matches!(character, '\u{FE00}'..='\u{FE0F}');
    character.is_whitespace() || character.is_control() || is_zero_width || is_variation_selector
}

/// The script that a character is written in, as fonts are listed by.
fn script_of(character: char) -> Script {
    Script::from_bytes(character.script().as_iso15924_tag().to_be_bytes())
}

struct SystemFonts {
    collection: Collection,
    files: SourceCache,
    /// `None` for a character that was sought and not found.
    found: HashMap<char, Option<Typeface>>,
}

/// Listing the system's fonts takes a while, so it waits for the first character that needs one.
static SYSTEM_FONTS: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| {
    let collection = Collection::new(CollectionOptions::default());
    Mutex::new(SystemFonts {
        collection,
        files: SourceCache::default(),
        found: HashMap::new(),
    })
});

impl SystemFonts {
    fn typeface_for(&mut self, character: char) -> Option<Typeface> {
        if let Some(known) = self.found.get(&character) {
            return known.clone();
        }
        let typeface = self.search(character);
        self.found.insert(character, typeface.clone());
        typeface
    }

    fn search(&mut self, character: char) -> Option<Typeface> {
        let script = script_of(character);
        let mut families: Vec<_> = self.collection.fallback_families(script).collect();
        for generic in LAST_RESORTS {
            families.extend(self.collection.generic_families(generic));
        }
        for family in families {
            if let Some(family) = self.collection.family(family)
                && let Some(font) = family.default_font()
                && let Some(bytes) = font.load(Some(&mut self.files))
                && has_glyph(font, bytes.as_ref(), character)
            {
                let index = font.index();
                return Some(Typeface { bytes, index });
            }
        }
        None
    }
}

/// The first font that has this character: the game's own, then the system's.
pub fn typeface_for(character: char) -> Option<Typeface> {
    if let Some(own) = OwnFont::ALL.into_iter().find(|font| font.has(character)) {
        return Some(own.typeface());
    }
    let mut system = SYSTEM_FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    system.typeface_for(character)
}

/// The system's fonts that some texts have needed so far.
#[derive(Default)]
pub struct BorrowedFonts {
    sought: HashSet<char>,
    /// Each font once, in the order that they were first needed.
    pub typefaces: Vec<Typeface>,
}

impl BorrowedFonts {
    /// Finds the fonts that this text needs, and returns those that are new.
    pub fn cover(&mut self, text: &str) -> &[Typeface] {
        let known = self.typefaces.len();
        for character in text.chars().filter(|character| !character.is_ascii()) {
            if self.sought.insert(character)
                && needs_system_font(character)
                && let Some(typeface) = typeface_for(character)
                && !self.typefaces.contains(&typeface)
            {
                self.typefaces.push(typeface);
            }
        }
        &self.typefaces[known..]
    }
}
