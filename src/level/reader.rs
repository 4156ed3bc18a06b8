//! Reads typed values out of RON's syntax tree.
//!
//! A value that is wrong is reported and gives `None`, and reading goes on, so that a designer
//! sees every error of a file at once.

use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive, str::FromStr};

use ron2::ast::{Expr, StructBody, StructField};
use strum::VariantNames;

use super::{
    diagnostic::{Diagnostic, Severity, Span},
    syntax,
    text::{Text, shortened},
};

const MAX_MAP_ENTRIES: usize = 1000;
/// The most characters of an unknown name that are quoted, and compared with the known ones.
const LONGEST_QUOTED_NAME: usize = 40;
/// A known name is suggested if at most one in this many of its letters was mistyped.
const LETTERS_PER_TYPO: usize = 3;

pub(super) fn span(expr: &Expr) -> Span {
    expr.span().start_offset..expr.span().end_offset
}

pub(super) fn name_span(field: &StructField) -> Span {
    field.name.span.start_offset..field.name.span.end_offset
}

/// The fields between round brackets, whatever name stands before them.
pub(super) fn struct_fields<'e, 's>(expr: &'e Expr<'s>) -> Option<&'e [StructField<'s>]> {
    match expr {
        Expr::Unit(_) => Some(&[]),
        Expr::AnonStruct(record) => Some(&record.fields),
        Expr::Struct(record) => match record.body.as_ref()? {
            StructBody::Fields(body) => Some(&body.fields),
            StructBody::Tuple(_) => None,
        },
        _ => None,
    }
}

/// The values between square or round brackets.
pub(super) fn items<'e, 's>(expr: &'e Expr<'s>) -> Option<Vec<&'e Expr<'s>>> {
    match expr {
        Expr::Seq(list) => Some(list.items.iter().map(|item| &item.expr).collect()),
        Expr::Tuple(tuple) => Some(tuple.elements.iter().map(|item| &item.expr).collect()),
        _ => None,
    }
}

/// The name and the arguments of an enum's variant, such as `Collect(Red, 3)` or just `Red`.
pub(super) fn variant<'e, 's>(expr: &'e Expr<'s>) -> Option<(&'e str, Vec<&'e Expr<'s>>)> {
    let Expr::Struct(word) = expr else {
        return None;
    };
    let arguments = match &word.body {
        None => Vec::new(),
        Some(StructBody::Tuple(body)) => body.elements.iter().map(|item| &item.expr).collect(),
        Some(StructBody::Fields(_)) => return None,
    };
    Some((&word.name.name, arguments))
}

/// A value with named fields, such as `(every: 3, most: 1)`.
pub(super) struct Record<'e, 's> {
    /// The whole value, which an error about a missing field points at.
    pub expr: &'e Expr<'s>,
    /// Each under its proper name, whatever letter case was typed.
    fields: Vec<(&'static str, &'e Expr<'s>)>,
}

impl<'e, 's> Record<'e, 's> {
    pub fn get(&self, name: &str) -> Option<&'e Expr<'s>> {
        let (_, value) = self.fields.iter().find(|(known, _)| *known == name)?;
        Some(value)
    }

    /// The span of each field's value.
    pub fn spans(&self) -> Vec<(&'static str, Span)> {
        self.fields
            .iter()
            .map(|(name, expr)| (*name, span(expr)))
            .collect()
    }
}

/// One `key: value` of a map, with its key already read.
pub(super) struct MapEntry<'e, 's, K> {
    pub key: K,
    pub key_span: Span,
    pub value: &'e Expr<'s>,
}

/// Collects the errors and warnings of one file while its values are read.
#[derive(Default)]
pub(super) struct Reader {
    pub diagnostics: Vec<Diagnostic>,
}

impl Reader {
    /// Reports an error, and returns it so that the caller can add help.
    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.diagnostics
            .push_mut(Diagnostic::error(Some(span), message))
    }

