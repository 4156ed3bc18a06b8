//! A level's board as a grid of legend words, which the editor paints and writes back.

use std::collections::BTreeSet;

use super::{
    fields,
    legend::{built_in, plot_of},
    reader::Reader,
    splice::{field_texts, set_field},
};
use crate::rules::{Cell, Direction, MAX_SIDE, Mode, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub mode: Mode,
    /// Rows from the top; `None` is a hole. What `floor` gave is part of each cell.
    pub rows: Vec<Vec<Option<Vec<Word>>>>,
    legend: Vec<(char, Vec<Word>)>,
}

fn same_words(first: &[Word], second: &[Word]) -> bool {
    first.len() == second.len() && first.iter().all(|word| second.contains(word))
}

impl Sketch {
    /// Reads the board even of a level that has errors.
    pub fn read(source: &str) -> Option<Self> {
        let draft = fields::read(&mut Reader::default(), source)?;
        let rows = draft.picture.0.into_iter().map(|row| row.into_iter().map(|mark| mark.words).collect()).collect();
        Some(Self {
            mode: draft.setup.mode,
            rows,
            legend: draft.legend.0.into_iter().map(|meaning| (meaning.character, meaning.words)).collect(),
        })
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows[0].len(), self.rows.len())
    }

    pub fn cell_mut(&mut self, cell: Cell) -> Option<&mut Option<Vec<Word>>> {
        self.rows.get_mut(usize::from(cell.row))?.get_mut(usize::from(cell.column))
    }

    /// Adds a word to a cell, in place of those that cannot share it.
    pub fn paint(&mut self, cell: Cell, word: Word) {
        if let Some(words) = self.cell_mut(cell).map(Option::get_or_insert_default) {
            words.retain(|&other| plot_of(&[other, word]).is_ok());
            words.push(word);
        }
    }

    /// New cells are dealt candies.
    pub fn resize(&mut self, width: usize, height: usize) {
        self.rows.resize(height.clamp(1, MAX_SIDE), Vec::new());
        self.rows.iter_mut().for_each(|row| row.resize(width.clamp(1, MAX_SIDE), Some(Vec::new())));
    }

    /// Copies the left half onto the right, as in a mirror. Portals, which come in pairs, stay as they are.
    pub fn mirror(&mut self) {
        let is_portal = |word: &Word| matches!(word, Word::Portal(_) | Word::PortalOut(_));
        let reflect = |word: &Word| match *word {
            Word::Conveyor(way @ (Direction::Left | Direction::Right)) => Word::Conveyor(way.opposite()),
            other => other,
        };
        for row in &mut self.rows {
            for left in 0..row.len() / 2 {
                let right = row.len() - 1 - left;
                let portals: Vec<_> = row[right].iter().flatten().copied().filter(is_portal).collect();
                row[right] = row[left]
                    .as_ref()
                    .map(|words| words.iter().filter(|word| !is_portal(word)).map(reflect).chain(portals).collect());
            }
        }
    }

    /// `source` with this board and its legend, and everything else as it was.
    pub fn write(&self, source: &str) -> Option<String> {
        let mut legend = self.legend.clone();
        let [above, size, floor] = field_texts(source, ["above", "size", "floor"]);
        let mut used: BTreeSet<char> = above.chars().collect();
        let mut board = String::from("[\n");
        for row in &self.rows {
            let characters: Vec<_> =
                row.iter().map(|words| words.as_ref().map_or('_', |words| character_for(words, &mut legend))).collect();
            used.extend(&characters);
            let row: Vec<_> = characters
                .iter()
                .map(|&character| if "\"\\".contains(character) { format!("\\{character}") } else { character.into() })
                .collect();
            board += &format!("        \"{}\",\n", row.join(" "));
        }
        legend.retain(|(character, _)| used.contains(character));
        let mut text = set_field(source, "board", Some(&(board + "    ]")))?;
        for (merged, _) in [("size", size), ("floor", floor)].into_iter().filter(|(_, value)| !value.is_empty()) {
            text = set_field(&text, merged, None)?;
        }
        if legend != self.legend {
            let entry = |(character, words): &(char, Vec<Word>)| {
                format!(
                    "        {character:?}: [{}],\n",
                    words.iter().map(Word::to_string).collect::<Vec<_>>().join(", ")
                )
            };
            let entries = format!("{{\n{}    }}", legend.iter().map(entry).collect::<String>());
            text = set_field(&text, "legend", (!legend.is_empty()).then_some(&entries))?;
        }
        Some(text)
    }
}

/// The character that already means these words, or a new one that hints at them.
fn character_for(words: &[Word], legend: &mut Vec<(char, Vec<Word>)>) -> char {
    let built_in_character =
        ".-ROYGBPCMWT".chars().find(|&character| built_in(character).is_some_and(|known| same_words(&known, words)));
    let listed = || legend.iter().find(|(_, known)| same_words(known, words)).map(|&(character, _)| character);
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
    legend.push((character, words.to_vec()));
    character
}
