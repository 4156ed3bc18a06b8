//! A level's board as a grid of legend words, which an editor paints and writes back.

use std::collections::BTreeSet;

use super::{
    fields,
    legend::{HOLE, Legend, built_in},
    picture::Symbol,
    plot::plot_of,
    reader::Reader,
    splice::{add_to_legend, field_texts, remove_from_legend, set_field},
};
use crate::rules::{Cell, Direction, MAX_SIDE, Mode, Word};

/// Every built-in character other than the hole's.
const BUILT_IN_CHARACTERS: &str = ".-ROYGBPCMWT";

/// A level's board, ready to be painted.
///
/// Writing it back changes only what was painted: every other cell keeps its character, and every
/// legend entry its text.
///
/// ```
/// use std::collections::BTreeSet;
/// use sugarfall::level::{Level, Sketch};
/// use sugarfall::rules::{Cell, Word};
///
/// let source = "(moves: 20, size: (6, 6))";
/// let mut sketch = Sketch::read(source).unwrap();
/// sketch.paint(Cell::new(2, 3), Word::Jelly(1));
/// let painted = sketch.write(source, &mut BTreeSet::new()).unwrap();
///
/// let level = Level::parse("pond.ron", &painted)?;
/// assert_eq!(level.setup().plot(Cell::new(2, 3)).unwrap().jelly, 1);
/// # Ok::<(), sugarfall::level::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// The level's mode, which decides the words that it may use. It is not written back.
    pub mode: Mode,
    /// From the top.
    rows: Vec<Vec<SketchCell>>,
    /// Every character that the text defines or draws, other than the built-in ones.
    legend: Vec<LegendEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct SketchCell {
    /// `None` is a hole. The words that `floor` gave are among them.
    words: Option<Vec<Word>>,
    /// The character that the text has here, until the cell is painted.
    typed: Option<char>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct LegendEntry {
    character: char,
    /// `None` if they could not all be read.
    words: Option<Vec<Word>>,
}

impl Sketch {
    /// Reads the board, even of a level that has errors. It gives `None` if there is no board, or
    /// if writing the board back would lose some of what was typed.
    pub fn read(source: &str) -> Option<Self> {
        let mut draft = fields::read(&mut Reader::default(), source)?;
        if draft.is_picture_misread {
            return None;
        }
        let mut rows = Vec::new();
        for symbols in draft.picture.rows {
            let mut row = Vec::new();
            for symbol in symbols {
                row.push(SketchCell::of_symbol(symbol, &mut draft.legend));
            }
            rows.push(row);
        }
        Some(Self {
            mode: draft.setup.mode,
            rows,
            legend: legend_entries(draft.legend),
        })
    }

    /// The number of columns, and of rows.
    pub fn size(&self) -> (usize, usize) {
        (self.rows[0].len(), self.rows.len())
    }

    /// Each cell and its words, in reading order; `None` is a hole.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Option<&[Word]>)> {
        (0..).zip(&self.rows).flat_map(|(row, cells)| {
            (0..)
                .zip(cells)
                .map(move |(column, cell)| (Cell::new(column, row), cell.words.as_deref()))
        })
    }

    fn get(&self, cell: Cell) -> Option<&SketchCell> {
        let row = self.rows.get(usize::from(cell.row))?;
        row.get(usize::from(cell.column))
    }

    /// Gives a cell these words and no others; `None` makes it a hole. A cell off the board is
    /// ignored.
    pub fn put(&mut self, cell: Cell, words: Option<Vec<Word>>) {
        let Some(old) = self.get(cell) else {
            return;
        };
        // A misread character has faulty words as well as these, so it is always replaced.
        let is_misread = self
            .legend
            .iter()
            .any(|entry| old.typed == Some(entry.character) && entry.words.is_none());
        if old.words != words || is_misread {
            self.rows[usize::from(cell.row)][usize::from(cell.column)] = SketchCell::painted(words);
        }
    }

    /// Adds a word to a cell, in place of those that cannot share a cell with it.
    pub fn paint(&mut self, cell: Cell, word: Word) {
        let Some(old) = self.get(cell) else {
            return;
        };
        let mut words = old.words.clone().unwrap_or_default();
        if !words.contains(&word) {
            words.retain(|&other| plot_of(&[other, word]).is_ok());
            words.push(word);
            self.put(cell, Some(words));
        }
    }

    /// Cuts or extends the board at its right and its bottom, within the sizes that a level may
    /// have. New cells are dealt candies.
    pub fn resize(&mut self, width: usize, height: usize) {
        let dealt = SketchCell::painted(Some(Vec::new()));
        self.rows.resize(height.clamp(1, MAX_SIDE), Vec::new());
        for row in &mut self.rows {
            row.resize(width.clamp(1, MAX_SIDE), dealt.clone());
        }
    }

    /// Copies the left half onto the right, as in a mirror. Portals come in pairs, so they are not
    /// copied.
    pub fn mirror(&mut self) {
        for row in &mut self.rows {
            for left in 0..row.len() / 2 {
                let right = row.len() - 1 - left;
                row[right] = row[left].mirrored_onto(&row[right]);
            }
        }
    }

    /// `source` with this board, and everything else as it was. The board takes the place of any
    /// `size` and `floor`. It gives `None` if `source` is not well-formed.
    ///
    /// `invented` holds the legend entries that painting has added, and should be kept from one
    /// call to the next. Those entries alone are removed when nothing uses them.
    pub fn write(&self, source: &str, invented: &mut BTreeSet<char>) -> Option<String> {
        let [above, size, floor] = field_texts(source, ["above", "size", "floor"]);
        let mut legend = self.legend.clone();
        let board = self.spell(&mut legend);

        let mut text = set_field(source, "board", Some(&board_text(&board)))?;
        if !size.is_empty() {
            text = set_field(&text, "size", None)?;
        }
        if !floor.is_empty() {
            text = set_field(&text, "floor", None)?;
        }
        for new_entry in &legend[self.legend.len()..] {
            text = add_to_legend(&text, &new_entry.text())?;
            invented.insert(new_entry.character);
        }
        let used: BTreeSet<char> = board.into_iter().flatten().chain(above.chars()).collect();
        for unused in invented.extract_if(.., |character| !used.contains(character)) {
            text = remove_from_legend(&text, unused).unwrap_or(text);
        }
        Some(text)
    }

    /// The character of each cell. Words that have no character yet get a new entry in `legend`.
    fn spell(&self, legend: &mut Vec<LegendEntry>) -> Vec<Vec<char>> {
        let mut board = Vec::new();
        for row in &self.rows {
            let mut characters = Vec::new();
            for cell in row {
                characters.push(match (cell.typed, &cell.words) {
                    (Some(typed), _) => typed,
                    (None, Some(words)) => character_for(words, legend),
                    (None, None) => HOLE,
                });
            }
            board.push(characters);
        }
        board
    }
}

