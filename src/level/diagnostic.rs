//! Errors and warnings that point into a file.

use std::{
    fmt,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet, Title};

use super::{
    printable::{printable, printable_path, quotable},
    text::shortened,
};

/// The most diagnostics that are printed for one file.
const MOST_SHOWN: usize = 100;
/// In characters. A message may quote the file, and the file may hold anything.
const LONGEST_MESSAGE: usize = 1000;
/// In bytes. Laying out a longer line for every error would take seconds, so only its place is
/// given.
const LONGEST_QUOTED_LINE: usize = 10_000;

/// A range of bytes in a file's text.
pub(super) type Span = Range<usize>;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file can be used, but probably does not do what was meant.
    Warning,
}

/// One error or warning.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Whether it stops the file from being used.
    pub severity: Severity,
    /// What is wrong. It may quote the file, so pass it through [`printable`] for a terminal.
    pub message: String,
    /// The bytes of [`Report::source`] that it points at; `None` for the file as a whole.
    pub span: Option<Range<usize>>,
    /// How to put it right.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error with no help.
    pub fn error(span: Option<Range<usize>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span,
            help: None,
        }
    }

    /// A warning with no help.
    pub fn warning(span: Option<Range<usize>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message)
        }
    }

    /// Sets the advice that is printed below the message.
    pub fn help(&mut self, help: impl Into<String>) {
        self.help = Some(help.into());
    }

    fn start(&self) -> Option<usize> {
        self.span.as_ref().map(|span| span.start)
    }
}

/// Everything found in one file. It prints as rustc's errors do.
///
/// ```
/// use sugarfall::level::{Level, Severity};
///
/// let report = Level::parse("pond.ron", "(size: (8, 8), moves: 0, mode: Pap)").unwrap_err();
/// assert_eq!(report.count(Severity::Error), 2);
///
/// let spans = report.diagnostics.iter().filter_map(|error| error.span.clone());
/// let faulty: Vec<_> = spans.map(|span| &report.source()[span]).collect();
/// assert_eq!(faulty, ["0", "Pap"]);
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    /// The file that it is about.
    pub file: PathBuf,
    source: Arc<str>,
    /// Those about the whole file come first, and the rest in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// A report of diagnostics that point into `source`, given in any order.
    pub fn new(file: &Path, source: &str, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(Diagnostic::start);
        Self {
            file: file.into(),
            source: source.into(),
            diagnostics,
        }
    }

    /// A report of one error about the whole file.
    pub fn about(file: &Path, message: impl fmt::Display) -> Self {
        Self::new(file, "", vec![Diagnostic::error(None, message.to_string())])
    }

    /// The text that the diagnostics point into.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Adds a diagnostic at its place in the order of the text.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let index = self
            .diagnostics
            .partition_point(|earlier| earlier.start() <= diagnostic.start());
        self.diagnostics.insert(index, diagnostic);
    }

    /// The number of errors, or of warnings.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.severity == severity)
            .count()
    }

    /// The line where a diagnostic starts, counted from 1; `None` if it is about the whole file.
    pub fn line(&self, diagnostic: &Diagnostic) -> Option<usize> {
        let before = self.source.get(..diagnostic.start()?)?;
        Some(line_after(before))
    }

    /// The first hundred diagnostics, each with the line that it points at.
    ///
    /// Whatever the file or its name holds, the result has no command for a terminal, other than
    /// the colours if `colored` is set.
    pub fn render(&self, colored: bool) -> String {
        let renderer = if colored {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let file = printable_path(&self.file);
        let source = quotable(&self.source);
        let mut parts = Vec::new();
        for diagnostic in self.diagnostics.iter().take(MOST_SHOWN) {
            parts.push(renderer.render(&[lay_out(diagnostic, &file, &source)]));
        }
        if self.diagnostics.len() > MOST_SHOWN {
            let hidden = self.diagnostics.len() - MOST_SHOWN;
            parts.push(format!("... and {hidden} more in {file}"));
        }
        parts.join("\n\n")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl std::error::Error for Report {}

/// The number, counted from 1, of the line that a file has reached after this text.
pub(super) fn line_after(text: &str) -> usize {
    text.matches('\n').count() + 1
}

fn lay_out<'a>(diagnostic: &Diagnostic, file: &'a str, source: &'a str) -> Group<'a> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let message = printable(&shortened(&diagnostic.message, LONGEST_MESSAGE));
    let group = match &diagnostic.span {
        Some(span) => quote_line(level.primary_title(message), span, file, source),
        None => Group::with_title(level.primary_title(format!("{file}: {message}"))),
    };
    match &diagnostic.help {
        Some(help) => group.element(Level::HELP.message(printable(help))),
        None => group,
    }
}

/// The title, and under it the first line of the span with the span underlined.
fn quote_line<'a>(title: Title<'a>, span: &Span, file: &'a str, source: &'a str) -> Group<'a> {
    let (before, after) = source.split_at(source.floor_char_boundary(span.start));
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = before.len() + after.find('\n').unwrap_or(after.len());
    let line = source[line_start..line_end].trim_end_matches('\r');
    let line_number = line_after(before);

    let start = (before.len() - line_start).min(line.len());
    if line.len() > LONGEST_QUOTED_LINE {
        let column = line[..start].chars().count() + 1;
        return title.element(Origin::path(file).line(line_number).char_column(column));
    }
    let end = line.floor_char_boundary(span.end.saturating_sub(line_start));
    let underline = AnnotationKind::Primary.span(start..end.max(start));
    let snippet = Snippet::source(line).line_start(line_number).path(file);
    title.element(snippet.annotation(underline))
}
