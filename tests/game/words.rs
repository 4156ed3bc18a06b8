//! Every language has every message and every text of the campaign, and the fonts have every glyph.

use std::{collections::BTreeSet, fs};

use bevy::text::ComputedTextBlock;
use strum::VariantArray;
use sugarfall::{
    art::{OwnFont, asset_text, typeface_for},
    game::{
        Dialog, Locale,
        messages::{Done, Navigation, Trouble},
        player::{Language, Setting},
    },
    level::{Level, Library, Text},
    rules::{Mode, Move},
};

use crate::harness::Harness;

fn messages(tag: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let source = asset_text(&format!("locales/{tag}.ftl"));
    source.lines().filter_map(|line| line.split_once(" = "))
}

/// The ids of the interface's messages, which leaves out the campaign's.
fn interface_ids(tag: &str) -> BTreeSet<&'static str> {
    let ids = messages(tag).map(|(id, _)| id);
    ids.filter(|id| !id.starts_with("text-")).collect()
}

fn locale(tag: &str) -> Locale {
    Locale::new(Language::tagged(tag).unwrap())
}

fn levels(library: &Library) -> impl Iterator<Item = &Level> {
    library
        .entries
        .iter()
        .map(|entry| &**entry.level.as_ref().unwrap())
}

/// Every name and tip.
fn campaign_texts() -> Vec<Text> {
    let library = Library::built_in().unwrap();
    let mut texts: Vec<_> = library
        .worlds
        .iter()
        .map(|world| world.name.clone())
        .collect();
    for level in levels(&library) {
        texts.push(level.name.clone());
        texts.extend(level.tutorial.iter().map(|lesson| lesson.say.clone()));
    }
    texts
}

#[test]
fn no_message_is_missing() {
    let english = interface_ids("en");
    for language in Language::all() {
        assert_eq!(interface_ids(language.tag()), english);
    }
    let screens = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/game/screens");
    let mut used = Vec::new();
    for source in screens.files().filter_map(|file| file.contents_utf8()) {
        for call in ["say(\"", "say_with(\""] {
            used.extend(
                source
                    .split(call)
                    .skip(1)
                    .filter_map(|rest| rest.split('"').next()),
            );
        }
    }
    assert!(used.len() > 30);
    let troubles = Trouble::VARIANTS
        .iter()
        .map(|trouble| format!("trouble-{trouble}"));
    let errands = Done::VARIANTS.iter().map(|done| format!("done-{done}"));
    let notices: Vec<_> = troubles.chain(errands).collect();
    used.extend(notices.iter().map(String::as_str));
    used.retain(|id| !english.contains(id));
    assert!(used.is_empty(), "{used:?}");
}

/// `zh.ftl` is what a new language is copied from, so it must be whole, with nothing left over.
#[test]
fn the_chinese_file_translates_the_campaign_and_nothing_else() {
    let chinese = locale("zh");
    let texts = campaign_texts();
    let shown: BTreeSet<_> = texts.iter().map(|text| chinese.pick(text)).collect();
    let translations = messages("zh").filter(|(id, _)| id.starts_with("text-"));
    assert_eq!(shown, translations.map(|(_, text)| text.into()).collect());
}

#[test]
fn a_chinese_tip_that_asks_to_fire_a_special_says_to_tap_it_twice() {
    let library = Library::built_in().unwrap();
    let swap_levels = levels(&library).filter(|level| level.setup().mode == Mode::Swap);
    let lessons = swap_levels.flat_map(|level| &level.tutorial);
    let taps: Vec<_> = lessons
        .filter(|lesson| matches!(lesson.mv, Some(Move::Tap(_))))
        .collect();
    assert!(!taps.is_empty());
    for lesson in taps {
        assert!(
            locale("zh").pick(&lesson.say).contains("两下"),
            "{lesson:?}"
        );
    }
}

#[test]
fn no_glyph_is_missing() {
    for (tag, font, absent) in [("en", OwnFont::Latin, '糖'), ("zh", OwnFont::Chinese, 'ก')] {
        assert!(!font.has(absent));
        let locale = locale(tag);
        let mut all: String = messages(tag).map(|(_, text)| text).collect();
        for text in campaign_texts() {
            assert_eq!(OwnFont::for_text(&locale.pick(&text)), font);
            all += &locale.pick(&text);
        }
        all.retain(|character| !font.has(character));
        assert_eq!(all, "");
    }
}

#[test]
fn switching_language_changes_what_is_on_show_and_is_kept() {
    let home = tempfile::tempdir().unwrap();
    // Format 1 gave a language by its name.
    let save = r#"{"version": 1, "profile": {"settings": {"language": "Chinese"}}}"#;
    fs::write(home.path().join("save.json"), save).unwrap();
    let mut harness = Harness::campaign(home.path());
    harness.press(Navigation::Continue);
    harness.act(Navigation::Open(Dialog::Settings));
    let texts = harness.texts();
    assert!(
        texts.contains("第一棵新芽") && texts.contains("语言"),
        "{texts}"
    );

    while harness.get::<Locale>().language != Language::english() {
        let before = harness.get::<Locale>().language;
        harness.act(Navigation::Change(Setting::Language));
        assert_ne!(harness.get::<Locale>().language, before);
    }
    let texts = harness.texts();
    assert!(
        texts.contains("First Sprout") && !texts.contains("语言"),
        "{texts}"
    );
    drop(harness);
    let settings = Harness::campaign(home.path()).profile().settings;
    assert_eq!(settings.language, Some(Language::english()));
}

/// `make test` installs a system font that has Cyrillic and Greek.
#[test]
fn a_glyph_that_a_font_lacks_comes_from_the_other_or_from_the_system() {
    assert!(
        typeface_for('Ё').is_some(),
        "the system has no font with Cyrillic"
    );
    let mut harness = Harness::level("(name: \"草原 é Ёж Ω\", size: (5, 5))");
    let world = harness.app.world_mut();
    let mut glyphs = Vec::new();
    for (text, block) in world
        .query::<(&bevy::prelude::Text, &ComputedTextBlock)>()
        .iter(world)
    {
        for line in block.buffer().lines().filter(|_| text.contains('Ё')) {
            for run in line.runs() {
                glyphs.extend(run.clusters().flat_map(|cluster| {
                    cluster.glyphs().map(|glyph| glyph.id).collect::<Vec<_>>()
                }));
            }
        }
    }
    // Glyph 0 is the box.
    assert!(glyphs.len() >= 9 && !glyphs.contains(&0), "{glyphs:?}");
}
