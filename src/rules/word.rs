//! Legend words: how levels, saves and `show` spell what a cell holds.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Block, Color, Cover, Direction, Mode, Piece, Style, Tile};

/// Lets serde store a type as the text that it prints and parses.
macro_rules! stored_as_text {
    ($type:ty) => {
        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $type {
            type Error = <$type as std::str::FromStr>::Err;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }
    };
}
pub(super) use stored_as_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Word {
    Color(Color),
    Style(Style),
    Rainbow,
    Swirl,
    Cherry,
    Cover(Cover),
    Block(Block),
    Jelly(u8),
    Empty,
    Exit,
    Portal(u8),
    PortalOut(u8),
    Conveyor(Direction),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WordError {
    #[error("unknown word `{0}`")]
    Unknown(String),
    #[error("`{0}` takes nothing in brackets")]
    TakesNothing(String),
    #[error("`{name}` takes a number from {} to {}, as in `{name}({})`", range.start(), range.end(), range.start())]
    TakesNumber {
        name: String,
        range: RangeInclusive<u8>,
    },
    #[error("`Conveyor` takes `Up`, `Down`, `Left` or `Right`, as in `Conveyor(Left)`")]
    TakesDirection,
}

type Numbered = (&'static str, RangeInclusive<u8>, fn(u8) -> Word);

impl Word {
    const BARE: [(&str, Self); 13] = [
        ("StripedRow", Self::Style(Style::StripedRow)),
        ("StripedColumn", Self::Style(Style::StripedColumn)),
        ("Wrapped", Self::Style(Style::Wrapped)),
        ("Bee", Self::Style(Style::Bee)),
        ("Rainbow", Self::Rainbow),
        ("Swirl", Self::Swirl),
        ("Cherry", Self::Cherry),
        ("Lock", Self::Cover(Cover::Lock)),
        ("Chocolate", Self::Block(Block::Chocolate)),
        ("Stone", Self::Block(Block::Stone)),
        ("Fountain", Self::Block(Block::Fountain)),
        ("Empty", Self::Empty),
        ("Exit", Self::Exit),
    ];

    const NUMBERED: [Numbered; 6] = [
        ("Fuse", 1..=99, |turns| Self::Style(Style::Fuse(turns))),
        ("Ice", 1..=3, |layers| Self::Cover(Cover::Ice(layers))),
        ("Frosting", 1..=5, |layers| {
            Self::Block(Block::Frosting(layers))
        }),
        ("Jelly", 1..=2, Self::Jelly),
        ("Portal", 0..=99, Self::Portal),
        ("PortalOut", 0..=99, Self::PortalOut),
    ];

    /// Every word's name, without its brackets.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let colors = <Color as strum::VariantNames>::VARIANTS.iter().copied();
        colors
            .chain(Self::BARE.map(|(name, _)| name))
            .chain(Self::NUMBERED.map(|(name, ..)| name))
            .chain(["Conveyor"])
    }

    /// Reads a name, in any letter case, and what stood in its brackets.
    pub fn new(name: &str, argument: Option<&str>) -> Result<Self, WordError> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        let bare = Self::BARE
            .into_iter()
            .find(|(known, _)| is(known))
            .map(|(_, word)| word);
        if let Some(word) = bare.or(name.parse().ok().map(Self::Color)) {
            return argument.map_or(Ok(word), |_| Err(WordError::TakesNothing(word.to_string())));
        }
        if let Some((name, range, make)) = Self::NUMBERED.into_iter().find(|(known, ..)| is(known))
        {
            let number = argument
                .and_then(|text| text.parse().ok())
                .filter(|number| range.contains(number));
            return number.map(make).ok_or(WordError::TakesNumber {
                name: name.into(),
                range,
            });
        }
        if is("Conveyor") {
            return argument
                .and_then(|text| text.parse().ok())
                .map(Self::Conveyor)
                .ok_or(WordError::TakesDirection);
        }
        Err(WordError::Unknown(name.into()))
    }

    pub fn exists_in(self, mode: Mode) -> bool {
        match self {
            Self::Style(style) if style.power().is_some() => mode == Mode::Swap,
            Self::Rainbow | Self::Block(Block::Chocolate | Block::Fountain) => mode == Mode::Swap,
            Self::Cherry | Self::Portal(_) | Self::PortalOut(_) => mode != Mode::Cross,
            _ => true,
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Color(color) => write!(f, "{color}"),
            Self::Style(style) => write!(f, "{style:?}"),
            Self::Cover(cover) => write!(f, "{cover:?}"),
            Self::Block(block) => write!(f, "{block:?}"),
            other => write!(f, "{other:?}"),
        }
    }
}

impl FromStr for Word {
    type Err = WordError;

    fn from_str(text: &str) -> Result<Self, WordError> {
        match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
            Some((name, argument)) => Self::new(name, Some(argument)),
            None => Self::new(text, None),
        }
    }
}

stored_as_text!(Word);

impl Piece {
    /// An ember has no word: none outlasts its turn.
    pub fn words(self) -> Vec<Word> {
        match self {
            Self::Candy(color, Style::Plain) => vec![Word::Color(color)],
            Self::Candy(color, style) => vec![Word::Color(color), Word::Style(style)],
            Self::Rainbow => vec![Word::Rainbow],
            Self::Swirl => vec![Word::Swirl],
            Self::Cherry => vec![Word::Cherry],
            Self::Ember { .. } => vec![],
        }
    }
}

impl Tile {
    pub fn words(&self) -> Vec<Word> {
        let mut words = self.piece.map(Piece::words).unwrap_or_default();
        words.extend(self.cover.map(Word::Cover));
        words.extend(self.block.map(Word::Block));
        words.extend((self.jelly > 0).then_some(Word::Jelly(self.jelly)));
        words
    }

    /// The tile whose [`words`](Self::words) these are, if there is one.
    pub fn from_words(words: &[Word]) -> Option<Self> {
        let mut tile = Self::default();
        for &word in words {
            match word {
                Word::Color(color) => tile.piece = Some(Piece::plain(color)),
                Word::Style(style) => tile.piece = Some(Piece::Candy(tile.piece?.color()?, style)),
                Word::Rainbow => tile.piece = Some(Piece::Rainbow),
                Word::Swirl => tile.piece = Some(Piece::Swirl),
                Word::Cherry => tile.piece = Some(Piece::Cherry),
                Word::Cover(cover) if matches!(tile.piece?, Piece::Candy(..) | Piece::Rainbow) => {
                    tile.cover = Some(cover)
                }
                Word::Block(block) if tile.piece.is_none() => tile.block = Some(block),
                Word::Jelly(layers) => tile.jelly = layers,
                _ => return None,
            }
        }
        (tile.words() == words).then_some(tile)
    }
}
