//! What the characters of a picture mean.

use ron2::ast::Expr;

use super::{
    diagnostic::Span,
    plot::plot_of,
    reader::{Reader, span, variant},
};
use crate::rules::{Color, Mode, Word, WordError};

/// The character of a place that is not part of the board.
pub(super) const HOLE: char = '_';
/// The character of a candy whose colour is left to chance.
pub(super) const DEALT: char = '.';
/// The character of a cell that starts with nothing in it.
pub(super) const EMPTY: char = '-';

/// One character that a level's `legend` defines.
pub(super) struct Definition {
    pub character: char,
    pub span: Span,
    pub words: Vec<Word>,
    /// False if `words` lacks one that could not be read.
    pub is_whole: bool,
    /// Whether any picture has drawn it so far.
    pub is_used: bool,
}

#[derive(Default)]
pub(super) struct Legend {
    pub definitions: Vec<Definition>,
    /// The characters that a picture has and the legend lacks.
    pub unknown: Vec<char>,
}

/// The words of a built-in character other than the hole's.
pub(super) fn built_in(character: char) -> Option<Vec<Word>> {
    match character {
        DEALT => Some(Vec::new()),
        EMPTY => Some(vec![Word::Empty]),
        _ => Color::from_letter(character).map(|color| vec![Word::Color(color)]),
    }
}

impl Legend {
    pub fn read(reader: &mut Reader, expr: &Expr, mode: Mode) -> Self {
        let mut legend = Self::default();
        for entry in reader.map(expr, read_character) {
            let character = entry.key;
            let words = read_words(reader, entry.value, mode);
            if character == HOLE || character.is_whitespace() || built_in(character).is_some() {
                let message =
                    format!("the character `{character}` is built in and cannot be redefined");
                reader
                    .error(entry.key_span, message)
                    .help("use another, such as a small letter");
                continue;
            }
            let is_whole =
                matches!(entry.value, Expr::Seq(list) if list.items.len() == words.len());
            legend.definitions.push(Definition {
                character,
                span: entry.key_span,
                words,
                is_whole,
                is_used: false,
            });
        }
        legend
    }

    /// Whether every character that is drawn has all of its meaning.
    pub fn is_understood(&self) -> bool {
        let is_drawn_but_misread = |entry: &Definition| entry.is_used && !entry.is_whole;
        self.unknown.is_empty() && !self.definitions.iter().any(is_drawn_but_misread)
    }

    /// A character's words, whether it is built in or defined. This marks it as used.
    pub fn look_up(&mut self, character: char) -> Option<Vec<Word>> {
        if let Some(words) = built_in(character) {
            return Some(words);
        }
        let definition = self
            .definitions
            .iter_mut()
            .find(|definition| definition.character == character)?;
        definition.is_used = true;
        Some(definition.words.clone())
    }
}

fn read_character(reader: &mut Reader, expr: &Expr) -> Option<char> {
    match expr {
        Expr::Char(character) => Some(character.value),
        Expr::String(text) if text.value.chars().count() == 1 => text.value.chars().next(),
        _ => {
            reader.expected(expr, "one character in single quotes, such as 'j'");
            None
        }
    }
}

/// A list of words that fit in one cell. A word that clashes with an earlier one is left out.
pub(super) fn read_words(reader: &mut Reader, expr: &Expr, mode: Mode) -> Vec<Word> {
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
    /// No word takes this argument, so `Word::new` answers with what the word does take.
    const FAULTY_ARGUMENT: &str = "";

    let Some((name, arguments)) = variant(expr) else {
        reader.expected(expr, "a word with no quotes, such as `Jelly(1)`");
        return None;
    };
    let argument = match arguments[..] {
        [] => None,
        [Expr::Number(number)] => Some(&*number.raw),
        [other] => Some(variant(other).map_or(FAULTY_ARGUMENT, |(name, _)| name)),
        _ => Some(FAULTY_ARGUMENT),
    };
    match Word::new(name, argument) {
        Ok(word) => Some(word),
        Err(WordError::Unknown(_)) => {
            let known: Vec<_> = Word::names().collect();
            reader.unknown(span(expr), "word", name, &known);
            None
        }
        Err(error) => {
            reader.error(span(expr), error.to_string());
            None
        }
    }
}
