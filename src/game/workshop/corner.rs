//! The corner that shows a level's seed, how hard it is, and what is wrong with its file.

use bevy::prelude::*;

use super::findings::Findings;
use crate::game::{
    look::TextSize,
    schedule::Screen,
    session::History,
    ui::{Element, INK, Widgets, column, row},
};

const MAX_ERROR_LINES: usize = 12;
const ERROR_BACKGROUND: Color = Color::srgba(0.7, 0.05, 0.15, 0.95);
const FACTS_OPACITY: f32 = 0.85;
const NOTE_GAP: f32 = 4.0;
const NOTE_RADIUS: f32 = 8.0;
const NOTE_PADDING: Vec2 = Vec2::new(8.0, 3.0);
/// The room for an upright HUD's row of tools.
const TOOLS_HEIGHT: f32 = 56.0;
const Z_INDEX: i32 = 35;

/// It belongs to no screen, since an error in a file shows on all of them.
#[derive(Component)]
pub struct Corner;

/// Builds the corner anew whenever anything that it shows has changed.
pub fn show_corner(
    widgets: Widgets,
    findings: Res<Findings>,
    history: Option<Res<History>>,
    screen: Res<State<Screen>>,
    old_corners: Query<Entity, With<Corner>>,
    mut commands: Commands,
    mut shown_seed: Local<Option<u64>>,
) {
    let seed = match history {
        Some(history) if *screen == Screen::Level => Some(history.replay.seed),
        _ => None,
    };
    let has_changed = seed != *shown_seed
        || findings.is_changed()
        || widgets.viewport.is_changed()
        || widgets.locale.is_changed();
    if !has_changed {
        return;
    }
    *shown_seed = seed;
    for corner in &old_corners {
        commands.entity(corner).despawn();
    }

    let mut notes = Vec::new();
    if let Some(seed) = seed {
        let facts = describe_level(&widgets, &findings, seed);
        notes.push(note(&widgets, facts, INK.with_alpha(FACTS_OPACITY)));
    }
    if let Some(error) = &findings.error {
        notes.push(note(&widgets, shorten_error(error), ERROR_BACKGROUND));
    }
    place_in_corner(&widgets, notes)
        .with((Corner, GlobalZIndex(Z_INDEX)))
        .spawn(&mut commands);
}

fn describe_level(widgets: &Widgets, findings: &Findings, seed: u64) -> String {
    let mut facts = Vec::new();
    if let Some(rate) = findings.win_rate {
        let percentage = format!("{:.0}%", 100.0 * rate.share());
        facts.push(widgets.locale.say_with("bots-win", percentage));
    }
    facts.push(widgets.locale.say_with("seed", seed.to_string()));
    let separator = if widgets.viewport.is_wide() {
        "\n"
    } else {
        "   "
    };
    facts.join(separator)
}

/// The error's first lines, without its underlines, which only line up in a terminal.
fn shorten_error(error: &str) -> String {
    let lines: Vec<&str> = error
        .lines()
        .filter(|line| !line.trim_matches([' ', '|', '^']).is_empty())
        .take(MAX_ERROR_LINES)
        .collect();
    lines.join("\n")
}

fn note(widgets: &Widgets, text: String, background: Color) -> Element {
    let text = widgets
        .text(text, TextSize::Caption, Color::WHITE)
        .with(TextLayout::default());
    row(0.0, [text])
        .filled(background, NOTE_RADIUS)
        .padded(NOTE_PADDING.x, NOTE_PADDING.y)
        .style(|node| node.max_width = percent(100))
}

/// The notes go at the top left. An upright HUD fills that corner, so there they go at the bottom.
fn place_in_corner(widgets: &Widgets, notes: Vec<Element>) -> Element {
    let (edge, bottom) = if widgets.viewport.is_wide() {
        (JustifyContent::Start, 0.0)
    } else {
        (JustifyContent::End, TOOLS_HEIGHT)
    };
    widgets.page(column(NOTE_GAP, notes)).style(|node| {
        node.align_items = AlignItems::Start;
        node.justify_content = edge;
        node.bottom = px(bottom);
    })
}
