//! The rows of `board`, `floor` and `above`.

use ron2::ast::Expr;

use super::{
    legend::{Legend, loose_piece},
    reader::{Reader, Record, Span, span},
};
use crate::rules::{Cell, MAX_SIDE, Pattern, Portal, Word};

const MAX_ROWS_ABOVE: usize = 200;

/// One character of a picture.
#[derive(Clone, Debug)]
pub struct Mark {
    pub character: char,
    /// `None` for a hole.
    pub words: Option<Vec<Word>>,
    pub place: Span,
}

/// Rows of equal length, from the top.
#[derive(Clone, Debug)]
pub struct Picture(pub Vec<Vec<Mark>>);

impl Picture {
    pub fn width(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    pub fn place(&self, cell: Cell) -> Span {
        self.0[usize::from(cell.row)][usize::from(cell.column)]
            .place
            .clone()
    }

    /// `board` or `size`, with `floor` laid beneath it.
    pub fn read_board(
        reader: &mut Reader,
        root: &Expr,
        level: &Record,
        legend: &mut Legend,
    ) -> Option<Self> {
        let size = level.get("size").and_then(|size| {
            let [width, height] = reader
                .pair(size, "(9, 9)")?
                .map(|side| reader.number(side, 1..=MAX_SIDE));
            Some(Self(vec![
                vec![
                    Mark {
                        character: '.',
                        words: Some(Vec::new()),
                        place: span(size)
                    };
                    width?
                ];
                height?
            ]))
        });
        let mut board = match (level.get("board"), level.get("size")) {
            (Some(board), size) => {
                if let Some(size) = size {
                    reader
                        .error(span(size), "a level has `board` or `size`, not both")
                        .help("remove `size`");
                }
                Self::read(reader, board, legend, None, MAX_SIDE)?
            }
            (None, Some(_)) => size?,
            (None, None) => {
                return reader.expected(root, "a `board` or a `size` field in the level");
            }
        };
        if board.0.iter().flatten().all(|mark| mark.words.is_none()) {
            return reader.expected(level.get("board")?, "at least one cell in the board");
        }
        if let Some(floor) = level.get("floor") {
            board.lay_floor(reader, floor, legend);
        }
        Some(board)
    }

    fn read(
        reader: &mut Reader,
        expr: &Expr,
        legend: &mut Legend,
        width: Option<usize>,
        most_rows: usize,
    ) -> Option<Self> {
        let items = reader.list(expr);
        if items.len() > most_rows {
            reader.error(
                span(items[most_rows]),
                format!(
                    "there are {} rows here, over the limit of {most_rows}",
                    items.len()
                ),
            );
            return None;
        }
        let rows: Vec<_> = items
            .into_iter()
            .filter_map(|row| Some((characters(reader, row)?, span(row))))
            .collect();
        // The commonest length is taken as meant, so that the odd row gets the blame.
        let usual = rows
            .iter()
            .rev()
            .map(|(row, _)| row.len())
            .max_by_key(|&length| rows.iter().filter(|(row, _)| row.len() == length).count());
        let width = width.or(usual).unwrap_or(0);
        if let Some((row, place)) = rows.iter().find(|(row, _)| row.len() > MAX_SIDE) {
            reader.error(
                place.clone(),
                format!(
                    "this row has {} cells, over the limit of {MAX_SIDE}×{MAX_SIDE}",
                    row.len()
                ),
            );
            return None;
        }
        let mut picture = Vec::new();
        for (row, place) in rows {
            if row.len() != width {
                reader
                    .error(
                        place.clone(),
                        format!(
                            "this row has {} cells, but the board is {width} wide",
                            row.len()
                        ),
                    )
                    .help("every row has the same length; `_` is a hole");
            }
            let mut marks: Vec<_> = row
                .into_iter()
                .map(|(character, place)| mark(reader, legend, character, place))
                .collect();
            marks.resize(
                width,
                Mark {
                    character: '_',
                    words: None,
                    place,
                },
            );
            picture.push(marks);
        }
        Some(Self(picture))
    }

    fn lay_floor(&mut self, reader: &mut Reader, expr: &Expr, legend: &mut Legend) {
        let Some(floor) = Self::read(reader, expr, legend, Some(self.width()), MAX_SIDE) else {
            return;
        };
        if floor.0.len() != self.0.len() {
            reader.error(
                span(expr),
                format!(
                    "`floor` has {} rows, but the board has {}",
                    floor.0.len(),
                    self.0.len()
                ),
            );
        }
        let has_jelly = |words: &[Word]| words.iter().any(|word| matches!(word, Word::Jelly(_)));
        for (mark, beneath) in self
            .0
            .iter_mut()
            .flatten()
            .zip(floor.0.into_iter().flatten())
        {
            let Some(under) = beneath.words.filter(|words| !words.is_empty()) else {
                continue;
            };
            let under: Vec<_> = if under == [Word::Empty] {
                under
            } else {
                under
                    .into_iter()
                    .filter(|&word| word != Word::Empty)
                    .collect()
            };
            let fault = match &mut mark.words {
                _ if !under
                    .iter()
                    .all(|word| matches!(word, Word::Jelly(_) | Word::Exit)) =>
                {
                    "`floor` holds only `Jelly` and `Exit`, and `.` or `_` for nothing"
                }
                None => "this floor lies under a hole",
                Some(words) if has_jelly(words) && has_jelly(&under) => {
                    "this cell gets Jelly from both `floor` and `board`"
                }
                Some(words) => {
                    words.retain(|word| !under.contains(word));
                    words.extend(under);
                    continue;
                }
            };
            reader.error(beneath.place, fault);
        }
    }

    /// For each column, the pieces in the order that they enter.
    pub fn read_above(
        reader: &mut Reader,
        expr: &Expr,
        legend: &mut Legend,
        width: usize,
    ) -> Vec<Vec<Pattern>> {
        let mut queues = vec![Vec::new(); width];
        for row in Self::read(reader, expr, legend, Some(width), MAX_ROWS_ABOVE)
            .into_iter()
            .flat_map(|picture| picture.0)
            .rev()
        {
            for (queue, mark) in queues.iter_mut().zip(row) {
                let Some(words) = mark.words.filter(|words| words != &[Word::Empty]) else {
                    continue;
                };
                match loose_piece(&words) {
                    Some(piece) => queue.push(piece),
                    None => reader
                        .error(mark.place, "only loose pieces can wait `above`")
                        .help("covers, blocks and Jelly belong on the board"),
                }
            }
        }
        queues
    }

    /// Pairs the portals' ends. Of two `Portal`s, the first in reading order is the entrance.
    pub fn portals(&self, reader: &mut Reader) -> Vec<Portal> {
        let mut ends = Vec::new();
        for (row, marks) in (0..).zip(&self.0) {
            for (column, mark) in (0..).zip(marks) {
                ends.extend(mark.words.iter().flatten().filter_map(|word| match *word {
                    Word::Portal(id) => Some((id, false, Cell::new(column, row))),
                    Word::PortalOut(id) => Some((id, true, Cell::new(column, row))),
                    _ => None,
                }));
            }
        }
        ends.sort();
        let mut portals: Vec<Portal> = Vec::new();
        for pair in ends.chunk_by(|a, b| a.0 == b.0) {
            match *pair {
                [(_, false, entrance), (_, _, outlet)]
                    if entrance != outlet
                        && portals
                            .iter()
                            .all(|other| other.entrance != entrance && other.outlet != outlet) =>
                {
                    portals.push(Portal { entrance, outlet });
                }
                _ => {
                    let (id, _, cell) = pair[0];
                    reader
                        .error(
                            self.place(cell),
                            format!("portal {id} needs two cells of its own"),
                        )
                        .help(format!("draw one `Portal({id})` and one `PortalOut({id})`"));
                }
            }
        }
        portals
    }
}

/// A row's characters, less its spaces.
fn characters(reader: &mut Reader, row: &Expr) -> Option<Vec<(char, Span)>> {
    let Expr::String(text) = row else {
        return reader.expected(row, "a row in double quotes");
    };
    // A row with escapes has no simple place for each character.
    let start = text
        .raw
        .get(1..)
        .filter(|raw| raw.starts_with(&text.value))
        .map(|_| span(row).start + 1);
    let place = |offset: usize, character: char| {
        start.map_or(span(row), |start| {
            start + offset..start + offset + character.len_utf8()
        })
    };
    Some(
        text.value
            .char_indices()
            .filter(|(_, character)| !character.is_whitespace())
            .map(|(offset, character)| (character, place(offset, character)))
            .collect(),
    )
}

fn mark(reader: &mut Reader, legend: &mut Legend, character: char, place: Span) -> Mark {
    let words = legend.words(character);
    if words.is_none() && character != '_' && !legend.unknown.contains(&character) {
        legend.unknown.push(character);
        let other_case = if character.is_ascii_lowercase() {
            character.to_ascii_uppercase()
        } else {
            character.to_ascii_lowercase()
        };
        let guess = legend
            .words(other_case)
            .map(|_| format!("did you mean `{other_case}`? Or "))
            .unwrap_or_default();
        reader
            .error(place.clone(), format!("unknown character `{character}`"))
            .help(format!(
                "{guess}add it to the legend, as in `legend: {{'{character}': [Jelly(1)]}}`"
            ));
    }
    Mark {
        character,
        words: (character != '_').then(|| words.unwrap_or_default()),
        place,
    }
}
