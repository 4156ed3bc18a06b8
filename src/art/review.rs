//! Finds the faults of a designer's files that only the art can tell: characters that the fonts
//! lack, and unknown themes.

use std::path::Path;

use super::{fonts::needs_system_font, palette::Palette};
use crate::level::{Checked, Diagnostic, Level, Library, Report, Text};

/// The most characters that one warning names.
const MOST_NAMED: usize = 20;

/// [`Level::check`], with a warning of any text that the game's fonts cannot draw.
pub fn review_level(file: &Path, source: &str) -> Checked {
    let mut checked = Level::check(file, source);
    if let Some(level) = &checked.level {
        let tips = level.tutorial.iter().map(|lesson| &lesson.say);
        warn_of_missing_glyphs(&mut checked.report, tips.chain([&level.name]));
    }
    checked
}

/// The library's [`report`](Library::report) on its `campaign.ron`, with an error for each unknown
/// theme and a warning of any name that the game's fonts cannot draw. It is `None` for a folder
/// with no such file.
pub fn review_campaign(library: &Library) -> Option<Report> {
    let mut report = library.report.clone()?;
    let themes: Vec<_> = Palette::all().map(|palette| palette.name).collect();
    for world in &library.worlds {
        let theme = world.theme.as_str();
        if !theme.is_empty() && !themes.contains(&theme) {
            let message = format!("unknown theme `{theme}`");
            let mut error = Diagnostic::error(world.theme_span.clone(), message);
            error.help(format!("use one of: {}", themes.join(", ")));
            report.add(error);
        }
    }
    warn_of_missing_glyphs(&mut report, library.worlds.iter().map(|world| &world.name));
    Some(report)
}

fn warn_of_missing_glyphs<'a>(report: &mut Report, texts: impl Iterator<Item = &'a Text>) {
    let missing = missing_glyphs(texts);
    let Some(&first) = missing.first() else {
        return;
    };
    let named: Vec<_> = missing
        .iter()
        .take(MOST_NAMED)
        .map(char::to_string)
        .collect();
    let mut message = format!("the game's fonts lack {}", named.join(" "));
    if missing.len() > MOST_NAMED {
        message += " and more";
    }
    let start = report.source().find(first);
    let span = start.map(|start| start..start + first.len_utf8());
    let mut warning = Diagnostic::warning(span, message);
    warning.help(
        "the player's system draws these in a font of its own, or shows boxes if it has none",
    );
    report.add(warning);
}

/// Each character that the game's fonts lack, up to one more than a warning names.
fn missing_glyphs<'a>(texts: impl Iterator<Item = &'a Text>) -> Vec<char> {
    let mut missing = Vec::new();
    for character in texts.flat_map(Text::versions).flat_map(str::chars) {
        if !missing.contains(&character) && needs_system_font(character) {
            missing.push(character);
        }
        if missing.len() > MOST_NAMED {
            break;
        }
    }
    missing
}
