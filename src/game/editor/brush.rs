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
    Word(Word),
}

const PORTALS: u8 = 3;

impl Brush {
    /// The palette, in named groups.
    pub fn palette(mode: Mode) -> [(&'static str, Vec<Self>); 5] {
        let group = |words: Vec<Word>| {
            words
                .into_iter()
                .filter(|word| word.exists_in(mode))
                .map(Self::Word)
                .collect()
        };
        let styles = [
            Style::StripedRow,
            Style::StripedColumn,
            Style::Wrapped,
            Style::Bee,
            Style::Fuse(8),
            Style::Fuse(15),
        ]
        .map(Word::Style);
        let covers = (1..=3)
            .map(Cover::Ice)
            .chain([Cover::Lock])
            .map(Word::Cover);
        let blocks = (1..=5)
            .map(Block::Frosting)
            .chain([Block::Chocolate, Block::Fountain, Block::Stone])
            .map(Word::Block);
        let belts = <Direction as VariantArray>::VARIANTS
            .iter()
            .copied()
            .map(Word::Conveyor);
        let portals = (1..=PORTALS).flat_map(|id| [Word::Portal(id), Word::PortalOut(id)]);
        [
            (
                "Cells",
                vec![Self::Dealt, Self::Word(Word::Empty), Self::Hole],
            ),
            ("Colours", group(Color::all().map(Word::Color).collect())),
            (
                "Pieces",
                group(
                    styles
                        .into_iter()
                        .chain([Word::Rainbow, Word::Swirl, Word::Cherry])
                        .collect(),
                ),
            ),
            ("Covers and blocks", group(covers.chain(blocks).collect())),
            (
                "Floor",
                group(
                    [Word::Jelly(1), Word::Jelly(2), Word::Exit]
                        .into_iter()
                        .chain(belts)
                        .chain(portals)
                        .collect(),
                ),
            ),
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
            _ => sketch.put(cell, self.words()),
        }
    }
}
