//! The keyboard and gamepad on buttons. What they do not take goes on to the board.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{ScrollList, Unclaimed, guard::TapGuard, scroll::scroll_by, targets::Targets};
use crate::{
    game::{
        input::Intent,
        messages::{Action, Cue, Sound},
        schedule::{Dialog, Screen, Step, Stepped},
    },
    rules::Direction,
};

/// Units that a list moves for a step that finds no button.
const SCROLL_STEP: f32 = 90.0;
/// Units of a list that are kept in view around the focused button.
const FOCUS_MARGIN: f32 = 45.0;
/// Logical pixels that a button must lie ahead, for a step to reach it.
const LEAST_STEP: f32 = 4.0;
/// How far to the side a step looks for a button, for each pixel that it looks ahead.
const WIDE_CONE: f32 = 8.0;
/// The same beside a board, where a step that finds no button returns to the board.
const NARROW_CONE: f32 = 0.5;

#[derive(Resource, Default)]
pub struct Focus {
    /// Named by its action, so that it outlives a rebuilt screen. In a level, `None` is the board.
    pub button: Option<Action>,
    /// The focus shows from the first key until the next press of a pointer.
    pub visible: bool,
    leaving_board: Option<(Vec2, Direction)>,
}

impl Focus {
    /// Says that the board's cursor stepped off its edge, from this point of the window.
    pub fn leave_board(&mut self, from: Vec2, direction: Direction) {
        self.leaving_board = Some((from, direction));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>();
    app.add_step(
        Step::MoveFocus,
        (choose_first_focus, move_focus, scroll_to_focus),
    );
}

type Lists<'w, 's> =
    Query<'w, 's, (Entity, &'static mut ScrollPosition, &'static ComputedNode), With<ScrollList>>;

/// A button that can take the focus.
#[derive(Clone, Copy)]
struct Candidate {
    action: Action,
    is_main: bool,
    center: Vec2,
}

/// In reading order.
fn candidates(targets: &Targets) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (entity, button) in targets.buttons() {
        candidates.push(Candidate {
            action: button.action,
            is_main: button.is_main,
            center: targets.bounds(entity).center(),
        });
    }
    candidates.sort_by_key(|button| (button.center.y as i32, button.center.x as i32));
    candidates
}

fn index_of(buttons: &[Candidate], action: Option<Action>) -> Option<usize> {
    let action = action?;
    buttons.iter().position(|button| button.action == action)
}

fn unit_vector(direction: Direction) -> Vec2 {
    let (x, y) = direction.step();
    Vec2::new(x.into(), y.into())
}

/// The nearest button in a direction, where distance to the side counts double.
fn nearest(buttons: &[Candidate], from: Vec2, direction: Direction, cone: f32) -> Option<Action> {
    let forward = unit_vector(direction);
    let ahead = |button: &Candidate| (button.center - from).dot(forward);
    let aside = |button: &Candidate| (button.center - from).perp_dot(forward).abs();
    buttons
        .iter()
        .filter(|button| ahead(button) > LEAST_STEP && aside(button) < ahead(button) * cone)
        .min_by_key(|button| (ahead(button) + 2.0 * aside(button)) as u32)
        .map(|button| button.action)
}

fn is_board_in_use(screen: Screen, dialog: Dialog) -> bool {
    screen == Screen::Level && dialog == Dialog::None
}

/// A focus that has no button goes to the board, or else to the main button.
fn choose_first_focus(
    mut focus: ResMut<Focus>,
    targets: Targets,
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
) {
    // The buttons of a screen or dialog that has just opened are built later in this frame.
    if screen.is_changed() || dialog.is_changed() {
        focus.button = None;
        return;
    }
    let buttons = candidates(&targets);
    if index_of(&buttons, focus.button).is_some() {
        return;
    }
    focus.button = if is_board_in_use(**screen, **dialog) {
        None
    } else {
        let main = buttons.iter().find(|button| button.is_main);
        main.or(buttons.first()).map(|button| button.action)
    };
}

