//! Legend words: how levels, saves and `show` spell what a cell holds.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    cell::Direction,
    color::Color,
    notation::stored_as_text,
    setup::Mode,
    tile::{Block, Cover, Piece, Style, Tile},
};

/// One word of a level's legend, such as `Red` or `Ice(2)`. It prints and parses as that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Word {
    /// A candy of this colour.
    Color(Color),
    /// The style of the cell's candy.
    Style(Style),
    /// A [`Piece::Rainbow`].
    Rainbow,
    /// A [`Piece::Swirl`].
    Swirl,
    /// A [`Piece::Cherry`].
    Cherry,
    /// A cover over the cell's piece.
    Cover(Cover),
    /// A block in place of a piece.
    Block(Block),
    /// This many layers of Jelly.
    Jelly(u8),
    /// No piece at the opening.
    Empty,
    /// Cherries leave the board here.
    Exit,
    /// The entrance of the portal with this number.
    Portal(u8),
    /// The outlet of the portal with this number.
    PortalOut(u8),
    /// A conveyor that carries things this way.
    Conveyor(Direction),
}

/// Why some text is not a [`Word`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WordError {
    /// No word has this name.
    #[error("unknown word `{0}`")]
    Unknown(String),
    /// The word was given something in brackets, and takes nothing.
    #[error("`{0}` takes nothing in brackets")]
    TakesNothing(String),
    /// The word's number is missing or out of range.
    #[error(
        "`{name}` takes a number from {} to {}, as in `{name}({})`",
        range.start(),
        range.end(),
        range.start()
    )]
    TakesNumber {
        /// The word's name.
        name: String,
        /// The numbers that it takes.
        range: RangeInclusive<u8>,
    },
    /// `Conveyor` was not given a direction.
    #[error("`Conveyor` takes `Up`, `Down`, `Left` or `Right`, as in `Conveyor(Left)`")]
    TakesDirection,
}

/// A word that takes a number: its name, the numbers allowed, and how to make it.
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
    ///
    /// # Errors
    ///
    /// If the name is unknown, or the argument does not suit it.
    pub fn new(name: &str, argument: Option<&str>) -> Result<Self, WordError> {
        let is_named = |known: &str| known.eq_ignore_ascii_case(name);
        if let Some(word) = Self::bare(name) {
            return match argument {
                None => Ok(word),
                Some(_) => Err(WordError::TakesNothing(word.to_string())),
            };
        }
        for (known, range, make) in Self::NUMBERED {
            if is_named(known) {
                return match argument.map(str::parse) {
                    Some(Ok(number)) if range.contains(&number) => Ok(make(number)),
                    _ => Err(WordError::TakesNumber {
                        name: known.into(),
                        range,
                    }),
                };
            }
        }
        if is_named("Conveyor") {
            return match argument.map(str::parse) {
                Some(Ok(direction)) => Ok(Self::Conveyor(direction)),
                _ => Err(WordError::TakesDirection),
            };
        }
        Err(WordError::Unknown(name.into()))
    }

    /// The word of this name, among those that take nothing in brackets.
    fn bare(name: &str) -> Option<Self> {
        for (known, word) in Self::BARE {
            if known.eq_ignore_ascii_case(name) {
                return Some(word);
            }
        }
        name.parse().ok().map(Self::Color)
    }

    /// Whether a level of this mode may use the word.
    pub fn exists_in(self, mode: Mode) -> bool {
        match self {
            Self::Style(style) if style.power().is_some() => mode == Mode::Swap,
            Self::Rainbow | Self::Block(Block::Chocolate | Block::Fountain) => mode == Mode::Swap,
            Self::Cherry | Self::Portal(_) | Self::PortalOut(_) => mode != Mode::Cross,
            _ => true,
        }
    }
}

/// By the names that it is read by, so that renaming a variant changes no stored file.
impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Color(color) => write!(f, "{color}"),
            Self::Conveyor(direction) => write!(f, "Conveyor({direction})"),
            Self::Style(Style::Plain) => f.write_str("Plain"),
            Self::Style(Style::Fuse(number))
            | Self::Cover(Cover::Ice(number))
            | Self::Block(Block::Frosting(number))
            | Self::Jelly(number)
            | Self::Portal(number)
            | Self::PortalOut(number) => {
                let entry = Self::NUMBERED
                    .iter()
                    .find(|(_, _, make)| make(number) == *self);
                let (name, ..) = entry.expect("every word that takes a number is listed");
                write!(f, "{name}({number})")
            }
            _ => {
                let entry = Self::BARE.iter().find(|(_, word)| word == self);
                let (name, _) = entry.expect("every other word is listed");
                f.write_str(name)
            }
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
    /// The words that spell this piece. An ember has none, since it never outlasts its turn.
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
    /// The words that spell this tile: its piece, cover, block and Jelly, in that order.
    pub fn words(&self) -> Vec<Word> {
        let mut words = self.piece.map(Piece::words).unwrap_or_default();
        if let Some(cover) = self.cover {
            words.push(Word::Cover(cover));
        }
        if let Some(block) = self.block {
            words.push(Word::Block(block));
        }
        if self.jelly > 0 {
            words.push(Word::Jelly(self.jelly));
        }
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
