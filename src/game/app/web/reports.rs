//! What the game tells the page at the end of a frame.

use bevy::{ecs::system::ScheduleSystem, prelude::*};

use crate::game::{
    launch::Launch,
    messages::Happened,
    runtime::page,
    schedule::{Dialog, Screen, Turn},
};

pub fn systems() -> impl IntoScheduleConfigs<ScheduleSystem, ()> {
    (announce_events, show_place, leave_link).chain()
}

fn announce_events(mut events: MessageReader<Happened>) {
    for event in events.read() {
        page::announce(&serde_json::to_string(event).expect("an event is plain data"));
    }
}

/// By this the page knows when to uncover the game, and whether Back is the game's to answer.
fn show_place(
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
    turn: Option<Res<State<Turn>>>,
) {
    let has_turn_changed = turn.as_ref().is_some_and(DetectChanges::is_changed);
    if screen.is_changed() || dialog.is_changed() || has_turn_changed {
        let turn = turn.map_or("", |turn| turn.get().into());
        page::show_place(screen.get().into(), dialog.get().into(), turn);
    }
}

/// Where a desktop would quit, a link leads on to the whole game.
fn leave_link(mut exits: ResMut<Messages<AppExit>>, launch: Res<Launch>) {
    if matches!(*launch, Launch::Link(_))
        && exits
            .iter_current_update_messages()
            .any(AppExit::is_success)
    {
        exits.clear();
        page::leave_link();
    }
}
