//! Every word that the player reads, from the Fluent files in `assets/locales`.

use std::borrow::Cow;

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::{
    player::{Language, Profile},
    schedule::{Step, Stepped},
};
use crate::{art::asset_text, level::Text};

/// The messages of the language in use.
#[derive(Resource)]
pub struct Locale {
    /// The language in use.
    pub language: Language,
    /// That language's, and then English for whatever it lacks.
    bundles: Vec<FluentBundle<FluentResource>>,
}

fn source_of(language: Language) -> &'static str {
    asset_text(&format!("locales/{}.ftl", language.tag()))
}

/// A message that does not parse is left out, and the rest are kept.
fn bundle_of(language: Language, source: &str) -> FluentBundle<FluentResource> {
    let messages = FluentResource::try_new(source.into()).unwrap_or_else(|(readable, errors)| {
        error!("{}.ftl has errors: {errors:?}", language.tag());
        readable
    });
    let mut bundle = FluentBundle::new_concurrent(language.tag().parse().into_iter().collect());
    // The fonts have no glyphs for isolation marks.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(messages);
    bundle
}

/// The message that translates a level's English text: `Swap again!` has `text-swap-again`.
fn id_of_text(english: &str) -> String {
    let words = english.split(|character: char| !character.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    format!("text-{}", words.join("-").to_lowercase())
}

impl Locale {
    /// `language` is one of [`Language::all`].
    pub fn new(language: Language) -> Self {
        Self::from_source(language, source_of(language))
    }

    fn from_source(language: Language, source: &str) -> Self {
        let english = Language::english();
        let mut bundles = vec![bundle_of(language, source)];
        if language != english {
            bundles.push(bundle_of(english, source_of(english)));
        }
        Self { language, bundles }
    }

    /// A message with no variable.
    pub fn say(&self, id: &str) -> String {
        self.format(id, None)
    }

    /// A message whose one variable is `$n`.
    pub fn say_with<'a>(&self, id: &str, value: impl Into<FluentValue<'a>>) -> String {
        self.format(id, Some(&FluentArgs::from_iter([("n", value.into())])))
    }

    fn format(&self, id: &str, arguments: Option<&FluentArgs>) -> String {
        let message = self.find(id, arguments);
        debug_assert!(message.is_some(), "no message `{id}`");
        message.unwrap_or_else(|| id.into())
    }

    fn find(&self, id: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        self.bundles.iter().find_map(|bundle| {
            let pattern = bundle.get_message(id)?.value()?;
            Some(
                bundle
                    .format_pattern(pattern, arguments, &mut Vec::new())
                    .into(),
            )
        })
    }

    /// A name or a tip: as its file has it in this language, or else as the language's own file
    /// translates it, or else as it is written.
    ///
    /// A translation goes by the English words, not by the level, so it never stands for a text
    /// that a designer has since changed.
    pub fn pick<'a>(&self, text: &'a Text) -> Cow<'a, str> {
        let written = text.get(self.language.base_tag());
        let is_translated = written != text.get(Language::english().tag());
        if !is_translated && let Some(translation) = self.find(&id_of_text(written), None) {
            return translation.into();
        }
        written.into()
    }
}

/// `12,340`
pub fn figure(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    let groups: Vec<_> = groups.map(String::from_utf8_lossy).collect();
    let sign = if number < 0 { "-" } else { "" };
    format!("{sign}{}", groups.join(","))
}

pub fn plugin(app: &mut App) {
    let choice = app.world().resource::<Profile>().settings.language;
    app.insert_resource(Locale::new(Language::in_use(choice)));
    app.add_step(
        Step::ChooseLanguage,
        follow_setting.run_if(resource_changed::<Profile>),
    );
}

fn follow_setting(profile: Res<Profile>, mut locale: ResMut<Locale>) {
    if let Some(chosen) = profile.settings.language
        && chosen != locale.language
        && Language::all().contains(&chosen)
    {
        *locale = Locale::new(chosen);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_language_is_one_file_and_may_be_unfinished() {
        let source = "play = Jogar\nmap = { broken\ntext-first-sprout = Primeiro broto\n";
        let locale = Locale::from_source(Language::tagged("pt-BR").unwrap(), source);
        assert_eq!([locale.say("play"), locale.say("map")], ["Jogar", "Map"]);

        let plain = |text: &str| locale.pick(&Text::Plain(text.into())).into_owned();
        assert_eq!(plain("First Sprout"), "Primeiro broto");
        assert_eq!(plain("First Sprout 2"), "First Sprout 2");
        assert_eq!(plain("草原 First Sprout"), "草原 First Sprout");

        let own = [("en", "First Sprout"), ("pt", "Brotinho")];
        let own = Text::Translated(own.map(|(tag, text)| (tag.into(), text.into())).into());
        assert_eq!(locale.pick(&own), "Brotinho");
    }

    #[test]
    fn figures_are_grouped_in_threes() {
        assert_eq!(
            [0, -999, 1000, -1_234_567].map(figure),
            ["0", "-999", "1,000", "-1,234,567"]
        );
    }
}
