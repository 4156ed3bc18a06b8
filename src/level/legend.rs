//! What the characters of a picture mean.

use ron2::ast::Expr;

use super::reader::{Reader, Span, call, span};
use crate::rules::{Color, Mode, Pattern, Piece, Plot, Style, Word, WordError};

pub struct Meaning {
    pub character: char,
    pub place: Span,
    pub words: Vec<Word>,
    /// False if `words` lacks one that could not be read.
    pub is_whole: bool,
    pub used: bool,
}

#[derive(Default)]
pub struct Legend {
    pub meanings: Vec<Meaning>,
    /// The characters that a picture has and the legend lacks.
    pub unknown: Vec<char>,
}

/// The words of a built-in character other than the hole's.
pub fn built_in(character: char) -> Option<Vec<Word>> {
    match character {
        '.' => Some(Vec::new()),
        '-' => Some(vec![Word::Empty]),
        _ => Color::from_letter(character).map(|color| vec![Word::Color(color)]),
    }
}

impl Legend {
    pub fn read(reader: &mut Reader, expr: &Expr, mode: Mode) -> Self {
        let entries = reader.map(expr, |reader, key| match key {
            Expr::Char(key) => Some(key.value),
            Expr::String(text) if text.value.chars().count() == 1 => text.value.chars().next(),
            _ => reader.expected(key, "one character in single quotes, such as 'j'"),
        });
        let mut legend = Self::default();
        for (character, place, value) in entries {
            let words = read_words(reader, value, mode);
            if character == '_' || character.is_whitespace() || built_in(character).is_some() {
                reader
                    .error(
                        place,
                        format!("the character `{character}` is built in and cannot be redefined"),
                    )
                    .help("use another, such as a small letter");
            } else {
                let is_whole = matches!(value, Expr::Seq(list) if list.items.len() == words.len());
                legend.meanings.push(Meaning {
                    character,
                    place,
                    words,
                    is_whole,
                    used: false,
                });
            }
        }
        legend
    }

    /// Whether every character that is drawn has all of its meaning.
    pub fn is_understood(&self) -> bool {
        self.unknown.is_empty()
            && self
                .meanings
                .iter()
                .all(|meaning| meaning.is_whole || !meaning.used)
    }

    pub fn words(&mut self, character: char) -> Option<Vec<Word>> {
        built_in(character).or_else(|| {
            let meaning = self
                .meanings
                .iter_mut()
                .find(|meaning| meaning.character == character)?;
            meaning.used = true;
            Some(meaning.words.clone())
        })
    }
}

/// A list of words that fit in one cell.
pub fn read_words(reader: &mut Reader, expr: &Expr, mode: Mode) -> Vec<Word> {
    let mut words = Vec::new();
    for item in reader.list(expr) {
        let Some(word) = read_word(reader, item) else {
            continue;
        };
        if !word.exists_in(mode) {
            reader.error(span(item), format!("{mode} mode has no `{word}`"));
        }
        words.push(word);
        if let Err(clash) = plot_of(&words) {
            reader.error(span(item), clash);
            words.pop();
        }
    }
    words
}

fn read_word(reader: &mut Reader, expr: &Expr) -> Option<Word> {
    let (name, arguments) = call(expr)
        .or_else(|| reader.expected(expr, "a word with no quotes, such as `Jelly(1)`"))?;
    let argument = match arguments[..] {
        [] => None,
        [Expr::Number(number)] => Some(&*number.raw),
        [other] => Some(call(other).map_or("", |(name, _)| name)),
        _ => Some(""),
    };
    match Word::new(name, argument) {
        Ok(word) => return Some(word),
        Err(WordError::Unknown(_)) => {
            reader.unknown(span(expr), "word", name, &Word::names().collect::<Vec<_>>())
        }
        Err(error) => _ = reader.error(span(expr), error.to_string()),
    }
    None
}

fn clash(first: Word, second: Word) -> bool {
    use Word::*;
    let is_occupant = |word| {
        matches!(
            word,
            Color(_) | Style(_) | Rainbow | Swirl | Cherry | Cover(_) | Block(_) | Empty
        )
    };
    match (first, second) {
        (Color(_), Style(_) | Cover(_))
        | (Style(_), Color(_) | Cover(_))
        | (Cover(_), Color(_) | Style(_) | Rainbow)
        | (Rainbow, Cover(_)) => false,
        (Block(block), Conveyor(_) | Portal(_) | PortalOut(_))
        | (Conveyor(_) | Portal(_) | PortalOut(_), Block(block)) => block.is_permanent(),
        _ => {
            (is_occupant(first) && is_occupant(second))
                || std::mem::discriminant(&first) == std::mem::discriminant(&second)
        }
    }
}

/// The cell that legend words describe, or why they cannot share one.
pub fn plot_of(words: &[Word]) -> Result<Plot, String> {
    let mut plot = Plot::default();
    let (mut color, mut style, mut other, mut empty) = (None, Style::Plain, None, false);
    for (index, &word) in words.iter().enumerate() {
        if let Some(earlier) = words[..index].iter().find(|&&earlier| clash(earlier, word)) {
            return Err(format!("`{earlier}` and `{word}` cannot be in one cell"));
        }
        match word {
            Word::Color(named) => color = Some(named),
            Word::Style(named) => style = named,
            Word::Rainbow => other = Some(Piece::Rainbow),
            Word::Swirl => other = Some(Piece::Swirl),
            Word::Cherry => other = Some(Piece::Cherry),
            Word::Cover(cover) => plot.cover = Some(cover),
            Word::Block(block) => plot.block = Some(block),
            Word::Jelly(layers) => plot.jelly = layers,
            Word::Empty => empty = true,
            Word::Exit => plot.exit = true,
            Word::Conveyor(direction) => plot.conveyor = Some(direction),
            Word::Portal(_) | Word::PortalOut(_) => {}
        }
    }
    let piece = other
        .or(color.map(|color| Piece::Candy(color, style)))
        .map_or(Pattern::Dealt(style), Pattern::Exact);
    plot.piece = (!empty && plot.block.is_none()).then_some(piece);
    Ok(plot)
}

/// The piece, if the words describe a loose one and nothing else.
pub fn loose_piece(words: &[Word]) -> Option<Pattern> {
    let only_piece = words.iter().all(|word| {
        matches!(
            word,
            Word::Color(_) | Word::Style(_) | Word::Rainbow | Word::Swirl | Word::Cherry
        )
    });
    plot_of(words).ok()?.piece.filter(|_| only_piece)
}