    /// Reports a warning, and returns it so that the caller can add help.
    pub fn warn(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.diagnostics
            .push_mut(Diagnostic::warning(Some(span), message))
    }

    /// Reports that a value is not what its place needs.
    pub fn expected(&mut self, expr: &Expr, what: impl Display) {
        let error = self.error(span(expr), format!("expected {what}"));
        if matches!(expr, Expr::Option(_)) {
            error.help("write the value with no `Some(…)`, or leave the field out");
        }
    }

    /// Reports a name that is not among the known ones, and suggests the nearest.
    pub fn unknown(&mut self, span: Span, what: &str, name: &str, known: &[&str]) {
        let name: String = name.chars().take(LONGEST_QUOTED_NAME).collect();
        let help = match likely_meant(&name, known) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("use one of: {}", known.join(", ")),
        };
        self.error(span, format!("unknown {what} `{name}`"))
            .help(help);
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The file's one value. `what` names the kind of file, and `example` is the shortest one.
    pub fn root<'s>(&mut self, source: &'s str, what: &str, example: &str) -> Option<Expr<'s>> {
        match syntax::parse(source) {
            Ok(Some(root)) => return Some(root),
            Ok(None) => {
                let mut error = Diagnostic::error(None, format!("the file holds no {what}"));
                error.help(format!("the shortest {what} is `{example}`"));
                self.diagnostics.push(error);
            }
            Err(faults) => self.diagnostics.extend(faults),
        }
        None
    }

    /// A record whose fields are among `names`. An unknown or a repeated field is an error.
    pub fn record<'e, 's>(
        &mut self,
        expr: &'e Expr<'s>,
        names: &[&'static str],
    ) -> Option<Record<'e, 's>> {
        let Some(fields) = struct_fields(expr) else {
            let what = format!("fields in round brackets, as in `({}: …)`", names[0]);
            self.expected(expr, what);
            return None;
        };
        let mut record = Record {
            expr,
            fields: Vec::new(),
        };
        for field in fields {
            let typed = &field.name.name;
            let Some(name) = names.iter().find(|name| name.eq_ignore_ascii_case(typed)) else {
                self.unknown(name_span(field), "field", typed, names);
                continue;
            };
            if record.get(name).is_some() {
                self.error(name_span(field), format!("the field `{name}` is repeated"))
                    .help("keep one of them");
            } else {
                record.fields.push((name, &field.value));
            }
        }
        Some(record)
    }

    /// A field that the record must have.
    pub fn required<'e, 's>(
        &mut self,
        record: &Record<'e, 's>,
        name: &str,
    ) -> Option<&'e Expr<'s>> {
        let value = record.get(name);
        if value.is_none() {
            self.expected(record.expr, format_args!("a `{name}` field here"));
        }
        value
    }

    /// A list's items; none if it is not a list.
    pub fn list<'e, 's>(&mut self, expr: &'e Expr<'s>) -> Vec<&'e Expr<'s>> {
        let Expr::Seq(list) = expr else {
            self.expected(expr, "a list in square brackets");
            return Vec::new();
        };
        list.items.iter().map(|item| &item.expr).collect()
    }

    /// Two numbers in round or square brackets, each within the range.
    pub fn number_pair<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        expr: &Expr,
        range: RangeInclusive<T>,
        example: &str,
    ) -> Option<(T, T)> {
        let [first, second] = items(expr).unwrap_or_default()[..] else {
            self.expected(expr, format_args!("two numbers, as in `{example}`"));
            return None;
        };
        let first = self.number(first, range.clone());
        let second = self.number(second, range);
        Some((first?, second?))
    }

    /// A map's entries, without those whose key is faulty or repeated.
    pub fn map<'e, 's, K: PartialEq + Display>(
        &mut self,
        expr: &'e Expr<'s>,
        read_key: impl Fn(&mut Self, &Expr) -> Option<K>,
    ) -> Vec<MapEntry<'e, 's, K>> {
        let map = match expr {
            Expr::Map(map) if map.entries.len() <= MAX_MAP_ENTRIES => map,
            _ => {
                let what =
                    format!("up to {MAX_MAP_ENTRIES} `key: value` entries in curly brackets");
                self.expected(expr, what);
                return Vec::new();
            }
        };
        let mut entries: Vec<MapEntry<K>> = Vec::new();
        for entry in &map.entries {
            let Some(key) = read_key(self, &entry.key) else {
                continue;
            };
            let key_span = span(&entry.key);
            if entries.iter().any(|earlier| earlier.key == key) {
                self.error(key_span, format!("the key `{key}` is repeated"))
                    .help("keep one of them");
                continue;
            }
            entries.push(MapEntry {
                key,
                key_span,
                value: &entry.value,
            });
        }
        entries
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        expr: &Expr,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        if let Expr::Number(typed) = expr
            && let Ok(number) = typed.raw.replace('_', "").parse()
            && range.contains(&number)
        {
            return Some(number);
        }
        let takes_fractions = "0.5".parse::<T>().is_ok();
        let kind = if takes_fractions {
            "number"
        } else {
            "whole number"
        };
        let (least, most) = range.into_inner();
        self.expected(expr, format_args!("a {kind} from {least} to {most}"));
        None
    }

    /// `true` or `false`, in any letter case.
    pub fn boolean(&mut self, expr: &Expr) -> Option<bool> {
        if let Expr::Bool(typed) = expr {
            return Some(typed.value);
        }
        if let Some((name, _)) = variant(expr)
            && let Ok(value) = name.to_lowercase().parse()
        {
            return Some(value);
        }
        self.expected(expr, "`true` or `false`");
        None
    }

    pub fn string(&mut self, expr: &Expr) -> Option<String> {
        let Expr::String(text) = expr else {
            self.expected(expr, "text in double quotes");
            return None;
        };
        Some(text.value.clone())
    }

    /// Words for the player, in one language or several, cut to the `most` characters that can be
    /// shown.
    pub fn text(&mut self, expr: &Expr, most: usize) -> Option<Text> {
        let is_translated = matches!(expr, Expr::Map(map) if !map.entries.is_empty());
        if !is_translated {
            return self.shown_string(expr, most).map(Text::Plain);
        }
        let mut translations = BTreeMap::new();
        for entry in self.map(expr, Self::language_tag) {
            if let Some(words) = self.shown_string(entry.value, most) {
                translations.insert(entry.key, words);
            }
        }
        Some(Text::Translated(translations))
    }

    fn language_tag(&mut self, expr: &Expr) -> Option<String> {
        Some(self.string(expr)?.to_lowercase())
    }

    fn shown_string(&mut self, expr: &Expr, most: usize) -> Option<String> {
        let whole = self.string(expr)?;
        let shown = shortened(&whole, most);
        if shown != whole {
            let message = format!("only the first {most} characters of this text are shown");
            self.warn(span(expr), message);
        }
        Some(shown)
    }

    /// One of an enum's variants, in any letter case. `what` names the enum in errors.
    pub fn choice<T: FromStr + VariantNames>(&mut self, expr: &Expr, what: &str) -> Option<T> {
        let name = match variant(expr) {
            Some((name, arguments)) if arguments.is_empty() => name,
            _ => {
                let known = T::VARIANTS.join(", ");
                self.expected(expr, format!("a {what}, with no quotes: one of {known}"));
                return None;
            }
        };
        let choice = name.parse().ok();
        if choice.is_none() {
            self.unknown(span(expr), what, name, T::VARIANTS);
        }
        choice
    }
}

/// The known name that is nearest to the typed one, if it is near enough to be a typo.
fn likely_meant<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let typos = |name: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &typed);
    let nearest = known.iter().min_by_key(|name| typos(name))?;
    if typos(nearest) > (nearest.len() / LETTERS_PER_TYPO).max(1) {
        return None;
    }
    Some(nearest)
}
