//! Both languages have every message, and the fonts have every glyph.

use std::collections::BTreeSet;

use bevy::text::ComputedTextBlock;
use sugarfall::{
    art::{OwnFont, asset_text, typeface_for},
    level::Library,
};

use crate::harness::Harness;

fn messages(language: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    asset_text(&format!("locales/{language}.ftl"))
        .lines()
        .filter_map(|line| line.split_once(" = "))
}

#[test]
fn no_message_is_missing() {
    let [english, chinese] = ["en", "zh"].map(|language| {
        messages(language)
            .map(|(id, _)| id)
            .collect::<BTreeSet<_>>()
    });
    assert_eq!(english, chinese);
    let sources = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/game/screens")
        .files()
        .filter_map(|file| file.contents_utf8());
    let used: Vec<_> = sources
        .flat_map(|source| {
            source
                .split("say(\"")
                .skip(1)
                .chain(source.split("say_with(\"").skip(1))
        })
        .filter_map(|rest| rest.split('"').next())
        .collect();
    assert!(used.len() > 30);
    assert_eq!(
        used.into_iter()
            .filter(|id| !english.contains(id))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn no_glyph_is_missing() {
    let library = Library::built_in().unwrap();
    let levels = || {
        library
            .entries
            .iter()
            .map(|entry| entry.level.as_ref().unwrap())
    };
    let lessons = levels()
        .flat_map(|level| &level.tutorial)
        .map(|lesson| &lesson.say);
    let texts: Vec<_> = levels()
        .map(|level| &level.name)
        .chain(lessons)
        .chain(library.worlds.iter().map(|world| &world.name))
        .collect();
    for (language, font, absent) in [("en", OwnFont::Latin, "糖"), ("zh", OwnFont::Chinese, "ก")]
    {
        assert!(
            texts
                .iter()
                .all(|text| OwnFont::for_text(text.get(language)) == font)
        );
        let all = messages(language)
            .map(|(_, text)| text)
            .chain(texts.iter().map(|text| text.get(language)));
        assert_eq!(
            all.chain([absent])
                .flat_map(str::chars)
                .filter(|&character| !font.has(character))
                .collect::<String>(),
            absent
        );
    }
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
