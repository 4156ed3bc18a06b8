//! Marks on the board: the selection, the cursor, a Pop group's points, hints and the tutorial's hand.

use std::time::Duration;

use bevy::prelude::*;
use bevy_tweening::TweenAnim;

use super::{
    Controls, Layer, Pose,
    cast::{EFFECTS_DEPTH, OnBoard, Stagehand},
    geometry::place,
    motion::{ease, hump},
};
use crate::{
    art::Icon,
    bots::hint,
    game::{
        audio::Sound,
        locale::figure,
        platform::{Job, Wakefulness, Waker},
        schedule::{Dialog, Screen, Stage, Staged, Turn},
        session::{Beat, Session, Way},
        ui::{Focus, Order},
    },
    rules::{Cell, Mode, Move, Piece, Style},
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

#[derive(Default)]
struct Hinting {
    /// When the player last did something; `None` once they have had their hint.
    idle_since: Option<Duration>,
    job: Job<Option<Move>>,
}

const HINT_SECONDS: f32 = 2.4;
/// The tutorial's hand shows its move this often, and then lets the game sleep.
const DEMONSTRATIONS: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.add_to(Stage::Spawn, (mark, offer_hints).run_if(in_state(Screen::Level).and_then(resource_exists::<Session>)));
}

fn mark(
    mut hand: Stagehand,
    (controls, focus, turn): (Res<Controls>, Res<Focus>, Res<State<Turn>>),
    (marks, resting): (Query<Entity, With<Mark>>, Query<(), Without<TweenAnim>>),
    mut beats: MessageReader<Beat>,
    mut last: Local<Option<Marked>>,
) {
    let disturbed = Beat::any_visible(&mut beats);
    let waiting = *turn == Turn::Waiting && !disturbed;
    let is_pop = hand.session.level.setup().mode == Mode::Pop;
    let now = Marked {
        selected: controls.selected.filter(|_| waiting),
        pointed: controls.pointed.filter(|_| waiting && is_pop && controls.armed.is_none()),
        cursor: controls.cursor.filter(|_| focus.visible && focus.button.is_none() && !disturbed),
        taught: hand.session.taught_move().filter(|_| waiting),
    };
    let before = last.replace(now);
    if before == Some(now) {
        return;
    }
    marks.iter().for_each(|entity| hand.commands.entity(entity).despawn());
    for (cell, scale) in [(before.and_then(|before| before.selected), 1.0), (now.selected, hand.theme.lift)] {
        let Some((cell, &entity)) = cell.and_then(|cell| Some((cell, hand.cast.get(&(cell, Layer::Piece))?))) else {
            continue;
        };
        // A piece that is already on its way keeps its own tween.
        if scale != 1.0 || (!disturbed && resting.contains(entity)) {
            let rest = hand.rest(cell, Layer::Piece).scaled(scale);
            hand.commands.entity(entity).remove::<TweenAnim>().insert(rest);
        }
    }
    hand.show_marks(now);
}

impl Stagehand<'_, '_> {
    fn mark(&mut self, icon: Icon, tint: Color, pose: Pose) -> Entity {
        self.commands.spawn((Mark, OnBoard, Sprite { color: tint, ..self.pictures.sprite(icon) }, pose)).id()
    }

    fn show_marks(&mut self, marked: Marked) {
        let (gold, over) = (Color::srgb(1.0, 0.87, 0.2), |cell| Pose::new(place(cell), EFFECTS_DEPTH));
        if let Some(cell) = marked.selected {
            self.mark(Icon::FxCell, Color::WHITE, Pose::new(place(cell), 2.0).faded(0.45));
            if self.session.game.tile(cell).and_then(|tile| tile.piece?.power()).is_some() {
                self.mark(Icon::FxRing, gold, over(cell).scaled(1.5));
                self.mark(Icon::Pointer, Color::WHITE, Pose { offset: Vec2::splat(0.4), ..over(cell).scaled(0.7) });
            }
        }
        if let Some(cell) = marked.cursor {
            self.mark(Icon::FxCursor, gold, over(cell).scaled(1.15));
        }
        let group = marked.pointed.map(|cell| self.session.game.matched_by_tap(cell)).unwrap_or_default();
        for &cell in &group {
            self.mark(Icon::FxCell, Color::WHITE, over(cell).faded(0.3));
        }
        if let Some(cell) = marked.pointed.filter(|_| !group.is_empty()) {
            let label = self.label(figure(self.session.level.setup().scoring.pop.group(group.len() as u32)));
            self.commands.spawn((
                Mark,
                OnBoard,
                label,
                Pose { offset: -Vec2::Y * 0.9, depth: EFFECTS_DEPTH + 4.0, ..over(cell).scaled(0.7) },
            ));
        }
        let cells = marked.taught.map(Move::cells).unwrap_or_default();
        if let Some((&from, &to)) = cells.first().zip(cells.last()) {
            let lit = self.cells_of(marked.taught.unwrap_or(Move::Shuffle));
            for cell in self.session.level.setup().cells().map(|(cell, _)| cell).collect::<Vec<_>>() {
                let (icon, tint, alpha) = if cells.contains(&cell) {
                    (Icon::FxCursor, gold, 1.0)
                } else {
                    (Icon::FxCell, Color::srgb(0.08, 0.03, 0.2), 0.7)
                };
                self.mark(
                    icon,
                    tint,
                    Pose::new(place(cell), 10.0).faded(if alpha < 1.0 && lit.contains(&cell) { 0.0 } else { alpha }),
                );
            }
            let pointer = self.mark(Icon::Pointer, Color::WHITE, over(from));
            self.animate(pointer, false, (0.0, 1.3 * DEMONSTRATIONS), move |t| {
                let t = (t * DEMONSTRATIONS).fract();
                let at = place(from).lerp(place(to), ease(EaseFunction::SineInOut, 2.0 * t - 0.5));
                Pose { offset: Vec2::new(0.2, 0.45), ..Pose::new(at, EFFECTS_DEPTH + 4.0).scaled(1.1 - 0.2 * hump(t)) }
            });
        }
    }

