//! The language that the player reads. The game has one for each file in `assets/locales`.

use std::sync::LazyLock;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use crate::art::asset_names;

const LONGEST_TAG: usize = 16;

/// A language's tag, such as `en` or `pt-BR`. A save may name one that this build lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Language(ArrayString<LONGEST_TAG>);

impl Language {
    /// `None` if the tag is too long to be one.
    pub fn tagged(tag: &str) -> Option<Self> {
        ArrayString::from(tag).ok().map(Self)
    }

    /// It has every message, and stands in where another language lacks one.
    pub fn english() -> Self {
        Self::tagged("en").expect("the tag is short")
    }

    /// Those that the game has, in the order of their tags.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Language>> = LazyLock::new(|| {
            let files = asset_names("locales");
            let tags = files.iter().filter_map(|file| file.strip_suffix(".ftl"));
            let mut all: Vec<_> = tags.filter_map(Language::tagged).collect();
            all.sort();
            all
        });
        &ALL
    }

    /// The player's choice if the game has that language, and else the nearest to the system's.
    pub fn in_use(choice: Option<Self>) -> Self {
        let all = Self::all();
        match choice {
            Some(chosen) if all.contains(&chosen) => chosen,
            _ => nearest(&system_tag().unwrap_or_default(), all),
        }
    }

    /// The one after this, round the list.
    pub fn next(self) -> Self {
        let all = Self::all();
        let later = all.iter().find(|&&language| language > self);
        later.or(all.first()).copied().unwrap_or(self)
    }

    pub fn tag(&self) -> &str {
        &self.0
    }

    /// The tag without its region or script: `pt` for `pt-BR`.
    pub fn base_tag(&self) -> &str {
        base_of(&self.0)
    }
}

#[cfg(not(target_os = "android"))]
fn system_tag() -> Option<String> {
    sys_locale::get_locale()
}

/// Android lets a player give each app a language, which only the app's own configuration has.
#[cfg(target_os = "android")]
fn system_tag() -> Option<String> {
    let configuration = bevy::android::ANDROID_APP.get()?.config();
    let language = configuration.language()?;
    match configuration.country() {
        Some(country) => Some(format!("{language}-{country}")),
        None => Some(language),
    }
}

fn base_of(tag: &str) -> &str {
    tag.split_once('-').map_or(tag, |(base, _)| base)
}

/// The language with this very tag, or else one of the same base, or else English.
fn nearest(tag: &str, all: &[Language]) -> Language {
    let exact = all.iter().find(|language| language.tag() == tag);
    let related = all
        .iter()
        .find(|language| language.base_tag() == base_of(tag));
    exact.or(related).copied().unwrap_or_else(Language::english)
}

impl TryFrom<String> for Language {
    type Error = &'static str;

    fn try_from(tag: String) -> Result<Self, Self::Error> {
        Self::tagged(&tag).ok_or("not a language's tag")
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        language.tag().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_gets_its_own_tag_then_a_related_one_then_english() {
        let all = ["en", "pt", "pt-BR", "zh"].map(|tag| Language::tagged(tag).unwrap());
        for (system, wanted) in [
            ("pt-BR", "pt-BR"),
            ("pt-PT", "pt"),
            ("zh-Hans-CN", "zh"),
            ("fi-FI", "en"),
            ("", "en"),
        ] {
            assert_eq!(nearest(system, &all).tag(), wanted);
        }
    }
}