impl SketchCell {
    fn painted(words: Option<Vec<Word>>) -> Self {
        Self { words, typed: None }
    }

    fn of_symbol(symbol: Symbol, legend: &mut Legend) -> Self {
        // Where `floor` has added words, the typed character no longer says all of them.
        if let Some(all_words) = &symbol.words
            && let Some(own_words) = legend.look_up(symbol.character)
            && *all_words != own_words
        {
            return Self::painted(symbol.words);
        }
        Self {
            words: symbol.words,
            typed: Some(symbol.character),
        }
    }

    /// This cell's mirror image, with the portals of `target` in place of its own.
    fn mirrored_onto(&self, target: &Self) -> Self {
        let Some(own_words) = &self.words else {
            return self.clone();
        };
        let is_portal = |word: &&Word| matches!(word, Word::Portal(_) | Word::PortalOut(_));
        let copied = own_words.iter().filter(|word| !is_portal(word));
        let mut words: Vec<_> = copied.map(|&word| mirrored(word)).collect();
        let target_words = target.words.as_deref().unwrap_or_default();
        words.extend(target_words.iter().filter(is_portal));
        if words == *own_words {
            self.clone()
        } else {
            Self::painted(Some(words))
        }
    }
}

impl LegendEntry {
    fn means(&self, words: &[Word]) -> bool {
        self.words
            .as_ref()
            .is_some_and(|own| same_words(own, words))
    }

    /// As a level spells it, such as `'j': [Red, Jelly(1)]`.
    fn text(&self) -> String {
        let words = self.words.as_deref().unwrap_or_default();
        let words: Vec<_> = words.iter().map(Word::to_string).collect();
        format!("{:?}: [{}]", self.character, words.join(", "))
    }
}

fn legend_entries(legend: Legend) -> Vec<LegendEntry> {
    let mut entries = Vec::new();
    for definition in legend.definitions {
        let words = if definition.is_whole {
            Some(definition.words)
        } else {
            None
        };
        let character = definition.character;
        entries.push(LegendEntry { character, words });
    }
    for character in legend.unknown {
        entries.push(LegendEntry {
            character,
            words: None,
        });
    }
    entries
}

fn mirrored(word: Word) -> Word {
    match word {
        Word::Conveyor(direction @ (Direction::Left | Direction::Right)) => {
            Word::Conveyor(direction.opposite())
        }
        other => other,
    }
}

/// Whether two lists have the same words, in any order.
fn same_words(first: &[Word], second: &[Word]) -> bool {
    first.len() == second.len() && first.iter().all(|word| second.contains(word))
}

/// The value of a `board` field, with a row on each line.
fn board_text(board: &[Vec<char>]) -> String {
    let mut text = String::from("[\n");
    for row in board {
        let cells: Vec<_> = row.iter().map(char::to_string).collect();
        let escaped = cells.join(" ").replace('\\', "\\\\").replace('"', "\\\"");
        text += &format!("        \"{escaped}\",\n");
    }
    text + "    ]"
}

/// The character that already means these words, or else a new one, which is added to `legend`.
fn character_for(words: &[Word], legend: &mut Vec<LegendEntry>) -> char {
    for character in BUILT_IN_CHARACTERS.chars() {
        if built_in(character).is_some_and(|own| same_words(&own, words)) {
            return character;
        }
    }
    if let Some(entry) = legend.iter().find(|entry| entry.means(words)) {
        return entry.character;
    }
    let character = free_character(words, legend);
    legend.push(LegendEntry {
        character,
        words: Some(words.to_vec()),
    });
    character
}

/// A character that has no meaning yet. The words' initials are tried first, since they hint at
/// what it stands for.
fn free_character(words: &[Word], legend: &[LegendEntry]) -> char {
    let initials = words
        .iter()
        .rev()
        .filter_map(|word| word.to_string().chars().next())
        .flat_map(|initial| [initial.to_ascii_lowercase(), initial]);
    let other_letters = ('À'..).filter(|character| character.is_alphabetic());
    let mut candidates = initials
        .chain('a'..='z')
        .chain('0'..='9')
        .chain('A'..='Z')
        .chain(other_letters);
    let is_free = |&character: &char| {
        built_in(character).is_none() && legend.iter().all(|entry| entry.character != character)
    };
    candidates.find(is_free).unwrap_or('?')
}
