//! A level inside a web address, so that it can be sent to anyone with no server to hold it.
//!
//! ```text
//! https://example.org/game/#v=1&seed=7&assist=1&level=eNqrVspMUbJSKsjPS1HSUSpJ…
//! ```
//!
//! `level` is the level's id and text as JSON, compressed by zlib and spelt in URL-safe Base64. It
//! comes last, so that zlib's checksum notices a link that was cut short anywhere.

use std::{fmt, str::FromStr, sync::Arc};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use thiserror::Error;

use super::{
    checked::{Level, StoredLevel},
    file::MEBIBYTE,
    syntax::without_comments,
};
use crate::rules::Assist;

/// From 0 to 10.
const BEST_COMPRESSION: u8 = 10;

/// What a link opens.
///
/// ```
/// use sugarfall::level::{Level, Link};
/// use sugarfall::rules::Assist;
///
/// let level = Level::parse("pond.ron", "(size: (8, 8), moves: 10) // Not sent.")?;
/// let link = Link { level: level.into(), seed: Some(7), assist: Assist::OFF };
/// let address = link.address(&"https://example.org/game/".parse()?)?;
///
/// let (_, fragment) = address.split_once('#').unwrap();
/// let opened = Link::from_fragment(fragment)?.unwrap();
/// assert_eq!(opened.level.id, "pond");
/// assert_eq!(&*opened.level.source, "(size:(8,8),moves:10)");
/// assert_eq!(opened.seed, Some(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Link {
    /// The level. Its comments are the designer's own, and are left out of the address.
    pub level: Arc<Level>,
    /// The deal. With `None` it is the level's own, or else a new one each game.
    pub seed: Option<u64>,
    /// How much the refills favour the player.
    pub assist: Assist,
}

/// Why a link cannot be made or opened. It quotes nothing from the link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum LinkError {
    /// It was cut short or changed, or its level cannot be played.
    #[error("the link is damaged or incomplete")]
    Damaged,
    /// It is over [`Link::LONGEST`], or its level is over 1 MiB.
    #[error("the link would be over the limit of {} characters", Link::LONGEST)]
    TooLarge,
    /// A later release made it.
    #[error("the link needs a newer Sugarfall")]
    Newer,
}

impl Link {
    /// The format that is written, and the newest that can be read.
    pub const VERSION: u32 = 1;
    /// The most characters after the `#`. Every current browser takes an address of this length.
    pub const LONGEST: usize = 32_000;

    /// The address that opens this link on a site.
    ///
    /// # Errors
    ///
    /// If the level is too large for a link.
    pub fn address(&self, site: &Site) -> Result<String, LinkError> {
        let stored = StoredLevel {
            id: self.level.id.clone(),
            text: without_comments(&self.level.source),
        };
        let json = serde_json::to_vec(&stored).expect("a level is two strings");
        let compressed = compress_to_vec_zlib(&json, BEST_COMPRESSION);

        let mut fragment = format!("v={}", Self::VERSION);
        if let Some(seed) = self.seed {
            fragment += &format!("&seed={seed}");
        }
        if self.assist != Assist::OFF {
            fragment += &format!("&assist={}", self.assist);
        }
        fragment += &format!("&level={}", BASE64_URL_SAFE_NO_PAD.encode(compressed));
        if fragment.len() > Self::LONGEST || json.len() as u64 > MEBIBYTE {
            return Err(LinkError::TooLarge);
        }
        Ok(format!("{site}#{fragment}"))
    }

    /// Reads what follows an address's `#`. That is `None` if it is not meant as a link to a level.
    ///
    /// # Errors
    ///
    /// See [`LinkError`].
    pub fn from_fragment(fragment: &str) -> Result<Option<Self>, LinkError> {
        if fragment.len() > Self::LONGEST {
            return Err(LinkError::TooLarge);
        }
        // A link that is copied out of a sentence may bring some punctuation with it.
        let fragment = fragment.trim_end_matches(['.', ',', ';', '!', '?', ')', ']']);
        let field = |name: &str| {
            let mut fields = fragment.split('&');
            fields.find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
        };
        if field("v").is_none() && field("level").is_none() {
            return Ok(None);
        }
        let version: u32 = parsed(field("v"))?.ok_or(LinkError::Damaged)?;
        if version > Self::VERSION {
            return Err(LinkError::Newer);
        }
        Ok(Some(Self {
            level: unpacked(field("level").ok_or(LinkError::Damaged)?)?.into(),
            seed: parsed(field("seed"))?,
            assist: parsed(field("assist"))?.unwrap_or(Assist::OFF),
        }))
    }
}

fn parsed<T: FromStr>(field: Option<&str>) -> Result<Option<T>, LinkError> {
    let value = field.map(str::parse).transpose();
    value.map_err(|_| LinkError::Damaged)
}

fn unpacked(packed: &str) -> Result<Level, LinkError> {
    let compressed = BASE64_URL_SAFE_NO_PAD
        .decode(packed)
        .map_err(|_| LinkError::Damaged)?;
    match decompress_to_vec_zlib_with_limit(&compressed, MEBIBYTE as usize) {
        Ok(json) => serde_json::from_slice(&json).map_err(|_| LinkError::Damaged),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::TooLarge),
        Err(_) => Err(LinkError::Damaged),
    }
}

/// The address at which the browser's build of the game is served.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site(String);

/// A text that is no [`Site`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("expected an address that starts with https:// or http://, and has no spaces")]
pub struct SiteError;

impl FromStr for Site {
    type Err = SiteError;

    /// A fragment is dropped, so one link's address serves as the site of another.
    fn from_str(text: &str) -> Result<Self, SiteError> {
        let address = text.trim().split('#').next().unwrap_or_default();
        let (scheme, rest) = address.split_once("://").ok_or(SiteError)?;
        let is_web = ["http", "https"].contains(&scheme.to_ascii_lowercase().as_str());
        let ends_a_link = |character: char| character.is_whitespace() || character.is_control();
        if !is_web || rest.is_empty() || rest.contains(ends_a_link) {
            return Err(SiteError);
        }
        Ok(Self(address.into()))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
