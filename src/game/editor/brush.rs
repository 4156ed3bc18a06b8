//! What a click paints.

use strum::VariantArray;

use crate::{
    level::Sketch,
    rules::{Block, Cell, Color, Cover, Direction, Mode, Style, Word},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    /// A plain dealt candy, and nothing else.
    Dealt,
    Hole,
    /// Adds one word of the level's legend to a cell.
    Word(Word),
}

const PORTAL_PAIRS: u8 = 3;
const MAX_ICE_LAYERS: u8 = 3;
const MAX_FROSTING_LAYERS: u8 = 5;

impl Brush {
    /// The brushes that the mode has a use for, in titled groups.
    pub fn palette(mode: Mode) -> Vec<(&'static str, Vec<Self>)> {
        let brushes_for = |words: Vec<Word>| {
            words
                .into_iter()
                .filter(|word| word.exists_in(mode))
                .map(Self::Word)
                .collect()
        };
        let cells = vec![Self::Dealt, Self::Word(Word::Empty), Self::Hole];
        vec![
            ("Cells", cells),
            ("Colours", brushes_for(colors())),
            ("Pieces", brushes_for(pieces())),
            ("Covers and blocks", brushes_for(covers_and_blocks())),
            ("Floor", brushes_for(floors())),
        ]
    }

    pub fn name(self) -> String {
        match self {
            Self::Dealt => "A dealt candy (or right-click)".into(),
            Self::Hole => "A hole".into(),
            Self::Word(word) => word.to_string(),
        }
    }

    /// What it makes of a plain cell; `None` is a hole.
    pub fn words(self) -> Option<Vec<Word>> {
        match self {
            Self::Dealt => Some(Vec::new()),
            Self::Hole => None,
            Self::Word(word) => Some(vec![word]),
        }
    }

    pub fn paint(self, sketch: &mut Sketch, cell: Cell) {
        match self {
            Self::Word(word) => sketch.paint(cell, word),
            Self::Dealt | Self::Hole => sketch.put(cell, self.words()),
        }
    }
}

fn colors() -> Vec<Word> {
    Color::all().map(Word::Color).collect()
}

fn pieces() -> Vec<Word> {
    vec![
        Word::Style(Style::StripedRow),
        Word::Style(Style::StripedColumn),
        Word::Style(Style::Wrapped),
        Word::Style(Style::Bee),
        Word::Style(Style::Fuse(8)),
        Word::Style(Style::Fuse(15)),
        Word::Rainbow,
        Word::Swirl,
        Word::Cherry,
    ]
}

fn covers_and_blocks() -> Vec<Word> {
    let mut words = Vec::new();
    for layers in 1..=MAX_ICE_LAYERS {
        words.push(Word::Cover(Cover::Ice(layers)));
    }
    words.push(Word::Cover(Cover::Lock));
    for layers in 1..=MAX_FROSTING_LAYERS {
        words.push(Word::Block(Block::Frosting(layers)));
    }
    words.push(Word::Block(Block::Chocolate));
    words.push(Word::Block(Block::Fountain));
    words.push(Word::Block(Block::Stone));
    words
}

fn floors() -> Vec<Word> {
    let mut words = vec![Word::Jelly(1), Word::Jelly(2), Word::Exit];
    for &direction in <Direction as VariantArray>::VARIANTS {
        words.push(Word::Conveyor(direction));
    }
    for id in 1..=PORTAL_PAIRS {
        words.push(Word::Portal(id));
        words.push(Word::PortalOut(id));
    }
    words
}
