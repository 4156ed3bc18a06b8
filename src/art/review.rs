//! The faults of a designer's files that only the art can tell: glyphs that the fonts lack, and unknown themes.

use std::path::Path;

use super::{Palette, needs_system_font};
use crate::level::{Checked, Diagnostic, Level, Library, Report, Text};

const MOST_NAMED: usize = 20;

/// [`Level::check`], with a warning of any text that the game's fonts cannot draw.
pub fn review_level(file: &Path, source: &str) -> Checked {
    let mut checked = Level::check(file, source);
    if let Some(level) = &checked.level {
        let tips = level.tutorial.iter().map(|lesson| &lesson.say);
        warn_of_glyphs(&mut checked.report, tips.chain([&level.name]));
    }
    checked
}

/// All that there is to say about a folder's `campaign.ron`, if it has one.
pub fn review_campaign(library: &Library) -> Option<Report> {
    let mut report = library.report.clone()?;
    let themes: Vec<_> = Palette::all().map(|palette| palette.name).collect();
    for world in &library.worlds {
        if !world.theme.is_empty() && !themes.contains(&&*world.theme) {
            let mut error = Diagnostic::error(
                world.theme_span.clone(),
                format!("unknown theme `{}`", world.theme),
            );
            error.help(format!("use one of: {}", themes.join(", ")));
            report.add(error);
        }
    }
    warn_of_glyphs(&mut report, library.worlds.iter().map(|world| &world.name));
    Some(report)
}

fn warn_of_glyphs<'a>(report: &mut Report, texts: impl Iterator<Item = &'a Text>) {
    let mut lacking = Vec::new();
    for character in texts.flat_map(Text::versions).flat_map(str::chars) {
        if lacking.len() <= MOST_NAMED
            && !lacking.contains(&character)
            && needs_system_font(character)
        {
            lacking.push(character);
        }
    }
    let Some(&first) = lacking.first() else {
        return;
    };
    let place = report
        .source()
        .find(first)
        .map(|start| start..start + first.len_utf8());
    let named: Vec<_> = lacking
        .iter()
        .take(MOST_NAMED)
        .map(char::to_string)
        .collect();
    let more = if lacking.len() > MOST_NAMED {
        " and more"
    } else {
        ""
    };
    let mut warning = Diagnostic::warning(
        place,
        format!("the game's fonts lack {}{more}", named.join(" ")),
    );
    warning.help(
        "the player's system draws these in a font of its own, or shows boxes if it has none",
    );
    report.add(warning);
}
