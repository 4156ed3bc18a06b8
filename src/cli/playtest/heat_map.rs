//! The page's picture of a board, marked with how often each cell was left uncleared.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::tested::TestedLevel;
use crate::{
    art::{Drawing, asset_text},
    rules::{Color, Mode, Pattern, Plot, Style},
};

/// A smaller share of the games would be shown as 0%, so its cell gets no mark.
const MIN_MARKED_SHARE: f64 = 0.005;
/// The punctuation that can stand for itself in a quoted `data:` URL.
const SAFE_IN_URL: &[u8] = b" =/.,-:";

/// The board as a grid of cells. It needs [`drawing_styles`] on the same page.
pub fn heat_map(tested: &TestedLevel) -> Markup {
    let setup = tested.setup();
    let summary = &tested.summary;
    let not_won = summary.sample.iter().filter(|game| !game.won).count();
    html! {
        div.board style={ "--columns:" (setup.width) } {
            @for (plot, &uncleared) in setup.plots.iter().zip(&summary.uncleared) {
                @if let Some(plot) = *plot {
                    (cell(plot, setup.mode, uncleared as f64 / not_won.max(1) as f64))
                } @else {
                    div {}
                }
            }
        }
    }
}

fn cell(plot: Plot, mode: Mode, uncleared_share: f64) -> Markup {
    html! {
        div.cell {
            @for drawing in drawings(plot, mode) { i class=(drawing) {} }
            @if uncleared_share >= MIN_MARKED_SHARE {
                span style={ "--heat:" (format!("{uncleared_share:.2}")) } {
                    (format!("{:.0}", 100.0 * uncleared_share))
                }
            }
        }
    }
}

/// What a cell shows, from the back to the front.
///
/// Dealt candies differ from game to game, so a plain one is left out and any other is white.
fn drawings(mut plot: Plot, mode: Mode) -> Vec<Drawing> {
    if plot.piece == Some(Pattern::Dealt(Style::Plain)) {
        plot.piece = None;
    }
    Drawing::layers(&plot.tile(Color::White), mode).collect()
}

/// CSS with a class for each drawing that the heat maps use, so that the page holds each only once.
pub fn drawing_styles(tested: &[TestedLevel]) -> String {
    let mut names = BTreeSet::new();
    for level in tested {
        let setup = level.setup();
        for &plot in setup.plots.iter().flatten() {
            names.extend(drawings(plot, setup.mode).iter().map(Drawing::to_string));
        }
    }
    let mut css = String::new();
    for name in names {
        let svg = percent_encoded(asset_text(&format!("art/{name}.svg")));
        css += &format!(".{name}{{background-image:url(\"data:image/svg+xml,{svg}\")}}");
    }
    css
}

fn percent_encoded(text: &str) -> String {
    let mut encoded = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || SAFE_IN_URL.contains(&byte) {
            encoded.push(char::from(byte));
        } else {
            encoded += &format!("%{byte:02x}");
        }
    }
    encoded
}
