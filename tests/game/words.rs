//! Both languages have every message, and the fonts have every glyph.

use std::collections::BTreeSet;

use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};
use sugarfall::{
    art::{asset, asset_text, needs_chinese_font},
    level::Library,
};

fn messages(language: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    asset_text(&format!("locales/{language}.ftl")).lines().filter_map(|line| line.split_once(" = "))
}

#[test]
fn no_message_is_missing() {
    let [english, chinese] = ["en", "zh"].map(|language| messages(language).map(|(id, _)| id).collect::<BTreeSet<_>>());
    assert_eq!(english, chinese);
    let sources = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/game/screens")
        .files()
        .filter_map(|file| file.contents_utf8());
    let used: Vec<_> = sources
        .flat_map(|source| source.split("say(\"").skip(1).chain(source.split("say_with(\"").skip(1)))
        .filter_map(|rest| rest.split('"').next())
        .collect();
    assert!(used.len() > 30);
    assert_eq!(used.into_iter().filter(|id| !english.contains(id)).collect::<Vec<_>>(), [""; 0]);
}

/// The text shaper asks for a fallback for each glyph that a font lacks.
struct Lacks(&'static [u8], std::sync::Mutex<BTreeSet<char>>);

impl FontResolver for Lacks {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, character: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        self.1.lock().unwrap().insert(character);
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(self.0, 0))
    }
}

fn lacking<'a>(font: &str, texts: impl Iterator<Item = &'a str>) -> String {
    let font = Lacks(asset(font), Default::default());
    let spans: String = texts
        .flat_map(str::chars)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .map(|character| format!("<text>&#{};</text>", u32::from(character)))
        .collect();
    Tree::from_str(
        &format!("<svg xmlns='http://www.w3.org/2000/svg'>{spans}</svg>"),
        &Options::default(),
        &Resolvers { font: &font, ..Resolvers::default() },
    )
    .unwrap();
    font.1.into_inner().unwrap().into_iter().collect()
}

#[test]
fn no_glyph_is_missing() {
    let library = Library::built_in().unwrap();
    let levels = || library.entries.iter().map(|entry| entry.level.as_ref().unwrap());
    let lessons = levels().flat_map(|level| &level.tutorial).map(|lesson| &lesson.say);
    let texts: Vec<_> = levels()
        .map(|level| &level.name)
        .chain(lessons)
        .chain(library.worlds.iter().map(|world| &world.name))
        .collect();
    assert!(texts.iter().all(|text| needs_chinese_font(text.get("zh")) && !needs_chinese_font(text.get("en"))));
    for (language, font, absent) in [("en", "fonts/latin.ttf", "糖"), ("zh", "fonts/chinese.ttf", "ก")] {
        let all = messages(language).map(|(_, text)| text).chain(texts.iter().map(|text| text.get(language)));
        assert_eq!(lacking(font, all.chain([absent])), absent);
    }
}
