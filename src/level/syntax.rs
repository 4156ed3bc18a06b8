//! Parses every file that a designer writes into RON's syntax tree.
//!
//! The parser recovers from an error at a cost that has no bound: a hundred bytes can take
//! gigabytes. So it is only given text whose grammar has been checked here, by a pass that stops
//! at the first fault.

use std::{iter::Peekable, slice, sync::LazyLock};

use ron2::{
    __internal::Lexer,
    ast::{Expr, parse_document},
};

use super::{
    diagnostic::{Diagnostic, Span},
    typing::typing_faults,
};

/// How deeply brackets may nest. A level needs five.
const MAX_DEPTH: usize = 32;
/// The most names, numbers, texts and punctuation marks. The tree takes hundreds of bytes for each.
const MAX_TOKENS: usize = 100_000;
/// The most characters of an unexpected token that an error quotes.
const LONGEST_QUOTED_TOKEN: usize = 20;
/// The words that are whole values, and take no brackets.
const KEYWORDS: [&str; 5] = ["true", "false", "None", "inf", "NaN"];
const OPENING_BRACKETS: [&str; 3] = ["(", "[", "{"];
const CLOSING_BRACKETS: [&str; 3] = [")", "]", "}"];

/// The file's one value, or `None` if it holds only comments.
pub(super) fn parse(source: &str) -> Result<Option<Expr<'_>>, Vec<Diagnostic>> {
    let tokens: Vec<_> = tokens(source).take(MAX_TOKENS + 1).collect();
    if let Some(extra) = tokens.get(MAX_TOKENS) {
        let message =
            format!("the file is over the limit of {MAX_TOKENS} values and punctuation marks");
        return Err(vec![Diagnostic::error(Some(extra.span.clone()), message)]);
    }
    let error = match check_and_parse(source, &tokens) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    // A mistyped character explains more than the grammar's error that follows from it.
    let causes = typing_faults(tokens.iter().map(|token| (token.text, token.span.clone())));
    if causes.is_empty() {
        Err(vec![error])
    } else {
        Err(causes)
    }
}

fn check_and_parse<'s>(source: &'s str, tokens: &[Token]) -> Result<Option<Expr<'s>>, Diagnostic> {
    let mut grammar = Grammar {
        tokens: tokens.iter().peekable(),
        end: source.trim_end().len(),
    };
    grammar.document()?;
    match parse_document(source) {
        Ok(document) => Ok(document.value),
        // What is left to go wrong is inside one token, such as a text's escapes.
        Err(error) => {
            let span = error.span().start_offset..error.span().end_offset;
            Err(Diagnostic::error(Some(span), error.kind().to_string()))
        }
    }
}

/// The same value, with no comments and no spaces between its tokens.
pub(super) fn without_comments(source: &str) -> String {
    tokens(source).map(|token| token.text).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Name,
    Literal,
    /// Punctuation, or something that RON does not have.
    Other,
}

struct Token<'s> {
    text: &'s str,
    kind: Kind,
    span: Span,
}

impl Token<'_> {
    fn starts_value(&self) -> bool {
        self.kind != Kind::Other || OPENING_BRACKETS.contains(&self.text)
    }
}

/// The tokens of a text, without its comments and spaces.
fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    Lexer::new(source)
        .filter(|token| !token.text.is_empty())
        .map(|token| Token {
            text: token.text,
            kind: kind_of(token.kind as u8),
            span: token.span.start_offset..token.span.end_offset,
        })
}

