//! Which font draws a character: one of the game's own, or else one of the system's.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use fontique::{
    Blob, Collection, CollectionOptions, FamilyId, FontInfo, GenericFamily, Script, SourceCache,
    SourceId, SourceInfo, SourceKind,
};
use unicode_script::UnicodeScript;

use super::asset;

/// The families that are tried after the one for a character's script, for symbols and for emoji.
const LAST_RESORTS: [GenericFamily; 2] = [GenericFamily::Emoji, GenericFamily::SansSerif];

/// A font file, and which of its fonts is meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Typeface {
    pub bytes: Blob<u8>,
    pub index: u32,
}

/// The fonts that the game's words are set in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnFont {
    Latin,
    Chinese,
}

static OWN_FONTS: LazyLock<[FontInfo; 2]> = LazyLock::new(|| {
    OwnFont::ALL.map(|font| {
        let source = SourceInfo::new(
            SourceId::new(),
            SourceKind::Memory(Blob::new(Arc::new(font.bytes()))),
        );
        FontInfo::from_source(source, 0).expect("the embedded fonts are valid")
    })
});

impl OwnFont {
    pub const ALL: [Self; 2] = [Self::Latin, Self::Chinese];

    /// The one to set a text in. What it lacks is then taken from the other, glyph by glyph.
    pub fn for_text(text: &str) -> Self {
        let is_chinese = |character| character >= '\u{2E80}' && Self::Chinese.has(character);
        if text.chars().any(is_chinese) {
            Self::Chinese
        } else {
            Self::Latin
        }
    }

    pub fn bytes(self) -> &'static [u8] {
        asset(match self {
            Self::Latin => "fonts/latin.ttf",
            Self::Chinese => "fonts/chinese.ttf",
        })
    }

    pub fn has(self, character: char) -> bool {
        has_glyph(&OWN_FONTS[self as usize], self.bytes(), character)
    }

    pub fn typeface(self) -> Typeface {
        Typeface {
            bytes: OWN_FONTS[self as usize]
                .load(None)
                .expect("it is in memory"),
            index: 0,
        }
    }
}

fn has_glyph(font: &FontInfo, bytes: &[u8], character: char) -> bool {
    font.charmap_index()
        .charmap(bytes)
        .and_then(|map| map.map(character))
        .is_some_and(|glyph| glyph != 0)
}

/// Whether a character is drawn, and neither of the game's fonts has it.
pub fn needs_system_font(character: char) -> bool {
    let is_invisible = character.is_whitespace()
        || character.is_control()
        || matches!(character, '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}');
    !is_invisible && !OwnFont::ALL.iter().any(|font| font.has(character))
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

/// The first font that has this character: the game's own, then the system's.
pub fn typeface_for(character: char) -> Option<Typeface> {
    if let Some(own) = OwnFont::ALL.into_iter().find(|font| font.has(character)) {
        return Some(own.typeface());
    }
    let mut system = SYSTEM_FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    let SystemFonts {
        collection,
        files,
        found,
    } = &mut *system;
    let seek = || {
        let family = system_family(collection, files, character)?;
        let font = collection.family(family)?.default_font()?.clone();
        Some(Typeface {
            bytes: font.load(Some(files))?,
            index: font.index(),
        })
    };
    found.entry(character).or_insert_with(seek).clone()
}

/// The system's fonts that some texts have needed so far.
#[derive(Default)]
pub struct BorrowedFonts {
    sought: HashSet<char>,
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

/// A family of the collection that has this character.
fn system_family(
    collection: &mut Collection,
    files: &mut SourceCache,
    character: char,
) -> Option<FamilyId> {
    let mut families: Vec<_> = collection.fallback_families(script_of(character)).collect();
    for generic in LAST_RESORTS {
        families.extend(collection.generic_families(generic));
    }
    families.into_iter().find(|&family| {
        let Some(font) = collection
            .family(family)
            .and_then(|family| family.default_font().cloned())
        else {
            return false;
        };
        font.load(Some(files))
            .is_some_and(|bytes| has_glyph(&font, bytes.as_ref(), character))
    })
}