    /// The cells that a move names, and those that it matches at once.
    fn cells_of(&self, mv: Move) -> Vec<Cell> {
        let (mut game, mut journal) = (self.session.game.clone(), crate::rules::Journal::default());
        if game.begin(mv, &mut journal).is_ok() {
            game.advance(&mut journal);
        }
        let matched = journal.events.into_iter().filter_map(|event| {
            if let crate::rules::Event::Matched { cells, .. } = event { Some(cells) } else { None }
        });
        matched.flatten().chain(mv.cells()).collect()
    }

    fn wiggle(&mut self, cell: Cell, toward: Vec2) {
        let Some(&entity) = self.cast.get(&(cell, Layer::Piece)) else { return };
        let rest = self.rest(cell, Layer::Piece);
        self.animate(entity, false, (0.0, HINT_SECONDS), move |t| {
            let beat = hump((t * 4.0).fract());
            rest.moved(rest.at + toward * 0.22 * beat).scaled(1.0 + 0.12 * beat)
        });
    }

    fn show_hint(&mut self, mv: Move) {
        let lit = if let Move::Swap(from, to) = mv { vec![from, to] } else { self.cells_of(mv) };
        for &cell in &lit {
            self.wiggle(
                cell,
                if let Move::Swap(from, to) = mv { place(from) + place(to) - 2.0 * place(cell) } else { Vec2::ZERO },
            );
        }
        for cell in mv.cells() {
            let sprite = Sprite { color: Color::srgb(1.0, 0.95, 0.6), ..self.pictures.sprite(Icon::FxCell) };
            self.flash(sprite, false, (0.0, HINT_SECONDS), move |t| {
                Pose::new(place(cell), 2.0).faded(0.6 * hump((t * 4.0).fract()))
            });
        }
        self.cue(Sound::Hint, 0.0);
    }
}

fn offer_hints(
    mut hand: Stagehand,
    (mut orders, mut beats): (MessageReader<Order>, MessageReader<Beat>),
    (turn, dialog, controls): (Res<State<Turn>>, Res<State<Dialog>>, Res<Controls>),
    (time, waker, mut wakefulness): (Res<Time<Real>>, Res<Waker>, ResMut<Wakefulness>),
    mut hinting: Local<Hinting>,
) {
    let asked = orders.read().filter(|&&order| order == Order::Hint).count() > 0;
    let disturbed = Beat::any_visible(&mut beats);
    if disturbed
        || *turn != Turn::Waiting
        || *dialog != Dialog::None
        || hand.session.lesson().is_some()
        || hand.session.way == Way::Watch
    {
        *hinting = Hinting { idle_since: Some(time.elapsed()), ..default() };
        return;
    }
    let unasked = hand.profile.settings.hints && hand.session.offers_boosters() && controls.selected.is_none();
    let due_in = hinting
        .idle_since
        .filter(|_| unasked)
        .map(|since| (since + Duration::from_secs_f32(hand.theme.idle)).saturating_sub(time.elapsed()));
    due_in.into_iter().for_each(|delay| wakefulness.wake_in(delay));
    if asked || due_in == Some(Duration::ZERO) {
        let game = hand.session.game.clone();
        hinting.idle_since = None;
        hinting.job.start(&waker, move || hint(&game));
    }
    if let Some(mv) = hinting.job.take().flatten() {
        hand.show_hint(mv);
    }
    if turn.is_changed() {
        let is_short = |piece| matches!(piece, Some(Piece::Candy(_, Style::Fuse(..=3))));
        let short: Vec<_> = hand.session.game.tiles().filter(|(_, tile)| is_short(tile.piece)).collect();
        short.into_iter().for_each(|(cell, _)| hand.wiggle(cell, Vec2::ZERO));
    }
}
