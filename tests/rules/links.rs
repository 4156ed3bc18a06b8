//! Levels in web addresses.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use rand::{RngExt, SeedableRng, distr::Alphanumeric, rngs::StdRng};
use sugarfall::{
    level::{Level, Library, Link, LinkError, Site},
    rules::Assist,
};

use crate::level;

const POND: &str = "(name: \"<b>// 池塘</b>\", /* mine */ size: (6, 6), moves: 9) // Secret.";

fn fragment_of(level: Level, seed: Option<u64>, assist: Assist) -> Result<String, LinkError> {
    let link = Link {
        level: level.into(),
        seed,
        assist,
    };
    let address = link.address(&"https://example.org/a/".parse().unwrap())?;
    Ok(address.replace("https://example.org/a/#", ""))
}

fn opened(fragment: &str) -> Link {
    Link::from_fragment(fragment).unwrap().unwrap()
}

fn error_of(fragment: &str) -> Option<LinkError> {
    Link::from_fragment(fragment).err()
}

fn fragment_holding(json: &str) -> String {
    let compressed = compress_to_vec_zlib(json.as_bytes(), 6);
    format!("v=1&level={}", BASE64_URL_SAFE_NO_PAD.encode(compressed))
}

#[test]
fn every_built_in_level_comes_through_a_short_link_unchanged() {
    let kind = Assist::try_from(2).unwrap();
    for entry in Library::built_in().unwrap().entries {
        let sent = entry.level.unwrap();
        let fragment = fragment_of((*sent).clone(), Some(u64::MAX), kind).unwrap();
        assert!(fragment.len() < 1500, "{}", sent.id);

        let link = opened(&fragment);
        assert_eq!((link.seed, link.assist), (Some(u64::MAX), kind));
        assert_eq!(link.level.id, sent.id);
        assert_eq!(link.level.setup(), sent.setup());
        assert_eq!(link.level.tutorial, sent.tutorial);
        assert_eq!(link.level.seed, sent.seed);
    }
}

#[test]
fn comments_stay_behind_and_texts_stay_whole() {
    let link = opened(&fragment_of(level(POND), None, Assist::OFF).unwrap());
    assert_eq!(
        &*link.level.source,
        "(name:\"<b>// 池塘</b>\",size:(6,6),moves:9)"
    );
    assert_eq!((link.seed, link.assist), (None, Assist::OFF));
}

#[test]
fn a_link_of_format_1_opens() {
    let link = opened(include_str!("../fixtures/v1/link.txt").trim_end());
    assert_eq!(link.level.id, "pond");
    assert_eq!(link.level.name.get("en"), "Pond");
    assert_eq!(link.level.setup().moves, Some(9));
    assert_eq!((link.seed, link.assist), (Some(7), 1.try_into().unwrap()));
}

#[test]
fn a_link_that_is_cut_short_or_mistyped_is_damaged() {
    let whole = fragment_of(level(POND), Some(7), Assist::OFF).unwrap();
    for length in "v=".len()..whole.len() {
        assert_eq!(error_of(&whole[..length]), Some(LinkError::Damaged));
    }
    // A change to the last letter may fall on bits that are only padding.
    for index in whole.find("level=").unwrap()..whole.len() - 1 {
        let mut mistyped = whole.clone();
        let other = if &whole[index..=index] == "A" {
            "B"
        } else {
            "A"
        };
        mistyped.replace_range(index..=index, other);
        let source = Link::from_fragment(&mistyped).map(|link| link.unwrap().level.source.clone());
        let is_harmless = source == Ok(opened(&whole).level.source.clone());
        assert!(is_harmless || source == Err(LinkError::Damaged), "{index}");
    }
    for wrong in [
        whole.replace("seed=7", "seed=-7"),
        whole.replace("seed=7", "assist=9"),
        fragment_holding(r#"{"id": "a", "text": "(movs: 3)"}"#),
    ] {
        assert_eq!(error_of(&wrong), Some(LinkError::Damaged));
    }
}

#[test]
fn punctuation_and_unknown_fields_are_passed_over() {
    let whole = fragment_of(level(POND), Some(7), Assist::OFF).unwrap();
    for received in [format!("{whole})."), format!("{whole}&from=chat")] {
        assert_eq!(opened(&received).seed, Some(7));
    }
    for other in ["", "top", "levels=3"] {
        assert!(Link::from_fragment(other).unwrap().is_none());
    }
    let newer = whole.replace("v=1", "v=2");
    assert_eq!(error_of(&newer), Some(LinkError::Newer));
}

#[test]
fn a_link_past_its_limit_is_neither_made_nor_opened() {
    let letters = StdRng::seed_from_u64(1).sample_iter(Alphanumeric);
    let id: String = letters.take(40_000).map(char::from).collect();
    let mut large = level(POND);
    large.id = id;
    assert_eq!(
        fragment_of(large, None, Assist::OFF),
        Err(LinkError::TooLarge)
    );

    let long = format!("v=1&level={}", "A".repeat(Link::LONGEST));
    let bomb = fragment_holding(&" ".repeat(8 << 20));
    assert!(bomb.len() < Link::LONGEST);
    for fragment in [long, bomb] {
        assert_eq!(error_of(&fragment), Some(LinkError::TooLarge));
    }
}

#[test]
fn a_site_is_a_web_address_without_its_fragment() {
    let site: Site = " HTTP://localhost:8000/?a=b#v=1 ".parse().unwrap();
    assert_eq!(site.to_string(), "HTTP://localhost:8000/?a=b");
    for wrong in [
        "example.org",
        "https://",
        "javascript://x",
        "https://a b",
        "https://a/\u{1b}[2J",
    ] {
        assert!(wrong.parse::<Site>().is_err(), "{wrong}");
    }
}
