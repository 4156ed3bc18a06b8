//! Intents that the interface did not take become moves, or move a tutorial or a finale on.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    controls::{Controls, forget_on_change, use_boosters},
    geometry::Geometry,
    gestures::Gestures,
};
use crate::{
    game::{
        input::Intent,
        look::Theme,
        messages::{Attempt, Cue, LevelCommand, Sound},
        player::WayToPlay,
        schedule::{Dialog, Screen, Step, Stepped, Turn},
        session::{Session, Tutorial},
        ui::{Focus, Unclaimed},
    },
    rules::{Cell, Direction, Move},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>();
    app.add_step(
        Step::ControlBoard,
        (forget_on_change, use_boosters, steer).run_if(in_state(Screen::Level)),
    );
}

fn steer(
    mut intents: MessageReader<Unclaimed>,
    mut controls: ResMut<Controls>,
    session: Res<Session>,
    dialog: Res<State<Dialog>>,
    turn: Res<State<Turn>>,
    mut handler: IntentHandler,
    mut cues: MessageWriter<Cue>,
) {
    // This works on a copy, so that the resource is marked as changed only if it has.
    let mut gestures = Gestures {
        controls: *controls,
        session: &session,
        takes_moves: *turn == Turn::Waiting && session.way != WayToPlay::Watch,
    };
    if *dialog != Dialog::None {
        intents.clear();
    }
    for &Unclaimed(intent) in intents.read() {
        handler.handle(intent, &mut gestures);
    }
    let cursor_has_focus = handler.focus.visible && handler.focus.button.is_none();
    if cursor_has_focus {
        gestures.controls.pointed = Some(gestures.place_cursor());
    }
    let selected = gestures.controls.selected;
    if selected.is_some() && selected != controls.selected {
        cues.write(Sound::Select.into());
    }
    controls.set_if_neq(gestures.controls);
}

/// Finds the gesture that an intent on the screen is on the board, and sends what it asks for.
#[derive(SystemParam)]
struct IntentHandler<'w> {
    session: Res<'w, Session>,
    tutorial: Res<'w, Tutorial>,
    geometry: Res<'w, Geometry>,
    theme: Res<'w, Theme>,
    focus: ResMut<'w, Focus>,
    attempts: MessageWriter<'w, Attempt>,
    commands: MessageWriter<'w, LevelCommand>,
}

impl IntentHandler<'_> {
    fn handle(&mut self, intent: Intent, gestures: &mut Gestures) {
        // A tap that only meant to close a tip is neither refused nor, in Cross, a miss.
        if let Some(mv) = self.move_for(intent, gestures)
            && (!gestures.controls.closes_tip || gestures.is_deliberate(mv))
        {
            gestures.finish_move();
            self.attempts.write(Attempt(mv));
        } else if matches!(intent, Intent::Release(_)) && gestures.controls.closes_tip {
            gestures.controls.closes_tip = false;
            self.commands.write(LevelCommand::NextLesson);
        }
    }

    fn move_for(&mut self, intent: Intent, gestures: &mut Gestures) -> Option<Move> {
        match intent {
            Intent::Press(_) | Intent::Confirm if self.session.in_finale => {
                self.commands.write(LevelCommand::SkipFinale);
                None
            }
            Intent::Press(point) if self.tutorial.is_on_closing_tips(&self.session.settled) => {
                gestures.controls.closes_tip = true;
                gestures.press(self.cell_at(point), point)
            }
            Intent::Press(_) | Intent::Confirm if self.lesson_only_talks() => {
                self.commands.write(LevelCommand::NextLesson);
                None
            }
            Intent::Press(point) => gestures.press(self.cell_at(point), point),
            Intent::Point(point) => self.follow_pointer(point, gestures),
            Intent::Release(point) => gestures.release(self.cell_at(point)),
            Intent::Confirm => gestures.confirm(),
            Intent::Step(direction) => self.step_cursor(direction, gestures),
            Intent::Cancel => {
                gestures.controls.press = None;
                None
            }
            Intent::Scroll(_) | Intent::Cycle | Intent::Shortcut(_) => None,
        }
    }

    fn lesson_only_talks(&self) -> bool {
        let game = &self.session.settled;
        self.tutorial.lesson(game).is_some() && self.tutorial.taught_move(game).is_none()
    }

    /// `None` off the board, and over a hole.
    fn cell_at(&self, point: Vec2) -> Option<Cell> {
        let cell = self.geometry.cell_at(point)?;
        self.session.level.setup().plot(cell)?;
        Some(cell)
    }

    fn follow_pointer(&self, point: Vec2, gestures: &mut Gestures) -> Option<Move> {
        gestures.controls.pointed = self.cell_at(point);
        let pull = point - gestures.controls.press?.point;
        if pull.abs().max_element() >= self.theme.drag * self.geometry.cell {
            gestures.drag(self.geometry.direction(pull))
        } else {
            None
        }
    }

    /// A step off the edge of the board gives the focus to the buttons on that side.
    fn step_cursor(&mut self, on_screen: Direction, gestures: &mut Gestures) -> Option<Move> {
        let (right, down) = on_screen.step();
        let step = Vec2::new(right.into(), down.into());
        let from = gestures.place_cursor();
        let Some(to) = gestures.next_cell(from, self.geometry.direction(step)) else {
            let point = self.geometry.point_of(from);
            self.focus.leave_board(point, on_screen);
            return None;
        };
        gestures.move_cursor(from, to)
    }
}
