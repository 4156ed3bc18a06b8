//! The table of results, with a row for each level. The terminal and the page show the same cells.

use unicode_width::UnicodeWidthStr;

use super::tested::{TestedLevel, verdict};
use crate::{
    bots::CUT_OFF,
    cli::{paths::Listing, terminal::percent_with_interval},
    level::printable_path,
    rules::Ending,
};

pub const COLUMNS: [&str; 8] = [
    "level",
    "win rate (95%)",
    "stars 1/2/3",
    "moves",
    "to spare",
    "score",
    "reshuffles",
    "notes",
];
/// The spaces between two columns in a terminal.
const COLUMN_GAP: usize = 2;
/// Stands for a figure that a level does not have.
const NO_FIGURE: &str = "-";

/// The table with its columns lined up, and the verdict if two levels are compared.
pub fn as_text(tested: &[TestedLevel]) -> String {
    let mut rows = vec![COLUMNS.map(String::from)];
    rows.extend(tested.iter().map(row));
    let mut widths = [0; COLUMNS.len()];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }

    let mut text = String::new();
    for row in &rows {
        let mut line = String::new();
        for (width, cell) in widths.iter().zip(row) {
            line += cell;
            line += &" ".repeat(width + COLUMN_GAP - cell.width());
        }
        text += line.trim_end();
        text.push('\n');
    }
    if let Some(verdict) = verdict(tested) {
        text += &format!("\n{verdict}\n");
    }
    text
}

/// One cell for each of [`COLUMNS`].
pub fn row(tested: &TestedLevel) -> [String; COLUMNS.len()] {
    let summary = &tested.summary;
    [
        name(tested),
        win_rate(tested),
        stars(tested),
        format!("{:.1}", summary.per_game(summary.moves)),
        to_spare(tested),
        format!("{:.0}", summary.mean_score()),
        format!("{:.2}", summary.per_game(summary.reshuffles)),
        notes(tested).join("; "),
    ]
}

fn name(tested: &TestedLevel) -> String {
    let path = printable_path(&tested.found.path);
    match tested.found.listing {
        Listing::InFolder { number, .. } => format!("{number} {path}"),
        Listing::Alone | Listing::LeftOut => path,
    }
}

fn win_rate(tested: &TestedLevel) -> String {
    if tested.has_goals() {
        percent_with_interval(tested.summary.win_rate())
    } else {
        "no goals".into()
    }
}

/// The percentages of the wins with one, two and three stars.
fn stars(tested: &TestedLevel) -> String {
    let summary = &tested.summary;
    if summary.wins == 0 {
        return NO_FIGURE.into();
    }
    let percent = |wins: u64| format!("{:.0}", 100.0 * summary.per_win(wins));
    summary.stars.map(percent).join("/") + "%"
}

/// What an average win had left of the level's limit.
fn to_spare(tested: &TestedLevel) -> String {
    let summary = &tested.summary;
    let setup = tested.setup();
    if summary.wins > 0 && setup.moves.is_some() {
        format!("{:.1}", summary.per_win(summary.moves_to_spare))
    } else if summary.wins > 0 && setup.seconds.is_some() {
        format!("{:.0} s", summary.per_win(summary.seconds_to_spare))
    } else {
        NO_FIGURE.into()
    }
}

fn notes(tested: &TestedLevel) -> Vec<String> {
    let level = &tested.found.level;
    let mut notes = Vec::new();
    if let Some(intended) = tested.missed_win_rate() {
        notes.push(format!("OFF its win_rate of {:.0}%", 100.0 * intended));
    }
    if tested.found.listing == Listing::LeftOut {
        notes.push("not in campaign.ron".into());
    }
    if let Some(seed) = tested.test.fixed_seed(level) {
        notes.push(format!("on its seed {seed}"));
    } else if let Some(seed) = level.seed {
        notes.push(format!("over many deals, though players get seed {seed}"));
    }
    if tested.tutorial_moves() > 0 {
        notes.push("after its tutorial".into());
    }
    let cut_off = tested.summary.cut_off;
    if cut_off > 0 {
        notes.push(format!("{cut_off} cut off after {CUT_OFF} moves"));
    }
    notes.extend(causes_of_losses(tested));
    notes
}

fn causes_of_losses(tested: &TestedLevel) -> Vec<String> {
    let summary = &tested.summary;
    let percent_of_losses = |count: u64| 100.0 * count as f64 / summary.losses.max(1) as f64;
    let mut causes = Vec::new();
    for (goal, shortfall) in tested.shortfalls() {
        if shortfall.losses > 0 {
            let mean = shortfall.mean();
            let percent = percent_of_losses(shortfall.losses);
            causes.push(format!(
                "{goal} short by {mean:.1} in {percent:.0}% of losses"
            ));
        }
    }
    for (ending, cause) in [(Ending::Fuse, "a Fuse"), (Ending::NoMove, "having no move")] {
        if let Some(&count) = summary.lost_by.get(&ending) {
            let percent = percent_of_losses(count);
            causes.push(format!("{percent:.0}% of losses by {cause}"));
        }
    }
    causes
}
