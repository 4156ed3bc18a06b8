//! Marks on the board: the selection, the cursor, a Pop group's points and the tutorial's hand.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_tweening::TweenAnim;

use super::{
    animator::{Animator, Pacing, Timing},
    controls::Controls,
    effects::label,
    geometry::centre_of,
    pose::{OnBoard, Pose, depth},
    sprites::{Layer, Sprites},
};
use crate::{
    art::Icon,
    game::{
        locale::figure,
        look::{Fonts, Pictures},
        messages::BoardChange,
        schedule::{Screen, Step, Stepped, Turn},
        session::{InPlay, Session},
        tween::{ease, hump},
        ui::Focus,
    },
    rules::{Cell, Event, Game, Journal, Mode, Move},
};

const GOLD: Color = Color::srgb(1.0, 0.87, 0.2);
const SHADE: Color = Color::srgb(0.08, 0.03, 0.2);

/// The tutorial's hand shows its move this many times, and then lets the game sleep.
const DEMONSTRATIONS: f32 = 8.0;
const DEMONSTRATION_SECONDS: f32 = 1.3;

#[derive(Component)]
struct Mark;

/// What is marked. The marks are made again whenever this changes.
#[derive(Clone, Copy, Default, PartialEq)]
struct Marked {
    selected: Option<Cell>,
    /// A cell of the Pop group that a tap would clear.
    pointed: Option<Cell>,
    cursor: Option<Cell>,
    taught: Option<Move>,
}

impl Marked {
    fn of(game: &InPlay, controls: &Controls, focus: &Focus, turn: Turn) -> Self {
        let mut marked = Self::default();
        if focus.visible && focus.button.is_none() {
            marked.cursor = controls.cursor;
        }
        if turn == Turn::Waiting {
            marked.selected = controls.selected;
            marked.taught = game.taught_move();
            if game.session.level.setup().mode == Mode::Pop && controls.armed.is_none() {
                marked.pointed = controls.pointed;
            }
        }
        marked
    }
}

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::MarkCells,
        update_marks.run_if(in_state(Screen::Level)),
    );
}

fn update_marks(
    mut changes: MessageReader<BoardChange>,
    game: InPlay,
    controls: Res<Controls>,
    focus: Res<Focus>,
    turn: Res<State<Turn>>,
    mut painter: MarkPainter,
    mut on_show: Local<Marked>,
) {
    // A change may have despawned the marks. Forgetting them has them made again next frame.
    let board_changed = BoardChange::any_visible(&mut changes);
    let wanted = if board_changed {
        Marked::default()
    } else {
        Marked::of(&game, &controls, &focus, **turn)
    };
    if wanted == *on_show {
        return;
    }
    painter.clear();
    if let Some(cell) = on_show.selected
        && !board_changed
    {
        painter.lower_piece(cell);
    }
    if let Some(cell) = wanted.selected {
        painter.lift_piece(cell);
        painter.mark_selection(cell);
    }
    if let Some(cell) = wanted.cursor {
        painter.spawn(Icon::FxCursor, GOLD, pose_over(cell).scaled(1.15));
    }
    if let Some(cell) = wanted.pointed {
        painter.mark_group(cell);
    }
    if let Some(mv) = wanted.taught {
        painter.mark_lesson(mv);
    }
    *on_show = wanted;
}

fn pose_over(cell: Cell) -> Pose {
    Pose::new(centre_of(cell), depth::EFFECT)
}

/// The cells that a move matches at once, and those that it names.
pub fn cells_involved(game: &Game, mv: Move) -> Vec<Cell> {
    let mut game = game.clone();
    let mut journal = Journal::default();
    if game.begin(mv, &mut journal).is_ok() {
        game.advance(&mut journal);
    }
    let mut involved = Vec::new();
    for event in journal.events {
        if let Event::Matched { cells, .. } = event {
            involved.extend(cells);
        }
    }
    involved.extend(mv.cells());
    involved
}

#[derive(SystemParam)]
struct MarkPainter<'w, 's> {
    animator: Animator<'w, 's>,
    sprites: Sprites<'w>,
    session: Res<'w, Session>,
    pictures: Res<'w, Pictures>,
    fonts: Res<'w, Fonts>,
    marks: Query<'w, 's, Entity, With<Mark>>,
    at_rest: Query<'w, 's, (), Without<TweenAnim>>,
}