/// The lexer's kinds of token cannot be named from outside its crate, so each is recognised by
/// comparing it with that of an example.
fn kind_of(lexer_kind: u8) -> Kind {
    fn kinds_in(examples: &str) -> Vec<u8> {
        Lexer::new(examples).map(|token| token.kind as u8).collect()
    }
    static NAMES: LazyLock<Vec<u8>> = LazyLock::new(|| kinds_in("a"));
    static LITERALS: LazyLock<Vec<u8>> = LazyLock::new(|| kinds_in(r#"1 1.5 "" b"" 'c'"#));

    if NAMES.first() == Some(&lexer_kind) {
        Kind::Name
    } else if LITERALS.contains(&lexer_kind) {
        Kind::Literal
    } else {
        Kind::Other
    }
}

/// A recursive-descent check of RON's grammar. Each rule consumes the tokens that it accepts.
struct Grammar<'t, 's> {
    tokens: Peekable<slice::Iter<'t, Token<'s>>>,
    /// Where the text ends, for an error about a missing token.
    end: usize,
}

impl Grammar<'_, '_> {
    fn document(&mut self) -> Result<(), Diagnostic> {
        while self.skip("#") {
            self.attribute()?;
        }
        if self.tokens.peek().is_some() {
            self.value(0)?;
        }
        if self.tokens.peek().is_some() {
            return Err(self.expected("nothing after the last closing bracket"));
        }
        Ok(())
    }

    /// The rest of `#![enable(implicit_some)]` or `#![type = "Level"]`, which other tools write.
    fn attribute(&mut self) -> Result<(), Diagnostic> {
        self.require("!")?;
        self.require("[")?;
        self.name()?;
        if self.skip("=") {
            let text = self.tokens.next_if(|token| token.text.starts_with('"'));
            if text.is_none() {
                return Err(self.expected("a text"));
            }
        } else if self.skip("(") {
            self.items(")", Self::name)?;
        }
        self.require("]")
    }

    fn value(&mut self, depth: usize) -> Result<(), Diagnostic> {
        let Some(token) = self.tokens.next_if(|token| token.starts_value()) else {
            return Err(self.expected("a value"));
        };
        if depth > MAX_DEPTH {
            let message = format!("brackets are nested over the limit of {MAX_DEPTH} deep");
            return Err(Diagnostic::error(Some(token.span.clone()), message));
        }
        match token.text {
            "[" => self.items("]", |grammar| grammar.value(depth + 1)),
            "{" => self.items("}", |grammar| grammar.map_entry(depth + 1)),
            "(" => self.round_brackets(depth),
            "Some" => {
                self.require("(")?;
                self.value(depth + 1)?;
                self.require(")")
            }
            word => {
                let may_take_brackets = token.kind == Kind::Name && !KEYWORDS.contains(&word);
                if may_take_brackets && self.skip("(") {
                    self.round_brackets(depth)?;
                }
                Ok(())
            }
        }
    }

    fn map_entry(&mut self, depth: usize) -> Result<(), Diagnostic> {
        self.value(depth)?;
        self.require(":")?;
        self.value(depth)
    }

    /// The rest of `(moves: 9, seed: 1)` or of `(Red, 9)`. The first item says which.
    fn round_brackets(&mut self, depth: usize) -> Result<(), Diagnostic> {
        let mut ahead = self.tokens.clone();
        let has_fields = ahead.next().is_some_and(|first| first.kind == Kind::Name)
            && ahead.next().is_some_and(|second| second.text == ":");
        self.items(")", |grammar| {
            if has_fields {
                grammar.name()?;
                grammar.require(":")?;
            }
            grammar.value(depth + 1)
        })
    }

    /// Items with commas between them, and perhaps one after the last, up to the closing bracket.
    fn items(
        &mut self,
        closer: &str,
        item: impl Fn(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        while !self.skip(closer) {
            let next = self.tokens.peek();
            if next.is_none_or(|token| CLOSING_BRACKETS.contains(&token.text)) {
                return Err(self.expected(&format!("`{closer}`")));
            }
            item(self)?;
            if !self.skip(",") && self.tokens.peek().is_none_or(|token| token.text != closer) {
                return Err(self.expected(&format!("a comma or `{closer}`")));
            }
        }
        Ok(())
    }

    fn name(&mut self) -> Result<(), Diagnostic> {
        match self.tokens.next_if(|token| token.kind == Kind::Name) {
            Some(_) => Ok(()),
            None => Err(self.expected("a field's name")),
        }
    }

    /// Consumes this punctuation if it comes next, and says whether it did.
    fn skip(&mut self, punctuation: &str) -> bool {
        self.tokens
            .next_if(|token| token.text == punctuation)
            .is_some()
    }

    fn require(&mut self, punctuation: &str) -> Result<(), Diagnostic> {
        if self.skip(punctuation) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{punctuation}`")))
        }
    }

    /// An error at the next token.
    fn expected(&mut self, what: &str) -> Diagnostic {
        let Some(token) = self.tokens.peek() else {
            let message = format!("expected {what}, but the file ends here");
            return Diagnostic::error(Some(self.end..self.end), message);
        };
        let first_line = token.text.lines().next().unwrap_or_default();
        let found: String = first_line.chars().take(LONGEST_QUOTED_TOKEN).collect();
        let message = format!("expected {what}, not `{found}`");
        Diagnostic::error(Some(token.span.clone()), message)
    }
}
