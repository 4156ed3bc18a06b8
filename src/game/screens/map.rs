//! A page of the campaign's levels along a winding path. The path runs upward on an upright
//! screen, and rightward on a wide one.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    map_marker::{MARKER_SIZE, marker},
    map_pages::pages,
    view::View,
};
use crate::{
    art::Icon,
    game::{
        look::{TextSize, Viewport},
        messages::Navigation,
        schedule::Dialog,
        ui::{BLUE, Element, PINK, ScrollList, column, row},
    },
    level::World,
};

/// Units along the path from one level to the next.
const LEVEL_SPACING: f32 = 112.0;
/// Units before the first level and after the last.
const END_MARGIN: f32 = 130.0;
/// Radians of the path's wave from one level to the next.
const WINDING: f32 = 0.95;
/// The path between two levels is cut into this many parts.
const PARTS_PER_STEP: usize = 6;
/// The parts that begin with a dot. The others lie under the levels' markers.
const DOTTED_PARTS: Range<usize> = 2..5;
const DOT_SIZE: f32 = 18.0;

pub fn page(view: &View) -> Element {
    let pages: Vec<_> = pages(&view.levels).collect();
    if pages.is_empty() {
        return Element::default();
    }
    // A reload may have taken the chosen page away.
    let index = view.choices.map_page.min(pages.len() - 1);
    let levels = pages[index].clone();
    let Some(world) = view.levels.world_of(levels.start) else {
        return Element::default();
    };
    let bars = [top_bar(view, world), page_buttons(view, index, pages.len())];
    let controls = view.page(column(0.0, bars).spread());
    row(0.0, [scrolling_path(view, levels), controls]).covering()
}

/// The shape of the path, in units of the interface.
struct Path {
    /// The size of all that scrolls, which is at least the window's.
    size: Vec2,
    is_wide: bool,
}

impl Path {
    fn new(level_count: usize, viewport: &Viewport) -> Self {
        let length = 2.0 * END_MARGIN + LEVEL_SPACING * (level_count - 1) as f32;
        let is_wide = viewport.is_wide();
        let mut size = viewport.room();
        if is_wide {
            size.x = size.x.max(length);
        } else {
            size.y = size.y.max(length);
        }
        Self { size, is_wide }
    }

    /// The point so many levels from the page's first.
    fn point(&self, steps: f32) -> Vec2 {
        let along = END_MARGIN + LEVEL_SPACING * steps;
        let sway = (steps * WINDING).sin();
        if self.is_wide {
            Vec2::new(along, self.size.y * (0.54 - 0.16 * sway))
        } else {
            Vec2::new(self.size.x / 2.0 + 105.0 * sway, self.size.y - along)
        }
    }
}

/// It opens scrolled to the level that is nearest to the next one to play.
fn scrolling_path(view: &View, levels: Range<usize>) -> Element {
    let path = Path::new(levels.len(), &view.viewport);
    let frontier = view.profile.frontier(&view.levels);
    let current = frontier.clamp(levels.start, levels.end - 1);

    let mut content = Element::empty().size(path.size.x, path.size.y);
    for part in 0..(levels.len() - 1) * PARTS_PER_STEP {
        if DOTTED_PARTS.contains(&(part % PARTS_PER_STEP)) {
            let corner = path.point(part as f32 / PARTS_PER_STEP as f32) - DOT_SIZE / 2.0;
            content.push(view.icon(Icon::MapDot, DOT_SIZE).at(corner.x, corner.y));
        }
    }
    for (steps, level) in levels.clone().enumerate() {
        let corner = path.point(steps as f32) - MARKER_SIZE / 2.0;
        content.push(marker(view, level, frontier, level == current).at(corner.x, corner.y));
    }

    let room = view.viewport.room();
    let centered = path.point((current - levels.start) as f32) - room / 2.0;
    let scrolled = centered.min(path.size - room).max(Vec2::ZERO);
    row(0.0, [content])
        .covering()
        .justified(JustifyContent::Start)
        .aligned(AlignItems::Start)
        .style(|node| node.overflow = Overflow::scroll())
        .with((ScrollList::default(), ScrollPosition(scrolled)))
}

fn top_bar(view: &View, world: &World) -> Element {
    let parts = [
        view.round_button(Navigation::Back, PINK, Icon::IconHome),
        world_sign(view, world),
        view.round_button(Navigation::Open(Dialog::Settings), BLUE, Icon::IconSettings),
    ];
    row(8.0, parts).wide().spread()
}

/// The world's name, over the stars earned in it.
fn world_sign(view: &View, world: &World) -> Element {
    let stars_of = |level| u32::from(view.profile.record(&view.levels, level).stars);
    let earned: u32 = world.levels.clone().map(stars_of).sum();
    let count = format!("{earned} / {}", 3 * world.levels.len());
    let count = view.label(count, TextSize::Caption);
    let stars = row(3.0, [view.icon(Icon::Star, 18.0), count]);
    let name = view.label(view.locale.pick(&world.name), TextSize::Label);
    view.glossy(view.accent(), 20.0, [column(0.0, [name, stars])])
        .padded(16.0, 3.0)
}

fn page_buttons(view: &View, index: usize, page_count: usize) -> Element {
    let previous = if index > 0 {
        view.round_button(Navigation::MapPage(index - 1), BLUE, Icon::IconBack)
    } else {
        view.round_button_gap()
    };
    let next = if index + 1 < page_count {
        view.round_button(Navigation::MapPage(index + 1), BLUE, Icon::IconNext)
    } else {
        view.round_button_gap()
    };
    row(8.0, [previous, next]).wide().spread()
}
