//! Errors and warnings that point into a file.

use std::{
    fmt,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::text::shortened;

/// A file with more faults than this is not a level that someone typed.
const MOST_SHOWN: usize = 100;
/// In characters. A message may quote the file, and the file may be anything.
const LONGEST_MESSAGE: usize = 1000;
/// In bytes. Laying out a longer line for every error would take seconds, so only its place is given.
const LONGEST_QUOTED_LINE: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// Bytes of the source; `None` for the file as a whole.
    pub span: Option<Range<usize>>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(span: Option<Range<usize>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span,
            help: None,
        }
    }

    pub fn warning(span: Option<Range<usize>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message)
        }
    }

    pub fn help(&mut self, help: impl Into<String>) {
        self.help = Some(help.into());
    }
}

/// Everything found in one file. It prints as rustc's errors do.
#[derive(Clone, Debug)]
pub struct Report {
    pub file: PathBuf,
    source: Arc<str>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn new(file: &Path, source: &str, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.as_ref().map(|span| span.start));
        Self {
            file: file.into(),
            source: source.into(),
            diagnostics,
        }
    }

    /// A fault of the whole file.
    pub fn about(file: &Path, message: impl fmt::Display) -> Self {
        Self::new(file, "", vec![Diagnostic::error(None, message.to_string())])
    }

    /// The text that the diagnostics point into.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        let start = |diagnostic: &Diagnostic| diagnostic.span.as_ref().map(|span| span.start);
        let index = self
            .diagnostics
            .partition_point(|earlier| start(earlier) <= start(&diagnostic));
        self.diagnostics.insert(index, diagnostic);
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.severity == severity)
            .count()
    }

    /// The line, counted from 1, where a diagnostic starts.
    pub fn line(&self, diagnostic: &Diagnostic) -> Option<usize> {
        Some(
            self.source
                .get(..diagnostic.span.as_ref()?.start)?
                .matches('\n')
                .count()
                + 1,
        )
    }

    /// Whatever the file or its name holds, the result is only text to a terminal.
    pub fn render(&self, colored: bool) -> String {
        let renderer = if colored {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let file = printable_path(&self.file);
        let source = without_commands(&self.source);
        let shown = self.diagnostics.iter().take(MOST_SHOWN);
        let mut parts: Vec<_> = shown
            .map(|diagnostic| renderer.render(&[group(diagnostic, &file, &source)]))
            .collect();
        if self.diagnostics.len() > MOST_SHOWN {
            parts.push(format!(
                "... and {} more in {file}",
                self.diagnostics.len() - MOST_SHOWN
            ));
        }
        parts.join("\n\n")
    }
}

fn group<'a>(diagnostic: &Diagnostic, file: &'a str, source: &'a str) -> Group<'a> {
    let level = if diagnostic.severity == Severity::Error {
        Level::ERROR
    } else {
        Level::WARNING
    };
    let message = printable(&shortened(&diagnostic.message, LONGEST_MESSAGE));
    let group = match &diagnostic.span {
        None => Group::with_title(level.primary_title(format!("{file}: {message}"))),
        Some(span) => {
            let start = source.floor_char_boundary(span.start);
            let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
            let line_end = source[start..]
                .find('\n')
                .map_or(source.len(), |length| start + length);
            let line = source[line_start..line_end].trim_end_matches('\r');
            let line_number = source[..start].matches('\n').count() + 1;
            let start = (start - line_start).min(line.len());
            let end = line
                .floor_char_boundary(span.end.saturating_sub(line_start))
                .max(start);
            let title = level.primary_title(message);
            if line.len() > LONGEST_QUOTED_LINE {
                title.element(
                    Origin::path(file)
                        .line(line_number)
                        .char_column(line[..start].chars().count() + 1),
                )
            } else {
                let snippet = Snippet::source(line).line_start(line_number).path(file);
                title.element(snippet.annotation(AnnotationKind::Primary.span(start..end)))
            }
        }
    };
    group.elements(
        diagnostic
            .help
            .iter()
            .map(|help| Level::HELP.message(printable(help))),
    )
}

/// The text with each character that a terminal would obey spelt out, as `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The snippets' renderer makes the one-byte controls harmless. The two-byte ones get a stand-in of the same length,
/// so that every span still holds.
fn without_commands(source: &str) -> String {
    source.replace(
        |character: char| character.is_control() && !character.is_ascii(),
        "¿",
    )
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Report {}