impl MarkPainter<'_, '_> {
    fn clear(&mut self) {
        for mark in &self.marks {
            self.animator.commands.entity(mark).despawn();
        }
    }

    fn spawn(&mut self, icon: Icon, tint: Color, pose: Pose) -> Entity {
        let mark = (Mark, OnBoard, self.pictures.tinted(icon, tint), pose);
        self.animator.commands.spawn(mark).id()
    }

    /// Stops any wiggle, and holds the piece larger than the rest.
    fn lift_piece(&mut self, cell: Cell) {
        if let Some(entity) = self.sprites.piece_at(cell) {
            let rest = self.sprites.resting_pose(cell, Layer::Piece);
            let lifted = rest.scaled(self.animator.theme.lift);
            let mut piece = self.animator.commands.entity(entity);
            piece.remove::<TweenAnim>().insert(lifted);
        }
    }

    /// A piece that is already on its way keeps its own tween.
    fn lower_piece(&mut self, cell: Cell) {
        if let Some(entity) = self.sprites.piece_at(cell)
            && self.at_rest.contains(entity)
        {
            let rest = self.sprites.resting_pose(cell, Layer::Piece);
            self.animator.commands.entity(entity).insert(rest);
        }
    }

    /// A special also gets a ring and a finger, since another tap will fire it.
    fn mark_selection(&mut self, cell: Cell) {
        let highlight = Pose::new(centre_of(cell), depth::HIGHLIGHT).with_alpha(0.45);
        self.spawn(Icon::FxCell, Color::WHITE, highlight);
        let piece = self.session.shown.tile(cell).and_then(|tile| tile.piece);
        if piece.is_some_and(|piece| piece.power().is_some()) {
            self.spawn(Icon::FxRing, GOLD, pose_over(cell).scaled(1.5));
            let finger = Pose {
                offset: Vec2::splat(0.4),
                ..pose_over(cell).scaled(0.7)
            };
            self.spawn(Icon::Pointer, Color::WHITE, finger);
        }
    }

    /// Lights the Pop group that a tap on this cell would clear, and shows what it would score.
    fn mark_group(&mut self, pointed: Cell) {
        let group = self.session.shown.matched_by_tap(pointed);
        if group.is_empty() {
            return;
        }
        for &cell in &group {
            self.spawn(Icon::FxCell, Color::WHITE, pose_over(cell).with_alpha(0.3));
        }
        let scoring = &self.session.level.setup().scoring;
        let points = label(&self.fonts, figure(scoring.pop.group(group.len() as u32)));
        let pose = Pose {
            offset: -Vec2::Y * 0.9,
            ..Pose::new(centre_of(pointed), depth::ADVICE).scaled(0.7)
        };
        self.animator.commands.spawn((Mark, OnBoard, points, pose));
    }

    /// Frames the cells of the tutorial's move, and shades those that take no part in it.
    fn mark_lesson(&mut self, mv: Move) {
        let named = mv.cells();
        let (Some(&from), Some(&to)) = (named.first(), named.last()) else {
            return;
        };
        let involved = cells_involved(&self.session.shown, mv);
        let level = self.session.level.clone();
        for (cell, _) in level.setup().cells() {
            let pose = Pose::new(centre_of(cell), depth::TUTORIAL_SHADE);
            if named.contains(&cell) {
                self.spawn(Icon::FxCursor, GOLD, pose);
            } else if !involved.contains(&cell) {
                self.spawn(Icon::FxCell, SHADE, pose.with_alpha(0.7));
            }
        }
        self.demonstrate(from, to);
    }

    /// The tutorial's hand slides from one cell to the other, or taps if they are the same.
    fn demonstrate(&mut self, from: Cell, to: Cell) {
        let hand = self.spawn(Icon::Pointer, Color::WHITE, pose_over(from));
        let timing = Timing::now(DEMONSTRATION_SECONDS * DEMONSTRATIONS);
        let slide = move |t: f32| {
            let cycle = (t * DEMONSTRATIONS).fract();
            let along = ease(EaseFunction::SineInOut, 2.0 * cycle - 0.5);
            let at = centre_of(from).lerp(centre_of(to), along);
            Pose {
                offset: Vec2::new(0.2, 0.45),
                ..Pose::new(at, depth::ADVICE).scaled(1.1 - 0.2 * hump(cycle))
            }
        };
        self.animator
            .animate(hand, Pacing::Background, timing, slide);
    }
}
