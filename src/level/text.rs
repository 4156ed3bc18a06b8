//! Words for the player, in one language or several.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "a text such as \"Meadow\", or one for each language such as {\"en\": \"Meadow\"}")]
pub enum Text {
    Plain(String),
    Translated(BTreeMap<String, String>),
}

impl Text {
    /// In that language, which also matches its regions (`zh-CN`); else in English; else in any.
    pub fn get(&self, language: &str) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Translated(texts) => {
                let find = |wanted: &str| {
                    texts.iter().find(|(tag, _)| {
                        tag.split(['-', '_']).next().is_some_and(|tag| tag.eq_ignore_ascii_case(wanted))
                    })
                };
                find(language).or(find("en")).or(texts.first_key_value()).map_or("", |(_, text)| text)
            }
        }
    }
}
