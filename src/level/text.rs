//! Words for the player, in one language or several.

use std::collections::BTreeMap;

/// A name or a tip, as a designer's file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    /// The same words in every language.
    Plain(String),
    /// The words for each language tag, such as `en` or `zh-cn`.
    Translated(BTreeMap<String, String>),
}

impl Text {
    /// The most characters of a name that are shown.
    pub const LONGEST_NAME: usize = 80;
    /// The most characters of a tutorial's tip that are shown.
    pub const LONGEST_TIP: usize = 400;

    /// A file's or a folder's name, standing in for a name that was not given.
    pub(super) fn of_file_name(name: &str) -> Self {
        Self::Plain(shortened(name, Self::LONGEST_NAME))
    }

    /// The words in every language that it has.
    pub fn versions(&self) -> Vec<&str> {
        match self {
            Self::Plain(text) => vec![text],
            Self::Translated(texts) => texts.values().map(String::as_str).collect(),
        }
    }

    /// The words in a language, or else in English, or else in any language. A language also
    /// matches its regions, so `zh` finds `zh-CN`.
    pub fn get(&self, language: &str) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Translated(texts) => translation(texts, language)
                .or_else(|| translation(texts, "en"))
                .or_else(|| texts.values().next())
                .map_or("", String::as_str),
        }
    }
}

fn translation<'a>(texts: &'a BTreeMap<String, String>, wanted: &str) -> Option<&'a String> {
    for (tag, text) in texts {
        let language = tag.split(['-', '_']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case(wanted) {
            return Some(text);
        }
    }
    None
}

/// At most `most` characters, of which the last three are dots if any were cut.
pub(super) fn shortened(text: &str, most: usize) -> String {
    const DOTS: &str = "...";
    if text.chars().nth(most).is_none() {
        return text.into();
    }
    let kept: String = text.chars().take(most - DOTS.len()).collect();
    kept + DOTS
}
