//! Every word that the player reads, from the Fluent files in `assets/locales`.

use super::{
    player::{Language, Profile},
    schedule::{Step, Stepped},
};
use crate::{art::asset_text, level::Text};
use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

#[derive(Resource)]
pub struct Locale {
    pub language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Locale {
    pub fn new(language: Language) -> Self {
        let messages =
            FluentResource::try_new(asset_text(&format!("locales/{}.ftl", language.tag())).into())
                .expect("the messages are valid Fluent");
        let mut bundle = FluentBundle::new_concurrent(language.tag().parse().into_iter().collect());
        // The fonts have no glyphs for isolation marks.
        bundle.set_use_isolating(false);
        bundle
            .add_resource(messages)
            .expect("no message is repeated");
        Self { language, bundle }
    }

    pub fn say(&self, id: &str) -> String {
        self.format(id, None)
    }

    /// A message whose one variable is `$n`.
    pub fn say_with<'a>(&self, id: &str, n: impl Into<FluentValue<'a>>) -> String {
        self.format(id, Some(&FluentArgs::from_iter([("n", n.into())])))
    }

    fn format(&self, id: &str, arguments: Option<&FluentArgs>) -> String {
        let pattern = self
            .bundle
            .get_message(id)
            .and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "no message `{id}`");
        pattern.map_or(id.into(), |pattern| {
            self.bundle
                .format_pattern(pattern, arguments, &mut Vec::new())
                .into()
        })
    }

    pub fn pick<'a>(&self, text: &'a Text) -> &'a str {
        text.get(self.language.tag())
    }
}

/// `12,340`
pub fn figure(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}

pub fn plugin(app: &mut App) {
    let chosen = app.world().resource::<Profile>().settings.language;
    app.insert_resource(Locale::new(chosen.unwrap_or_else(Language::of_system)));
    app.add_step(Step::ChooseLanguage, follow_setting);
}

fn follow_setting(profile: Res<Profile>, mut locale: ResMut<Locale>) {
    if let Some(language) = profile
        .settings
        .language
        .filter(|&language| language != locale.language)
    {
        *locale = Locale::new(language);
    }
}
