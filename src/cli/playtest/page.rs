//! `playtest --html`: one page of results and charts, which needs no other file.

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    charts::{difficulty_curve, limit_curve, score_histogram},
    heat_map::{drawing_styles, heat_map},
    table::{COLUMNS, row},
    tested::{TestedLevel, verdict},
};
use crate::{
    art::asset_text,
    cli::terminal::{percent_with_interval, progress_bar},
    level::Output,
};

/// `tested` must hold at least one level.
pub fn write_page(tested: &[TestedLevel], file: &Output) -> Result<()> {
    file.write(page(tested)?.into_string())?;
    Ok(())
}

fn page(tested: &[TestedLevel]) -> Result<Markup> {
    // A section plays more games for its chart of limits, so the sections take a while.
    let bar = progress_bar(Some(tested.len() as u64), "levels charted");
    let mut sections = Vec::new();
    for (index, level) in tested.iter().enumerate() {
        sections.push(level_section(index, level)?);
        bar.inc(1);
    }

    let test = tested[0].test;
    Ok(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Sugarfall playtest" }
                style {
                    (PreEscaped(asset_text("report.css")))
                    (PreEscaped(drawing_styles(tested)))
                }
            }
            body {
                h1 { "Sugarfall playtest" }
                p {
                    (test.games) " games of each level by the " b { (test.bot) } " bot, "
                    "with assist " (test.assist) "."
                }
                @if let Some(verdict) = verdict(tested) {
                    p.verdict { (verdict) }
                }
                @if tested.len() > 2 {
                    (difficulty_section(tested)?)
                }
                (table_section(tested))
                div.side-by-side[tested.len() == 2] {
                    @for section in sections { (section) }
                }
            }
        }
    })
}

fn difficulty_section(tested: &[TestedLevel]) -> Result<Markup> {
    Ok(html! {
        section {
            h2 { "Difficulty curve" }
            figure.scrolls {
                (difficulty_curve(tested)?)
                figcaption { "Measured win rates in blue; each level's own win_rate in pink" }
            }
        }
    })
}

/// The table of results, in which each level's name links to its section.
fn table_section(tested: &[TestedLevel]) -> Markup {
    html! {
        section.scrolls {
            table {
                tr {
                    @for column in COLUMNS { th { (column) } }
                }
                @for (index, level) in tested.iter().enumerate() {
                    @let [name, figures @ ..] = row(level);
                    tr {
                        td { a href={ "#level-" (index) } { (name) } }
                        @for cell in figures { td { (cell) } }
                    }
                }
            }
        }
    }
}

fn level_section(index: usize, tested: &TestedLevel) -> Result<Markup> {
    let found = &tested.found;
    Ok(html! {
        section id={ "level-" (index) } {
            h2 { (found.level.name.get("en")) " " small { (found.path.display()) } }
            p { "Wins " b { (percent_with_interval(tested.summary.win_rate())) } }
            div.charts {
                figure {
                    (heat_map(tested))
                    figcaption { "What stays uncleared, in % of the games that were not won" }
                }
                @if let Some(curve) = limit_curve(tested)? {
                    figure {
                        (curve)
                        figcaption {
                            "Win rate against the limit; the large dot is the level's own"
                        }
                    }
                }
                figure {
                    (score_histogram(tested)?)
                    figcaption { "Scores: wins in blue, the rest in pink" }
                }
            }
        }
    })
}
