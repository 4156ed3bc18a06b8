//! Reads the fields that are drawn as rows of characters: `board`, `floor` and `above`.

use ron2::ast::Expr;

use super::{
    diagnostic::Span,
    legend::{DEALT, HOLE, Legend},
    plot::{loose_piece, plot_of},
    reader::{Reader, Record, span},
};
use crate::rules::{Cell, MAX_SIDE, Pattern, Plot, Portal, Word};

const MAX_ROWS_ABOVE: usize = 200;

/// One character of a picture, with its meaning.
#[derive(Clone, Debug)]
pub(super) struct Symbol {
    pub character: char,
    /// `None` for a hole.
    pub words: Option<Vec<Word>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct Picture {
    /// From the top, and all of one length.
    pub rows: Vec<Vec<Symbol>>,
}

/// A row as it was typed, less its spaces.
struct TypedRow {
    characters: Vec<(char, Span)>,
    span: Span,
}

/// They sort so that the two ends of a portal are together, with the entrance first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PortalEnd {
    id: u8,
    is_marked_outlet: bool,
    cell: Cell,
}

impl Picture {
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// Where the text draws a cell.
    pub fn span_of(&self, cell: Cell) -> Span {
        let symbol = &self.rows[usize::from(cell.row)][usize::from(cell.column)];
        symbol.span.clone()
    }

    /// The level's `board` or `size`, with `floor` laid beneath it.
    pub fn read_board(reader: &mut Reader, level: &Record, legend: &mut Legend) -> Option<Self> {
        let mut board = match (level.get("board"), level.get("size")) {
            (Some(board), None) => Self::read_drawn_board(reader, board, legend)?,
            (None, Some(size)) => Self::read_size(reader, size)?,
            (Some(board), Some(size)) => {
                // The size is read only for its errors.
                Self::read_size(reader, size);
                reader
                    .error(span(size), "a level has `board` or `size`, not both")
                    .help("remove `size`");
                Self::read_drawn_board(reader, board, legend)?
            }
            (None, None) => {
                reader.expected(level.expr, "a `board` or a `size` field in the level");
                return None;
            }
        };
        if let Some(floor) = level.get("floor") {
            board.lay_floor(reader, floor, legend);
        }
        Some(board)
    }

    /// A full rectangle of dealt candies.
    fn read_size(reader: &mut Reader, expr: &Expr) -> Option<Self> {
        let (width, height) = reader.number_pair(expr, 1..=MAX_SIDE, "(9, 9)")?;
        let dealt = Symbol {
            character: DEALT,
            words: Some(Vec::new()),
            span: span(expr),
        };
        let rows = vec![vec![dealt; width]; height];
        Some(Self { rows })
    }

    fn read_drawn_board(reader: &mut Reader, expr: &Expr, legend: &mut Legend) -> Option<Self> {
        let board = Self::read(reader, expr, legend, None, MAX_SIDE)?;
        let mut symbols = board.rows.iter().flatten();
        if symbols.all(|symbol| symbol.words.is_none()) {
            reader.expected(expr, "at least one cell in the board");
            return None;
        }
        Some(board)
    }

    /// With no `width` given, the commonest length of a row is taken as meant, so that the odd row
    /// gets the blame. A row of another length is cut, or filled out with holes.
    fn read(
        reader: &mut Reader,
        expr: &Expr,
        legend: &mut Legend,
        width: Option<usize>,
        most_rows: usize,
    ) -> Option<Self> {
        let typed_rows = read_rows(reader, expr, most_rows)?;
        let width = width.unwrap_or_else(|| commonest_length(&typed_rows));
        let mut rows = Vec::new();
        for typed in typed_rows {
            let length = typed.characters.len();
            if length != width {
                let message = format!("this row has {length} cells, but the board is {width} wide");
                reader
                    .error(typed.span.clone(), message)
                    .help("every row has the same length; `_` is a hole");
            }
            let mut row = Vec::new();
            for (character, span) in typed.characters {
                row.push(read_symbol(reader, legend, character, span));
            }
            row.resize(width, Symbol::hole(typed.span));
            rows.push(row);
        }
        Some(Self { rows })
    }

