//! Values out of RON's syntax tree. A value that is wrong is reported, and reading goes on.

use std::{
    fmt::Display,
    ops::{Range, RangeInclusive},
    str::FromStr,
};

use ron2::ast::{Expr, StructBody, StructField};
use strum::VariantNames;

use super::{Diagnostic, Severity, Text, syntax, text::shortened};

pub type Span = Range<usize>;

pub fn span(expr: &Expr) -> Span {
    expr.span().start_offset..expr.span().end_offset
}

pub fn name_span(field: &StructField) -> Span {
    field.name.span.start_offset..field.name.span.end_offset
}

/// The fields between brackets, whatever name stands before them.
pub fn struct_fields<'e, 's>(expr: &'e Expr<'s>) -> Option<&'e [StructField<'s>]> {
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

/// A word and what stands in its brackets: `Collect(Red, 3)`, or just `Red`.
pub fn call<'e, 's>(expr: &'e Expr<'s>) -> Option<(&'e str, Vec<&'e Expr<'s>>)> {
    let Expr::Struct(word) = expr else {
        return None;
    };
    match &word.body {
        None => Some((&word.name.name, Vec::new())),
        Some(StructBody::Tuple(body)) => Some((
            &word.name.name,
            body.elements.iter().map(|element| &element.expr).collect(),
        )),
        Some(StructBody::Fields(_)) => None,
    }
}

/// A record's fields, under their proper names.
pub struct Record<'e, 's>(Vec<(&'static str, &'e Expr<'s>)>);

impl<'e, 's> Record<'e, 's> {
    pub fn get(&self, name: &str) -> Option<&'e Expr<'s>> {
        self.0
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, expr)| *expr)
    }

    pub fn spans(&self) -> Vec<(&'static str, Span)> {
        self.0
            .iter()
            .map(|(name, expr)| (*name, span(expr)))
            .collect()
    }
}

#[derive(Default)]
pub struct Reader {
    pub diagnostics: Vec<Diagnostic>,
}

impl Reader {
    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.diagnostics
            .push_mut(Diagnostic::error(Some(span), message))
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.diagnostics
            .push_mut(Diagnostic::warning(Some(span), message))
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
            Ok(None) => self
                .diagnostics
                .push_mut(Diagnostic::error(None, format!("the file holds no {what}")))
                .help(format!("the shortest {what} is `{example}`")),
            Err(faults) => self.diagnostics.extend(faults),
        }
        None
    }

    pub fn expected<T>(&mut self, expr: &Expr, what: impl Display) -> Option<T> {
        let diagnostic = self.error(span(expr), format!("expected {what}"));
        if matches!(expr, Expr::Option(_)) {
            diagnostic.help("write the value with no `Some(…)`, or leave the field out");
        }
        None
    }

    pub fn unknown(&mut self, place: Span, what: &str, name: &str, known: &[&str]) {
        let short: String = name.chars().take(40).collect();
        let distance =
            |known: &str| strsim::damerau_levenshtein(&known.to_lowercase(), &short.to_lowercase());
        let nearest = known
            .iter()
            .min_by_key(|known| distance(known))
            .filter(|known| distance(known) <= (known.len() / 3).max(1));
        let help = nearest.map_or_else(
            || format!("use one of: {}", known.join(", ")),
            |nearest| format!("did you mean `{nearest}`?"),
        );
        self.error(place, format!("unknown {what} `{short}`"))
            .help(help);
    }

    pub fn record<'e, 's>(
        &mut self,
        expr: &'e Expr<'s>,
        names: &[&'static str],
    ) -> Option<Record<'e, 's>> {
        let fields = struct_fields(expr).or_else(|| {
            self.expected(
                expr,
                format_args!("fields in round brackets, as in `({}: …)`", names[0]),
            )
        })?;
        let mut record = Record(Vec::new());
        for field in fields {
            match names
                .iter()
                .find(|name| name.eq_ignore_ascii_case(&field.name.name))
            {
                None => self.unknown(name_span(field), "field", &field.name.name, names),
                Some(name) if record.get(name).is_some() => self
                    .error(name_span(field), format!("the field `{name}` is repeated"))
                    .help("keep one of them"),
                Some(name) => record.0.push((name, &field.value)),
            }
        }
        Some(record)
    }

    /// Reports a field that `record` lacks.
    pub fn required<'e, 's>(
        &mut self,
        within: &Expr,
        record: &Record<'e, 's>,
        name: &str,
    ) -> Option<&'e Expr<'s>> {
        record
            .get(name)
            .or_else(|| self.expected(within, format_args!("a `{name}` field here")))
    }

    pub fn list<'e, 's>(&mut self, expr: &'e Expr<'s>) -> Vec<&'e Expr<'s>> {
        match expr {
            Expr::Seq(list) => list.items.iter().map(|item| &item.expr).collect(),
            _ => self
                .expected(expr, "a list in square brackets")
                .unwrap_or_default(),
        }
    }

    /// Two values, in round or square brackets.
    pub fn pair<'e, 's>(&mut self, expr: &'e Expr<'s>, example: &str) -> Option<[&'e Expr<'s>; 2]> {
        let items: Vec<_> = match expr {
            Expr::Seq(_) => self.list(expr),
            Expr::Tuple(tuple) => tuple.elements.iter().map(|element| &element.expr).collect(),
            _ => Vec::new(),
        };
        items
            .try_into()
            .ok()
            .or_else(|| self.expected(expr, format_args!("two numbers, as in `{example}`")))
    }

    /// A map's entries. A repeated key is an error.
    pub fn map<'e, 's, K: PartialEq + Display>(
        &mut self,
        expr: &'e Expr<'s>,
        key: impl Fn(&mut Self, &Expr) -> Option<K>,
    ) -> Vec<(K, Span, &'e Expr<'s>)> {
        const MOST_ENTRIES: usize = 1000;
        let map = match expr {
            Expr::Map(map) if map.entries.len() <= MOST_ENTRIES => map,
            _ => {
                return self
                    .expected(
                        expr,
                        format_args!("up to {MOST_ENTRIES} `key: value` entries in curly brackets"),
                    )
                    .unwrap_or_default();
            }
        };
        let mut entries: Vec<(K, Span, &Expr)> = Vec::new();
        for entry in &map.entries {
            match key(self, &entry.key) {
                Some(key) if entries.iter().any(|(seen, ..)| *seen == key) => self
                    .error(span(&entry.key), format!("the key `{key}` is repeated"))
                    .help("keep one of them"),
                Some(key) => entries.push((key, span(&entry.key), &entry.value)),
                None => {}
            }
        }
        entries
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        expr: &Expr,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        let number = if let Expr::Number(number) = expr {
            number.raw.replace('_', "").parse().ok()
        } else {
            None
        };
        let kind = if "0.5".parse::<T>().is_ok() {
            "number"
        } else {
            "whole number"
        };
        number.filter(|number| range.contains(number)).or_else(|| {
            self.expected(
                expr,
                format_args!("a {kind} from {} to {}", range.start(), range.end()),
            )
        })
    }

    pub fn boolean(&mut self, expr: &Expr) -> Option<bool> {
        match expr {
            Expr::Bool(value) => Some(value.value),
            _ => call(expr)
                .and_then(|(name, _)| name.to_lowercase().parse().ok())
                .or_else(|| self.expected(expr, "`true` or `false`")),
        }
    }

    pub fn string(&mut self, expr: &Expr) -> Option<String> {
        match expr {
            Expr::String(text) => Some(text.value.clone()),
            _ => self.expected(expr, "text in double quotes"),
        }
    }

    /// Words for the player, cut to the `most` characters that can be shown.
    pub fn text(&mut self, expr: &Expr, most: usize) -> Option<Text> {
        if !matches!(expr, Expr::Map(map) if !map.entries.is_empty()) {
            return self.shown_string(expr, most).map(Text::Plain);
        }
        let entries = self.map(expr, |reader, key| {
            reader.string(key).map(|tag| tag.to_lowercase())
        });
        Some(Text::Translated(
            entries
                .into_iter()
                .filter_map(|(tag, _, text)| Some((tag, self.shown_string(text, most)?)))
                .collect(),
        ))
    }

    fn shown_string(&mut self, expr: &Expr, most: usize) -> Option<String> {
        let whole = self.string(expr)?;
        let shown = shortened(&whole, most);
        if shown != whole {
            self.warn(
                span(expr),
                format!("only the first {most} characters of this text are shown"),
            );
        }
        Some(shown)
    }

    /// One of an enum's words, in any letter case.
    pub fn choice<T: FromStr + VariantNames>(&mut self, expr: &Expr, what: &str) -> Option<T> {
        let Some((name, _)) = call(expr).filter(|(_, arguments)| arguments.is_empty()) else {
            return self.expected(
                expr,
                format_args!(
                    "a {what}, with no quotes: one of {}",
                    T::VARIANTS.join(", ")
                ),
            );
        };
        name.parse()
            .map_err(|_| self.unknown(span(expr), what, name, T::VARIANTS))
            .ok()
    }
}
