//! A level's board as a grid of legend words, which the editor paints and writes back.
//!
//! Writing changes only what was painted: every other cell keeps its character, and every legend entry its text.

use std::collections::BTreeSet;

use super::{
    fields,
    legend::{built_in, plot_of},
    reader::Reader,
    splice::{add_to_legend, field_texts, remove_from_legend, set_field},
};
use crate::rules::{Cell, Direction, MAX_SIDE, Mode, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub mode: Mode,
    /// Rows from the top.
    rows: Vec<Vec<Patch>>,
    /// Every character that is taken, with its words; `None` if those could not all be read.
    legend: Vec<(char, Option<Vec<Word>>)>,
}

/// One cell.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Patch {
    /// `None` is a hole. What `floor` gave is among them.
    words: Option<Vec<Word>>,
    /// The character that the text has here, until the cell is painted.
    typed: Option<char>,
}

fn same_words(first: &[Word], second: &[Word]) -> bool {
    first.len() == second.len() && first.iter().all(|word| second.contains(word))
}

impl Sketch {
    /// Reads the board even of a level that has errors, unless writing it back would lose some of what was typed.
    pub fn read(source: &str) -> Option<Self> {
        let mut draft = fields::read(&mut Reader::default(), source)
            .filter(|draft| !draft.is_picture_misread)?;
        let mut rows = Vec::new();
        for marks in draft.picture.0 {
            let mut row = Vec::new();
            for mark in marks {
                let has_floor = mark
                    .words
                    .as_ref()
                    .zip(draft.legend.words(mark.character))
                    .is_some_and(|(all, own)| *all != own);
                row.push(Patch {
                    typed: (!has_floor).then_some(mark.character),
                    words: mark.words,
                });
            }
            rows.push(row);
        }
        let known = draft
            .legend
            .meanings
            .into_iter()
            .map(|meaning| (meaning.character, meaning.is_whole.then_some(meaning.words)));
        let unknown = draft
            .legend
            .unknown
            .into_iter()
            .map(|character| (character, None));
        Some(Self {
            mode: draft.setup.mode,
            rows,
            legend: known.chain(unknown).collect(),
        })
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.rows[0].len(), self.rows.len())
    }

    /// Each cell and its words; `None` is a hole.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Option<&[Word]>)> {
        (0..).zip(&self.rows).flat_map(|(row, patches)| {
            (0..)
                .zip(patches)
                .map(move |(column, patch)| (Cell::new(column, row), patch.words.as_deref()))
        })
    }

    fn patch(&mut self, cell: Cell) -> Option<&mut Patch> {
        self.rows
            .get_mut(usize::from(cell.row))?
            .get_mut(usize::from(cell.column))
    }

    /// Gives a cell these words and no others; `None` makes it a hole.
    pub fn put(&mut self, cell: Cell, words: Option<Vec<Word>>) {
        let misread: Vec<_> = self
            .legend
            .iter()
            .filter(|(_, words)| words.is_none())
            .map(|entry| entry.0)
            .collect();
        if let Some(patch) = self.patch(cell)
            && (patch.words != words || patch.typed.is_some_and(|typed| misread.contains(&typed)))
        {
            *patch = Patch { words, typed: None };
        }
    }

    /// Adds a word to a cell, in place of those that cannot share it.
    pub fn paint(&mut self, cell: Cell, word: Word) {
        let Some(patch) = self.patch(cell) else {
            return;
        };
        let mut words = patch.words.clone().unwrap_or_default();
        if !words.contains(&word) {
            words.retain(|&other| plot_of(&[other, word]).is_ok());
            words.push(word);
            self.put(cell, Some(words));
        }
    }

    /// New cells are dealt candies.
    pub fn resize(&mut self, width: usize, height: usize) {
        self.rows.resize(height.clamp(1, MAX_SIDE), Vec::new());
        for row in &mut self.rows {
            row.resize(
                width.clamp(1, MAX_SIDE),
                Patch {
                    words: Some(Vec::new()),
                    typed: None,
                },
            );
        }
    }

    /// Copies the left half onto the right, as in a mirror. Portals, which come in pairs, stay as they are.
    pub fn mirror(&mut self) {
        let is_portal = |word: &Word| matches!(word, Word::Portal(_) | Word::PortalOut(_));
        let reflect = |word: &Word| match *word {
            Word::Conveyor(way @ (Direction::Left | Direction::Right)) => {
                Word::Conveyor(way.opposite())
            }
            other => other,
        };
        for row in &mut self.rows {
            for left in 0..row.len() / 2 {
                let right = row.len() - 1 - left;
                let portals = row[right].words.iter().flatten().copied().filter(is_portal);
                let words = (row[left].words.as_ref()).map(|words| {
                    words
                        .iter()
                        .filter(|word| !is_portal(word))
                        .map(reflect)
                        .chain(portals)
                        .collect()
                });
                row[right] = Patch {
                    typed: row[left].typed.filter(|_| words == row[left].words),
                    words,
                };
            }
        }
    }

    /// `source` with this board, and everything else as it was.
    ///
    /// `invented` holds the legend entries that painting has added. Those alone are removed when nothing uses them.
    pub fn write(&self, source: &str, invented: &mut BTreeSet<char>) -> Option<String> {
        let [above, size, floor] = field_texts(source, ["above", "size", "floor"]);
        let mut legend = self.legend.clone();
        let mut used: BTreeSet<char> = above.chars().collect();
        let mut board = String::from("[\n");
        for row in &self.rows {
            let mut spelt = Vec::new();
            for patch in row {
                let character = match (patch.typed, &patch.words) {
                    (Some(typed), _) => typed,
                    (None, Some(words)) => character_for(words, &mut legend),
                    (None, None) => '_',
                };
                used.insert(character);
                spelt.push(if "\"\\".contains(character) {
                    format!("\\{character}")
                } else {
                    character.into()
                });
            }
            board += &format!("        \"{}\",\n", spelt.join(" "));
        }
        let mut text = set_field(source, "board", Some(&(board + "    ]")))?;
        for (name, value) in [("size", size), ("floor", floor)] {
            if !value.is_empty() {
                text = set_field(&text, name, None)?;
            }
        }
        for (character, words) in &legend[self.legend.len()..] {
            let words: Vec<_> = words.iter().flatten().map(Word::to_string).collect();
            text = add_to_legend(&text, &format!("{character:?}: [{}]", words.join(", ")))?;
            invented.insert(*character);
        }
        for unused in invented.extract_if(.., |character| !used.contains(character)) {
            text = remove_from_legend(&text, unused).unwrap_or(text);
        }
        Some(text)
    }
}

/// The character that already means these words, or a new one that hints at them.
fn character_for(words: &[Word], legend: &mut Vec<(char, Option<Vec<Word>>)>) -> char {
    let means_them = |known: Option<&[Word]>| known.is_some_and(|known| same_words(known, words));
    let built_in_character = ".-ROYGBPCMWT"
        .chars()
        .find(|&character| means_them(built_in(character).as_deref()));
    let listed = || {
        legend
            .iter()
            .find(|(_, known)| means_them(known.as_deref()))
            .map(|&(character, _)| character)
    };
    if let Some(character) = built_in_character.or_else(listed) {
        return character;
    }
    let initials = words
        .iter()
        .rev()
        .filter_map(|word| word.to_string().chars().next())
        .flat_map(|initial| [initial.to_ascii_lowercase(), initial]);
    let mut candidates = initials
        .chain('a'..='z')
        .chain('0'..='9')
        .chain('A'..='Z')
        .chain(('À'..).filter(|character| character.is_alphabetic()));
    let character = candidates
        .find(|&free| built_in(free).is_none() && legend.iter().all(|(taken, _)| *taken != free))
        .unwrap_or('?');
    legend.push((character, Some(words.to_vec())));
    character
}
