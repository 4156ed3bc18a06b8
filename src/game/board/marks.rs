//! Marks on the board: the selection, the cursor, a Pop group's points and the tutorial's hand.

use bevy::prelude::*;
use bevy_tweening::TweenAnim;

use super::{
    Controls, Layer, Pose,
    cast::{EFFECTS_DEPTH, OnBoard, Stagehand},
    geometry::place,
};
use crate::{
    art::Icon,
    game::{
        locale::figure,
        messages::BoardChange,
        schedule::{Screen, Step, Stepped, Turn},
        tween::{ease, hump},
        ui::Focus,
    },
    rules::{Cell, Event, Journal, Mode, Move},
};
#[derive(Component)]
struct Mark;

/// What the marks depend on.
#[derive(Clone, Copy, PartialEq)]
struct Marked {
    selected: Option<Cell>,
    pointed: Option<Cell>,
    cursor: Option<Cell>,
    taught: Option<Move>,
}

/// The tutorial's hand shows its move this often, and then lets the game sleep.
const DEMONSTRATIONS: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.add_step(Step::MarkCells, mark.run_if(in_state(Screen::Level)));
}

fn mark(
    mut hand: Stagehand,
    (controls, focus, turn): (Res<Controls>, Res<Focus>, Res<State<Turn>>),
    (marks, resting): (Query<Entity, With<Mark>>, Query<(), Without<TweenAnim>>),
    mut beats: MessageReader<BoardChange>,
    mut last: Local<Option<Marked>>,
) {
    let disturbed = BoardChange::any_visible(&mut beats);
    let waiting = *turn == Turn::Waiting && !disturbed;
    let is_pop = hand.session.level.setup().mode == Mode::Pop;
    let now = Marked {
        selected: controls.selected.filter(|_| waiting),
        pointed: controls
            .pointed
            .filter(|_| waiting && is_pop && controls.armed.is_none()),
        cursor: controls
            .cursor
            .filter(|_| focus.visible && focus.button.is_none() && !disturbed),
        taught: hand.session.taught_move().filter(|_| waiting),
    };
    let before = last.replace(now);
    if before == Some(now) {
        return;
    }
    marks
        .iter()
        .for_each(|entity| hand.commands.entity(entity).despawn());
    for (cell, scale) in [
        (before.and_then(|before| before.selected), 1.0),
        (now.selected, hand.theme.lift),
    ] {
        let Some((cell, &entity)) =
            cell.and_then(|cell| Some((cell, hand.cast.get(&(cell, Layer::Piece))?)))
        else {
            continue;
        };
        // A piece that is already on its way keeps its own tween.
        if scale != 1.0 || (!disturbed && resting.contains(entity)) {
            let rest = hand.rest(cell, Layer::Piece).scaled(scale);
            hand.commands
                .entity(entity)
                .remove::<TweenAnim>()
                .insert(rest);
        }
    }
    hand.show_marks(now);
}

impl Stagehand<'_, '_> {
    fn mark(&mut self, icon: Icon, tint: Color, pose: Pose) -> Entity {
        self.commands
            .spawn((Mark, OnBoard, self.pictures.tinted(icon, tint), pose))
            .id()
    }

    fn show_marks(&mut self, marked: Marked) {
        let (gold, over) = (Color::srgb(1.0, 0.87, 0.2), |cell| {
            Pose::new(place(cell), EFFECTS_DEPTH)
        });
        if let Some(cell) = marked.selected {
            self.mark(
                Icon::FxCell,
                Color::WHITE,
                Pose::new(place(cell), 2.0).faded(0.45),
            );
            if self
                .session
                .shown
                .tile(cell)
                .and_then(|tile| tile.piece?.power())
                .is_some()
            {
                self.mark(Icon::FxRing, gold, over(cell).scaled(1.5));
                self.mark(
                    Icon::Pointer,
                    Color::WHITE,
                    Pose {
                        offset: Vec2::splat(0.4),
                        ..over(cell).scaled(0.7)
                    },
                );
            }
        }
        if let Some(cell) = marked.cursor {
            self.mark(Icon::FxCursor, gold, over(cell).scaled(1.15));
        }
        let group = marked
            .pointed
            .map(|cell| self.session.shown.matched_by_tap(cell))
            .unwrap_or_default();
        for &cell in &group {
            self.mark(Icon::FxCell, Color::WHITE, over(cell).faded(0.3));
        }
        if let Some(cell) = marked.pointed.filter(|_| !group.is_empty()) {
            let label = self.label(figure(
                self.session
                    .level
                    .setup()
                    .scoring
                    .pop
                    .group(group.len() as u32),
            ));
            self.commands.spawn((
                Mark,
                OnBoard,
                label,
                Pose {
                    offset: -Vec2::Y * 0.9,
                    depth: EFFECTS_DEPTH + 4.0,
                    ..over(cell).scaled(0.7)
                },
            ));
        }
        let cells = marked.taught.map(Move::cells).unwrap_or_default();
        if let Some((&from, &to)) = cells.first().zip(cells.last()) {
            let lit = self.cells_of(marked.taught.unwrap_or(Move::Shuffle));
            for cell in self
                .session
                .level
                .setup()
                .cells()
                .map(|(cell, _)| cell)
                .collect::<Vec<_>>()
            {
                let (icon, tint, alpha) = if cells.contains(&cell) {
                    (Icon::FxCursor, gold, 1.0)
                } else {
                    (Icon::FxCell, Color::srgb(0.08, 0.03, 0.2), 0.7)
                };
                self.mark(
                    icon,
                    tint,
                    Pose::new(place(cell), 10.0).faded(if alpha < 1.0 && lit.contains(&cell) {
                        0.0
                    } else {
                        alpha
                    }),
                );
            }
            let pointer = self.mark(Icon::Pointer, Color::WHITE, over(from));
            self.animate(pointer, false, (0.0, 1.3 * DEMONSTRATIONS), move |t| {
                let t = (t * DEMONSTRATIONS).fract();
                let at = place(from).lerp(place(to), ease(EaseFunction::SineInOut, 2.0 * t - 0.5));
                Pose {
                    offset: Vec2::new(0.2, 0.45),
                    ..Pose::new(at, EFFECTS_DEPTH + 4.0).scaled(1.1 - 0.2 * hump(t))
                }
            });
        }
    }

    /// The cells that a move names, and those that it matches at once.
    pub fn cells_of(&self, mv: Move) -> Vec<Cell> {
        let (mut game, mut journal) = (self.session.shown.clone(), Journal::default());
        if game.begin(mv, &mut journal).is_ok() {
            game.advance(&mut journal);
        }
        let matched = journal.events.into_iter().filter_map(|event| {
            if let Event::Matched { cells, .. } = event {
                Some(cells)
            } else {
                None
            }
        });
        matched.flatten().chain(mv.cells()).collect()
    }
}
