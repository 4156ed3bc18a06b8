//! Text → RON's syntax tree, for every file that a designer writes.
//!
//! The parser recovers from an error at a cost that has no bound: a hundred bytes can take gigabytes. So it is only
//! given text whose grammar has been checked here, by a pass that stops at the first fault.

use std::{iter::Peekable, sync::LazyLock};

use ron2::{
    __internal::Lexer,
    ast::{Expr, parse_document},
};

use super::{Diagnostic, reader::Span, typing::typing_faults};

/// A level nests five deep.
const MAX_DEPTH: usize = 32;
/// Names, numbers, texts and punctuation marks. The tree takes hundreds of bytes for each.
const MAX_TOKENS: usize = 100_000;
/// The words that are whole values, and take no brackets.
const KEYWORDS: [&str; 5] = ["true", "false", "None", "inf", "NaN"];

/// The file's one value; `None` if it holds only comments.
pub fn parse(source: &str) -> Result<Option<Expr<'_>>, Vec<Diagnostic>> {
    let tokens: Vec<_> = tokens(source).take(MAX_TOKENS + 1).collect();
    if let Some(extra) = tokens.get(MAX_TOKENS) {
        let message =
            format!("the file is over the limit of {MAX_TOKENS} values and punctuation marks");
        return Err(vec![Diagnostic::error(Some(extra.place.clone()), message)]);
    }
    let mut grammar = Grammar {
        tokens: tokens.iter().peekable(),
        end: source.trim_end().len(),
    };
    let parsed = grammar.document().and_then(|()| {
        // What is left to go wrong is inside one token, such as a text's escapes.
        parse_document(source).map_err(|error| {
            Diagnostic::error(
                Some(error.span().start_offset..error.span().end_offset),
                error.kind().to_string(),
            )
        })
    });
    match parsed {
        Ok(document) => Ok(document.value),
        Err(error) => {
            let causes =
                typing_faults(tokens.iter().map(|token| (token.text, token.place.clone())));
            Err(if causes.is_empty() {
                vec![error]
            } else {
                causes
            })
        }
    }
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
    place: Span,
}

/// Without comments and spaces.
fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    // The lexer's kinds of token cannot be named from outside, so each is known by an example.
    static KINDS: LazyLock<Vec<u8>> = LazyLock::new(|| {
        Lexer::new("a 1 1.5 \"\" b\"\" 'c'")
            .map(|token| token.kind as u8)
            .collect()
    });
    Lexer::new(source)
        .filter(|token| !token.text.is_empty())
        .map(|token| Token {
            text: token.text,
            kind: match KINDS.iter().position(|&kind| kind == token.kind as u8) {
                Some(0) => Kind::Name,
                Some(_) => Kind::Literal,
                None => Kind::Other,
            },
            place: token.span.start_offset..token.span.end_offset,
        })
}

struct Grammar<'t, 's> {
    tokens: Peekable<std::slice::Iter<'t, Token<'s>>>,
    /// Where the text ends.
    end: usize,
}

type Checked = Result<(), Diagnostic>;

impl Grammar<'_, '_> {
    fn document(&mut self) -> Checked {
        while self.skip("#") {
            self.attribute()?;
        }
        if self.tokens.peek().is_some() {
            self.value(0)?;
        }
        if self.tokens.peek().is_some() {
            Err(self.expected("nothing after the last closing bracket"))
        } else {
            Ok(())
        }
    }

    /// The rest of `#![enable(implicit_some)]` or `#![type = "Level"]`, which other tools write.
    fn attribute(&mut self) -> Checked {
        self.require("!")?;
        self.require("[")?;
        self.name()?;
        if self.skip("=") {
            self.tokens
                .next_if(|token| token.text.starts_with('"'))
                .ok_or_else(|| self.expected("a text"))?;
        } else if self.skip("(") {
            self.items(")", Self::name)?;
        }
        self.require("]")
    }

    fn value(&mut self, depth: usize) -> Checked {
        let Some(token) = self
            .tokens
            .next_if(|token| token.kind != Kind::Other || ["(", "[", "{"].contains(&token.text))
        else {
            return Err(self.expected("a value"));
        };
        if depth > MAX_DEPTH {
            let message = format!("brackets are nested over the limit of {MAX_DEPTH} deep");
            return Err(Diagnostic::error(Some(token.place.clone()), message));
        }
        let inner = |grammar: &mut Self| grammar.value(depth + 1);
        match token.text {
            "[" => self.items("]", inner),
            "{" => self.items("}", |grammar| {
                inner(grammar)
                    .and_then(|()| grammar.require(":"))
                    .and_then(|()| inner(grammar))
            }),
            "(" => self.round_brackets(depth),
            "Some" => self
                .require("(")
                .and_then(|()| inner(self))
                .and_then(|()| self.require(")")),
            name if token.kind == Kind::Name && !KEYWORDS.contains(&name) && self.skip("(") => {
                self.round_brackets(depth)
            }
            _ => Ok(()),
        }
    }

    /// The rest of `(moves: 9, seed: 1)` or of `(Red, 9)`. The first item says which.
    fn round_brackets(&mut self, depth: usize) -> Checked {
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
    fn items(&mut self, closer: &str, item: impl Fn(&mut Self) -> Checked) -> Checked {
        while !self.skip(closer) {
            if self
                .tokens
                .peek()
                .is_none_or(|token| [")", "]", "}"].contains(&token.text))
            {
                return Err(self.expected(&format!("`{closer}`")));
            }
            item(self)?;
            if !self.skip(",") && self.tokens.peek().is_none_or(|token| token.text != closer) {
                return Err(self.expected(&format!("a comma or `{closer}`")));
            }
        }
        Ok(())
    }

    fn name(&mut self) -> Checked {
        self.tokens
            .next_if(|token| token.kind == Kind::Name)
            .map(drop)
            .ok_or_else(|| self.expected("a field's name"))
    }

    fn skip(&mut self, punctuation: &str) -> bool {
        self.tokens
            .next_if(|token| token.text == punctuation)
            .is_some()
    }

    fn require(&mut self, punctuation: &str) -> Checked {
        if self.skip(punctuation) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{punctuation}`")))
        }
    }

    fn expected(&mut self, what: &str) -> Diagnostic {
        let Some(token) = self.tokens.peek() else {
            return Diagnostic::error(
                Some(self.end..self.end),
                format!("expected {what}, but the file ends here"),
            );
        };
        let found: String = token
            .text
            .lines()
            .next()
            .unwrap_or_default()
            .chars()
            .take(20)
            .collect();
        Diagnostic::error(
            Some(token.place.clone()),
            format!("expected {what}, not `{found}`"),
        )
    }
}
