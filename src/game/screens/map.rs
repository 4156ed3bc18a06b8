//! One world's levels, or a page of a large one's, along a winding path: upward on an upright screen, rightward on a wide one.

use std::ops::Range;

use bevy::prelude::*;

use super::View;
use crate::{
    art::{Drawing, Icon},
    game::{
        locale::figure,
        look::TextSize,
        messages::Navigation,
        schedule::Dialog,
        tween::hump,
        ui::{BLUE, Button, Element, INK, PINK, Scrolls, column, row},
    },
    level::Library,
    rules::{Color as Candy, Mode, Piece},
};

const NODE: f32 = 72.0;
const PITCH: f32 = 112.0;
const MARGIN: f32 = 130.0;
const DOTS: usize = 6;
/// A designer's folder can be one world of a thousand levels, which would take many frames to lay out.
const MOST_ON_A_PAGE: usize = 25;

/// The levels of each page of the map.
pub fn pages(library: &Library) -> impl Iterator<Item = Range<usize>> {
    library.worlds.iter().flat_map(|world| {
        world
            .levels
            .clone()
            .step_by(MOST_ON_A_PAGE)
            .map(|first| first..world.levels.end.min(first + MOST_ON_A_PAGE))
    })
}

pub fn page(view: &View) -> Element {
    let Some((index, levels)) = pages(&view.levels)
        .take(view.choices.map_page + 1)
        .enumerate()
        .last()
    else {
        return Element::default();
    };
    let Some(world) = view.levels.world_of(levels.start) else {
        return Element::default();
    };
    let frontier = view.profile.frontier(&view.levels);
    let (room, wide) = (view.viewport.room(), view.viewport.is_wide());
    let length =
        (2.0 * MARGIN + PITCH * (levels.len() - 1) as f32).max(if wide { room.x } else { room.y });
    let point = |step: f32| match (MARGIN + PITCH * step, (step * 0.95).sin()) {
        (along, sway) if wide => Vec2::new(along, room.y * (0.54 - 0.16 * sway)),
        (along, sway) => Vec2::new(room.x / 2.0 + 105.0 * sway, length - along),
    };
    let dots = (0..(levels.len() - 1) * DOTS)
        .filter(|dot| (2..DOTS - 1).contains(&(dot % DOTS)))
        .map(|dot| {
            let at = point(dot as f32 / DOTS as f32) - 9.0;
            view.icon(Icon::MapDot, 18.0).at(at.x, at.y)
        });
    let current = frontier.clamp(levels.start, levels.end - 1);
    let nodes = levels.clone().map(|level| {
        let at = point((level - levels.start) as f32) - NODE / 2.0;
        node(view, level, frontier, level == current).at(at.x, at.y)
    });
    let size = if wide {
        Vec2::new(length, room.y)
    } else {
        Vec2::new(room.x, length)
    };
    let scrolled = (point((current - levels.start) as f32) - room / 2.0)
        .min(size - room)
        .max(Vec2::ZERO);
    let path = row(0.0, [row(0.0, dots.chain(nodes)).size(size.x, size.y)])
        .covering()
        .with((Scrolls::default(), ScrollPosition(scrolled)));
    let path = path.style(|node| {
        (node.overflow, node.justify_content, node.align_items) =
            (Overflow::scroll(), JustifyContent::Start, AlignItems::Start)
    });

    let earned: u32 = world
        .levels
        .clone()
        .map(|level| u32::from(view.profile.record(&view.levels, level).stars))
        .sum();
    let stars = row(
        3.0,
        [
            view.icon(Icon::Star, 18.0),
            view.label(
                format!("{earned} / {}", 3 * world.levels.len()),
                TextSize::Caption,
            ),
        ],
    );
    let name = view
        .candy(
            view.accent(),
            20.0,
            [column(
                0.0,
                [
                    view.label(view.locale.pick(&world.name), TextSize::Label),
                    stars,
                ],
            )],
        )
        .padded(16.0, 3.0);
    let top = [
        view.round_button(Navigation::Back, PINK, Icon::IconHome),
        name,
        view.round_button(Navigation::Open(Dialog::Settings), BLUE, Icon::IconSettings),
    ];
    let turn_to = |other: Option<usize>, icon| {
        other
            .filter(|&other| other < pages(&view.levels).count())
            .map_or(row(0.0, []).size(48.0, 48.0), |other| {
                view.round_button(Navigation::MapPage(other), BLUE, icon)
            })
    };
    let bottom = [
        turn_to(index.checked_sub(1), Icon::IconBack),
        turn_to(Some(index + 1), Icon::IconNext),
    ];
    row(
        0.0,
        [
            path,
            view.page(
                column(
                    0.0,
                    [
                        row(8.0, top).wide().spread(),
                        row(8.0, bottom).wide().spread(),
                    ],
                )
                .spread(),
            ),
        ],
    )
    .covering()
}

fn node(view: &View, index: usize, frontier: usize, is_current: bool) -> Element {
    let (record, level) = (
        view.profile.record(&view.levels, index),
        view.levels.campaign()[index].level.as_ref().ok(),
    );
    let (is_open, is_hard) = (
        level.is_some() && (index <= frontier || view.launch.is_designers_folder()),
        level.is_some_and(|level| level.is_hard()),
    );
    let face = match () {
        () if !is_open => Icon::NodeLocked,
        () if is_hard => Icon::NodeHard,
        () if record.stars > 0 => Icon::NodeDone,
        () => Icon::NodeOpen,
    };
    let mode = level
        .map(|level| level.setup().mode)
        .filter(|&mode| mode != Mode::Swap);
    let centred = |element: Element, top: f32| {
        row(0.0, [element])
            .at(-20.0, top)
            .style(|node| node.right = px(-20))
    };
    let best = record.best.map(|best| {
        row(
            0.0,
            [view.text(figure(best), TextSize::Caption, Color::WHITE)],
        )
        .filled(INK.with_alpha(0.8), 9.0)
        .padded(7.0, 0.0)
    });
    let bob = |t: f32| UiTransform::from_translation(Val2::px(0.0, -8.0 * hump((t * 6.0).fract())));
    let extras = [
        (record.stars > 0).then(|| centred(view.stars(record.stars, 24.0), -15.0)),
        best.map(|best| centred(best, NODE - 6.0)),
        is_hard.then(|| view.icon(Icon::Flame, 32.0).at(NODE - 22.0, NODE - 38.0)),
        mode.map(|mode| {
            view.icon(Drawing::piece(Piece::plain(Candy::Yellow), mode), 26.0)
                .at(-6.0, NODE - 32.0)
        }),
        level
            .is_none()
            .then(|| view.icon(Icon::Cross, 30.0).at(NODE - 22.0, 0.0)),
        (index == frontier && record.stars == 0).then(|| {
            view.icon(Icon::MascotHappy, 54.0)
                .at(9.0, -44.0)
                .animated(0.0, 4.0, bob)
        }),
    ];
    let number = view
        .label((index + 1).to_string(), TextSize::Heading)
        .style(|node| node.margin.bottom = px(6));
    let node = row(0.0, [view.icon(face, NODE).at(0.0, 0.0), number])
        .size(NODE, NODE)
        .filled(Color::NONE, NODE / 2.0)
        .holding(extras.into_iter().flatten());
    if is_open {
        node.with(Button {
            action: Navigation::Open(Dialog::Card(index)).into(),
            is_main: is_current,
        })
    } else {
        node
    }
}
