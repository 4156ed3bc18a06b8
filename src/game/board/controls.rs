//! Intents that the interface did not take become moves.

use bevy::prelude::*;

use super::Geometry;
use crate::{
    game::{
        input::Intent,
        look::Theme,
        messages::{Attempt, BoardChange, Cue, LevelCommand, Sound},
        player::{Booster, Profile, WayToPlay},
        schedule::{Dialog, Screen, Step, Stepped, Turn},
        session::Session,
        ui::{Focus, Unclaimed},
    },
    rules::{Cell, Direction, Mode, Move},
};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub selected: Option<Cell>,
    /// Where the keyboard or gamepad is.
    pub cursor: Option<Cell>,
    /// The cell under the pointer, or the cursor's.
    pub pointed: Option<Cell>,
    /// The hammer or the hand, waiting for its cells.
    pub armed: Option<Booster>,
    press: Option<Press>,
    /// The pointer went down during a tip, which it closes if it lifts without making a move.
    closes_tip: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Press {
    cell: Cell,
    point: Vec2,
    /// Whether the cell was selected before this press.
    again: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>().add_step(
        Step::ControlBoard,
        (forget_on_change, use_boosters, steer).run_if(in_state(Screen::Level)),
    );
}

fn forget_on_change(
    mut beats: MessageReader<BoardChange>,
    mut controls: ResMut<Controls>,
    dialog: Res<State<Dialog>>,
) {
    if BoardChange::any_visible(&mut beats) || dialog.is_changed() {
        *controls = Controls {
            cursor: controls.cursor,
            pointed: controls.pointed,
            press: controls.press.filter(|_| !dialog.is_changed()),
            ..default()
        };
    }
}

fn use_boosters(
    mut orders: MessageReader<LevelCommand>,
    mut controls: ResMut<Controls>,
    (session, profile): (Res<Session>, Res<Profile>),
    mut focus: ResMut<Focus>,
    mut attempts: MessageWriter<Attempt>,
    mut cues: MessageWriter<Cue>,
) {
    for order in orders.read() {
        let &LevelCommand::Use(booster) = order else {
            continue;
        };
        let usable = session.can_use(booster, &profile) && session.way != WayToPlay::Watch;
        cues.write(
            if usable {
                Sound::Booster
            } else {
                Sound::Refuse
            }
            .into(),
        );
        focus.button = None;
        match booster {
            _ if !usable => {}
            Booster::Shuffle => _ = attempts.write(Attempt(Move::Shuffle)),
            Booster::Extra => _ = attempts.write_batch(session.extra().map(Attempt)),
            _ => {
                (controls.armed, controls.selected) = (
                    Some(booster).filter(|&booster| controls.armed != Some(booster)),
                    None,
                )
            }
        }
    }
}

fn steer(
    mut intents: MessageReader<Unclaimed>,
    (mut shared, mut focus): (ResMut<Controls>, ResMut<Focus>),
    (session, geometry, theme): (Res<Session>, Res<Geometry>, Res<Theme>),
    (dialog, turn): (Res<State<Dialog>>, Res<State<Turn>>),
    (mut attempts, mut orders, mut cues): (
        MessageWriter<Attempt>,
        MessageWriter<LevelCommand>,
        MessageWriter<Cue>,
    ),
) {
    let mut hands = Hands {
        controls: *shared,
        session: &session,
        open: *turn == Turn::Waiting && session.way != WayToPlay::Watch,
    };
    let on_board = |cell: &Cell| session.level.setup().plot(*cell).is_some();
    for &Unclaimed(intent) in intents.read().filter(|_| *dialog == Dialog::None) {
        let cell_at = |point| geometry.cell_at(point).filter(on_board);
        let mv = match intent {
            Intent::Press(_) | Intent::Confirm if session.in_finale => {
                orders.write(LevelCommand::SkipFinale);
                None
            }
            Intent::Press(point) if session.is_on_closing_tips() => {
                hands.controls.closes_tip = true;
                hands.press(cell_at(point), point)
            }
            Intent::Press(_) | Intent::Confirm
                if session.lesson().is_some() && session.taught_move().is_none() =>
            {
                orders.write(LevelCommand::NextLesson);
                None
            }
            Intent::Press(point) => hands.press(cell_at(point), point),
            Intent::Point(point) => {
                hands.controls.pointed = cell_at(point);
                let pull = hands
                    .controls
                    .press
                    .map(|press| point - press.point)
                    .filter(|pull| pull.abs().max_element() >= theme.drag * geometry.cell);
                pull.and_then(|pull| hands.drag(geometry.direction(pull)))
            }
            Intent::Release(point) => hands.release(cell_at(point)),
            Intent::Confirm => {
                let cursor = hands.cursor();
                hands
                    .press(Some(cursor), Vec2::ZERO)
                    .or_else(|| hands.release(Some(cursor)))
            }
            Intent::Step(way) => {
                let (right, down) = way.step();
                hands
                    .step(geometry.direction(Vec2::new(right.into(), down.into())))
                    .unwrap_or_else(|| {
                        focus.leave_board(geometry.point_of(hands.cursor()), way);
                        None
                    })
            }
            Intent::Cancel => hands.controls.press.take().and(None),
            Intent::Scroll(_) | Intent::Cycle | Intent::Shortcut(_) => None,
        };
        // A tap that only meant to close the tip is neither refused nor, in Cross, a miss.
        let mv = mv.filter(|&mv| !hands.controls.closes_tip || hands.is_deliberate(mv));
        if matches!(intent, Intent::Release(_))
            && mv.is_none()
            && std::mem::take(&mut hands.controls.closes_tip)
        {
            orders.write(LevelCommand::NextLesson);
        }
        if let Some(mv) = mv {
            hands.controls.closes_tip = false;
            // One move a frame: the board has not yet answered this one.
            (hands.controls.selected, hands.controls.press, hands.open) =
                (None, None, session.level.setup().mode == Mode::Cross);
            attempts.write(Attempt(mv));
        }
    }
    if focus.visible && focus.button.is_none() {
        hands.controls.pointed = Some(hands.cursor());
    }
    if hands.controls.selected.is_some() && hands.controls.selected != shared.selected {
        cues.write(Sound::Select.into());
    }
    shared.set_if_neq(hands.controls);
}