fn move_focus(
    mut intents: MessageReader<Intent>,
    mut mover: FocusMover,
    mut cues: MessageWriter<Cue>,
) {
    let buttons = candidates(&mover.targets);
    let before = mover.focus.button;
    if let Some((from, direction)) = mover.focus.leaving_board.take() {
        mover.focus.button = nearest(&buttons, from, direction, WIDE_CONE);
    }
    // The editor reads the keyboard itself.
    if *mover.screen == Screen::Editor {
        intents.clear();
    }
    for &intent in intents.read() {
        mover.follow(intent, &buttons);
    }
    if mover.focus.button != before {
        cues.write(Sound::Focus.into());
    }
}

/// The focus, and all that a key can do with it.
#[derive(SystemParam)]
struct FocusMover<'w, 's> {
    focus: ResMut<'w, Focus>,
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    targets: Targets<'w, 's>,
    lists: Lists<'w, 's>,
    guard: TapGuard<'w>,
    actions: MessageWriter<'w, Action>,
    unclaimed: MessageWriter<'w, Unclaimed>,
}

impl FocusMover<'_, '_> {
    fn has_board(&self) -> bool {
        is_board_in_use(**self.screen, **self.dialog)
    }

    fn follow(&mut self, intent: Intent, buttons: &[Candidate]) {
        let was_visible = self.focus.visible;
        if matches!(intent, Intent::Step(_) | Intent::Cycle | Intent::Confirm) {
            self.focus.visible = true;
        }
        let focused = index_of(buttons, self.focus.button);
        match intent {
            Intent::Shortcut(action) => {
                self.actions.write(action);
            }
            // The first step only shows where the focus is.
            Intent::Step(_) if !was_visible => {}
            Intent::Step(_) | Intent::Confirm if focused.is_none() && self.has_board() => {
                self.unclaimed.write(Unclaimed(intent));
            }
            Intent::Step(direction) => {
                if let Some(index) = focused {
                    self.step(buttons, buttons[index].center, direction);
                }
            }
            Intent::Confirm => {
                let counts = self.guard.admit_tap();
                if counts && let Some(index) = focused {
                    self.actions.write(buttons[index].action);
                }
            }
            Intent::Cycle => self.cycle(buttons, focused),
            _ => {}
        }
    }

    /// A step that finds no button returns to the board, or else scrolls.
    fn step(&mut self, buttons: &[Candidate], from: Vec2, direction: Direction) {
        if self.has_board() {
            self.focus.button = nearest(buttons, from, direction, NARROW_CONE);
        } else if let Some(next) = nearest(buttons, from, direction, WIDE_CONE) {
            self.focus.button = Some(next);
        } else {
            for (list, mut position, node) in &mut self.lists {
                if self.targets.takes_input(list) {
                    scroll_by(&mut position, node, unit_vector(direction) * SCROLL_STEP);
                }
            }
        }
    }

    /// After the last button comes the board, or else the first button.
    fn cycle(&mut self, buttons: &[Candidate], focused: Option<usize>) {
        let mut next = focused.map_or(0, |index| index + 1);
        if next == buttons.len() && !self.has_board() {
            next = 0;
        }
        self.focus.button = buttons.get(next).map(|button| button.action);
    }
}

/// Scrolls a newly focused button into view.
fn scroll_to_focus(
    targets: Targets,
    focus: Res<Focus>,
    mut lists: Lists,
    mut last_focused: Local<Option<Action>>,
) {
    let has_moved = *last_focused != focus.button;
    *last_focused = focus.button;
    if !has_moved || !focus.visible {
        return;
    }
    let focused = targets
        .buttons()
        .find(|(_, button)| Some(button.action) == focus.button);
    let Some((button, _)) = focused else {
        return;
    };
    let scale = targets.viewport.scale;
    let wanted = targets.bounds(button).inflate(FOCUS_MARGIN * scale);
    for (list, mut position, node) in &mut lists {
        if targets.is_within(button, list) {
            let shown = targets.bounds(list);
            let past_end = (wanted.max - shown.max).max(Vec2::ZERO);
            let before_start = (wanted.min - shown.min).min(Vec2::ZERO);
            scroll_by(&mut position, node, (past_end + before_start) / scale);
        }
    }
}
