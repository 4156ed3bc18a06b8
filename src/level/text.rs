//! Words for the player, in one language or several.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    Plain(String),
    Translated(BTreeMap<String, String>),
}

impl Text {
    /// The characters of a name that are shown.
    pub const LONGEST_NAME: usize = 80;
    /// The characters of a tutorial's tip that are shown.
    pub const LONGEST_TIP: usize = 400;

    /// A file's or a folder's name, standing in for one that was not given.
    pub(super) fn of_file_name(name: &str) -> Self {
        Self::Plain(shortened(name, Self::LONGEST_NAME))
    }

    /// In every language that it has.
    pub fn versions(&self) -> Vec<&str> {
        match self {
            Self::Plain(text) => vec![text],
            Self::Translated(texts) => texts.values().map(String::as_str).collect(),
        }
    }

    /// In that language, which also matches its regions (`zh-CN`); else in English; else in any.
    pub fn get(&self, language: &str) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Translated(texts) => {
                let find = |wanted: &str| {
                    texts.iter().find(|(tag, _)| {
                        tag.split(['-', '_'])
                            .next()
                            .is_some_and(|tag| tag.eq_ignore_ascii_case(wanted))
                    })
                };
                find(language)
                    .or(find("en"))
                    .or(texts.first_key_value())
                    .map_or("", |(_, text)| text)
            }
        }
    }
}

/// At most `most` characters, the last three of them dots if any were cut.
pub(super) fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.into();
    }
    text.chars().take(most - 3).chain("...".chars()).collect()
}
