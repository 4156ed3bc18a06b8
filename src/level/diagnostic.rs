//! Errors and warnings that point into a file.

use std::{
    fmt,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A file with more faults than this is not a level that someone typed.
const MOST_SHOWN: usize = 100;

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
        Self { severity: Severity::Error, message: message.into(), span, help: None }
    }

    pub(super) fn help(&mut self, help: impl Into<String>) {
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
        Self { file: file.into(), source: if diagnostics.is_empty() { "" } else { source }.into(), diagnostics }
    }

    /// A fault of the whole file.
    pub fn about(file: &Path, message: impl fmt::Display) -> Self {
        Self::new(file, "", vec![Diagnostic::error(None, message.to_string())])
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    /// The line, counted from 1, where a diagnostic starts.
    pub fn line(&self, diagnostic: &Diagnostic) -> Option<usize> {
        Some(self.source.get(..diagnostic.span.as_ref()?.start)?.matches('\n').count() + 1)
    }

    pub fn render(&self, colored: bool) -> String {
        let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
        let file = self.file.display().to_string();
        let mut parts: Vec<_> = self
            .diagnostics
            .iter()
            .take(MOST_SHOWN)
            .map(|diagnostic| renderer.render(&[self.group(diagnostic, &file)]))
            .collect();
        if self.diagnostics.len() > MOST_SHOWN {
            parts.push(format!("... and {} more in {file}", self.diagnostics.len() - MOST_SHOWN));
        }
        parts.join("\n\n")
    }

    fn group<'a>(&'a self, diagnostic: &'a Diagnostic, file: &'a str) -> Group<'a> {
        let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let group = match &diagnostic.span {
            Some(span) => {
                let start = self.source.floor_char_boundary(span.start);
                let line_end =
                    self.source[start..].find(['\r', '\n']).map_or(self.source.len(), |length| start + length);
                let span = start..self.source.floor_char_boundary(span.end).clamp(start, line_end);
                let snippet = Snippet::source(&*self.source).path(file).annotation(AnnotationKind::Primary.span(span));
                level.primary_title(&diagnostic.message).element(snippet)
            }
            None => Group::with_title(level.primary_title(format!("{file}: {}", diagnostic.message))),
        };
        group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Report {}