    /// Adds the words of `floor` to the cells over them.
    fn lay_floor(&mut self, reader: &mut Reader, expr: &Expr, legend: &mut Legend) {
        let Some(floor) = Self::read(reader, expr, legend, Some(self.width()), MAX_SIDE) else {
            return;
        };
        let floor_rows = floor.rows.len();
        let board_rows = self.rows.len();
        if floor_rows != board_rows {
            let message = format!("`floor` has {floor_rows} rows, but the board has {board_rows}");
            reader.error(span(expr), message);
        }
        let symbols = self.rows.iter_mut().flatten();
        for (symbol, beneath) in symbols.zip(floor.rows.into_iter().flatten()) {
            if let Err(fault) = symbol.add_floor(beneath.words.unwrap_or_default()) {
                reader.error(beneath.span, fault);
            }
        }
    }

    /// For each column, the pieces of `above` in the order that they enter.
    pub fn read_above(
        reader: &mut Reader,
        expr: &Expr,
        legend: &mut Legend,
        width: usize,
    ) -> Vec<Vec<Pattern>> {
        let mut queues = vec![Vec::new(); width];
        let Some(above) = Self::read(reader, expr, legend, Some(width), MAX_ROWS_ABOVE) else {
            return queues;
        };
        for row in above.rows.into_iter().rev() {
            for (queue, symbol) in queues.iter_mut().zip(row) {
                let Some(words) = symbol.words else {
                    continue;
                };
                if let Some(piece) = loose_piece(&words) {
                    queue.push(piece);
                } else if words != [Word::Empty] {
                    reader
                        .error(symbol.span, "only loose pieces can wait `above`")
                        .help("covers, blocks and Jelly belong on the board");
                }
            }
        }
        queues
    }

    /// Every place in reading order, with `None` for a hole.
    pub fn plots(&self) -> Vec<Option<Plot>> {
        self.rows.iter().flatten().map(Symbol::plot).collect()
    }

    /// Pairs the portals' ends. Of two `Portal`s, the first in reading order is the entrance.
    pub fn portals(&self, reader: &mut Reader) -> Vec<Portal> {
        let mut ends = self.portal_ends();
        ends.sort();
        let mut portals = Vec::new();
        for same_id in ends.chunk_by(|first, second| first.id == second.id) {
            if let Some(portal) = pair_ends(same_id, &portals) {
                portals.push(portal);
                continue;
            }
            let PortalEnd { id, cell, .. } = same_id[0];
            let message = format!("portal {id} needs two cells of its own");
            reader
                .error(self.span_of(cell), message)
                .help(format!("draw one `Portal({id})` and one `PortalOut({id})`"));
        }
        portals
    }

    fn portal_ends(&self) -> Vec<PortalEnd> {
        let mut ends = Vec::new();
        for (row, symbols) in (0..).zip(&self.rows) {
            for (column, symbol) in (0..).zip(symbols) {
                for &word in symbol.words.as_deref().unwrap_or_default() {
                    if let Word::Portal(id) | Word::PortalOut(id) = word {
                        ends.push(PortalEnd {
                            id,
                            is_marked_outlet: word == Word::PortalOut(id),
                            cell: Cell::new(column, row),
                        });
                    }
                }
            }
        }
        ends
    }
}

impl Symbol {
    fn hole(span: Span) -> Self {
        Self {
            character: HOLE,
            words: None,
            span,
        }
    }

    fn plot(&self) -> Option<Plot> {
        Some(plot_of(self.words.as_ref()?).unwrap_or_default())
    }

    /// Adds the words that `floor` has beneath this cell, or says why it cannot.
    fn add_floor(&mut self, mut floor: Vec<Word>) -> Result<(), &'static str> {
        if floor.is_empty() {
            return Ok(());
        }
        // A floor may borrow a character of the board such as `[Empty, Jelly(1)]`.
        if floor != [Word::Empty] {
            floor.retain(|&word| word != Word::Empty);
        }
        let is_jelly = |word: &Word| matches!(word, Word::Jelly(_));
        if !floor
            .iter()
            .all(|word| is_jelly(word) || *word == Word::Exit)
        {
            return Err("`floor` holds only `Jelly` and `Exit`, and `.` or `_` for nothing");
        }
        let Some(words) = &mut self.words else {
            return Err("this floor lies under a hole");
        };
        if words.iter().any(is_jelly) && floor.iter().any(is_jelly) {
            return Err("this cell gets Jelly from both `floor` and `board`");
        }
        words.retain(|word| !floor.contains(word));
        words.extend(floor);
        Ok(())
    }
}