struct Hands<'a> {
    controls: Controls,
    session: &'a Session,
    /// Whether the board takes a move now.
    open: bool,
}

impl Hands<'_> {
    fn swaps(&self) -> bool {
        self.controls
            .armed
            .map_or(self.session.level.setup().mode == Mode::Swap, |booster| {
                booster == Booster::Hand
            })
    }

    /// Whether a move is more than a tap on nothing in particular.
    fn is_deliberate(&self, mv: Move) -> bool {
        match mv {
            Move::Tap(cell) if !self.swaps() => !self.session.shown.matched_by_tap(cell).is_empty(),
            _ => true,
        }
    }

    fn swap(&self, from: Cell, to: Cell) -> Move {
        if self.controls.armed.is_some() {
            Move::Hand(from, to)
        } else {
            Move::Swap(from, to)
        }
    }

    /// Starts in the middle of the board.
    fn cursor(&mut self) -> Cell {
        let setup = self.session.level.setup();
        let distance = |cell: &Cell| {
            (2 * cell.column).abs_diff(setup.width - 1) + (2 * cell.row).abs_diff(setup.height - 1)
        };
        let kept = self
            .controls
            .cursor
            .filter(|&cell| setup.plot(cell).is_some());
        *self.controls.cursor.insert(
            kept.or_else(|| setup.cells().map(|(cell, _)| cell).min_by_key(distance))
                .unwrap_or(Cell::new(0, 0)),
        )
    }

    fn press(&mut self, cell: Option<Cell>, point: Vec2) -> Option<Move> {
        let selected = self.controls.selected.take();
        (self.controls.press, self.controls.pointed) = (None, cell);
        let cell = cell.filter(|_| self.open)?;
        match selected {
            _ if self.controls.armed == Some(Booster::Hammer) => return Some(Move::Hammer(cell)),
            Some(first) if first.is_next_to(cell) => return Some(self.swap(first, cell)),
            _ if self.swaps() => {
                self.controls.selected = self.session.shown.tile(cell)?.loose().map(|_| cell)
            }
            _ if self.session.level.setup().mode == Mode::Cross => return Some(Move::Tap(cell)),
            _ => {}
        }
        self.controls.press = Some(Press {
            cell,
            point,
            again: selected == Some(cell),
        });
        None
    }

    fn drag(&mut self, way: Direction) -> Option<Move> {
        let from = self
            .controls
            .press
            .filter(|_| self.open && self.swaps())?
            .cell;
        Some(self.swap(from, from.neighbor(way)?))
    }

    /// Pop waits for the release, so that a finger can first see a group's points.
    fn release(&mut self, cell: Option<Cell>) -> Option<Move> {
        let press = self.controls.press.take().filter(|_| self.open)?;
        if !self.swaps() {
            return cell.map(Move::Tap);
        }
        self.controls.selected.take_if(|_| press.again)?;
        self.session
            .shown
            .tile(press.cell)?
            .loose()?
            .power()
            .filter(|_| self.controls.armed.is_none())
            .map(|_| Move::Tap(press.cell))
    }

    /// `None` if the step leaves the board.
    fn step(&mut self, way: Direction) -> Option<Option<Move>> {
        let (from, setup) = (self.cursor(), self.session.level.setup());
        let (right, down) = way.step();
        let apart = |cell: Cell| {
            (
                i32::from(cell.column) - i32::from(from.column),
                i32::from(cell.row) - i32::from(from.row),
            )
        };
        let ahead = |cell: Cell| apart(cell).0 * i32::from(right) + apart(cell).1 * i32::from(down);
        let aside =
            |cell: Cell| (apart(cell).0 * i32::from(down) + apart(cell).1 * i32::from(right)).abs();
        let to = setup
            .cells()
            .map(|(cell, _)| cell)
            .filter(|&cell| ahead(cell) > 0)
            .min_by_key(|&cell| (aside(cell), ahead(cell)))?;
        self.controls.cursor = Some(to);
        Some(
            self.controls
                .selected
                .take()
                .filter(|&selected| self.open && selected == from && from.is_next_to(to))
                .map(|_| self.swap(from, to)),
        )
    }
}