/// The portal that the sorted ends of one id make, if they are two cells that no other portal uses
/// in the same way.
fn pair_ends(ends: &[PortalEnd], others: &[Portal]) -> Option<Portal> {
    let [first, second] = ends else {
        return None;
    };
    let entrance = first.cell;
    let outlet = second.cell;
    let is_shared = others
        .iter()
        .any(|other| other.entrance == entrance || other.outlet == outlet);
    if first.is_marked_outlet || entrance == outlet || is_shared {
        return None;
    }
    Some(Portal { entrance, outlet })
}

/// The rows of a picture, unless it is too tall or too wide.
fn read_rows(reader: &mut Reader, expr: &Expr, most_rows: usize) -> Option<Vec<TypedRow>> {
    let items = reader.list(expr);
    if let Some(extra) = items.get(most_rows) {
        let count = items.len();
        let message = format!("there are {count} rows here, over the limit of {most_rows}");
        reader.error(span(extra), message);
        return None;
    }
    let mut rows = Vec::new();
    for item in items {
        if let Some(row) = read_row(reader, item) {
            rows.push(row);
        }
    }
    if let Some(long) = rows.iter().find(|row| row.characters.len() > MAX_SIDE) {
        let length = long.characters.len();
        let message =
            format!("this row has {length} cells, over the limit of {MAX_SIDE}×{MAX_SIDE}");
        reader.error(long.span.clone(), message);
        return None;
    }
    Some(rows)
}

fn read_row(reader: &mut Reader, expr: &Expr) -> Option<TypedRow> {
    let Expr::String(text) = expr else {
        reader.expected(expr, "a row in double quotes");
        return None;
    };
    let row_span = span(expr);
    let after_quote = text.raw.get(1..);
    let is_verbatim = after_quote.is_some_and(|raw| raw.starts_with(&text.value));
    let mut characters = Vec::new();
    for (offset, character) in text.value.char_indices() {
        if character.is_whitespace() {
            continue;
        }
        if is_verbatim {
            let start = row_span.start + 1 + offset;
            characters.push((character, start..start + character.len_utf8()));
        } else {
            // Escapes shift the characters, so errors point at the whole row.
            characters.push((character, row_span.clone()));
        }
    }
    Some(TypedRow {
        characters,
        span: row_span,
    })
}

/// Of two lengths that are equally common, that of the earlier row.
fn commonest_length(rows: &[TypedRow]) -> usize {
    let lengths = || rows.iter().map(|row| row.characters.len());
    let frequency = |length: &usize| lengths().filter(|other| other == length).count();
    lengths().rev().max_by_key(frequency).unwrap_or(0)
}

/// An unknown character is reported the first time that it is drawn, and stands for a dealt candy.
fn read_symbol(reader: &mut Reader, legend: &mut Legend, character: char, span: Span) -> Symbol {
    if character == HOLE {
        return Symbol::hole(span);
    }
    let words = legend.look_up(character);
    if words.is_none() && !legend.unknown.contains(&character) {
        legend.unknown.push(character);
        reader
            .error(span.clone(), format!("unknown character `{character}`"))
            .help(help_for_unknown(legend, character));
    }
    Symbol {
        character,
        words: Some(words.unwrap_or_default()),
        span,
    }
}

fn help_for_unknown(legend: &mut Legend, character: char) -> String {
    let other_case = if character.is_ascii_lowercase() {
        character.to_ascii_uppercase()
    } else {
        character.to_ascii_lowercase()
    };
    let advice = format!("add it to the legend, as in `legend: {{'{character}': [Jelly(1)]}}`");
    if legend.look_up(other_case).is_some() {
        format!("did you mean `{other_case}`? Or {advice}")
    } else {
        advice
    }
}
