//! The window's input, for egui: in the order that it came, and slowly enough that none is missed.
//!
//! egui looks at the pointer and the modifiers once a frame. A trackpad's tap, or a quick Ctrl+S,
//! begins and ends between two looks. So each click and each shortcut is held back until it can
//! have a frame of its own.

use std::collections::VecDeque;

use bevy::{
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    window::{WindowEvent, WindowFocused},
};
use bevy_egui::{
    EguiClipboard, EguiContext, EguiGlobalSettings, EguiInput, EguiPreUpdateSet,
    egui::{self, Event, PointerButton},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key, vec2_into_egui_pos2},
    input::ModifierKeysState,
};

use crate::game::runtime::Wakefulness;

/// The events that egui has not seen yet, and the state of the devices after the last of them.
#[derive(Default)]
struct EventQueue {
    events: VecDeque<Event>,
    modifiers: ModifierKeysState,
    pointer: egui::Pos2,
    /// Whether the last frame had a click or a shortcut.
    has_just_acted: bool,
}

pub fn plugin(app: &mut App) {
    // `feed_egui` takes the place of these three systems of `bevy_egui`.
    let mut global_settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    let settings = &mut global_settings.input_system_settings;
    settings.run_write_window_pointer_moved_messages = false;
    settings.run_write_pointer_button_messages = false;
    settings.run_write_keyboard_input_messages_system = false;
    app.add_systems(
        PreUpdate,
        feed_egui
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

fn feed_egui(
    mut window_events: MessageReader<WindowEvent>,
    context: Single<(&mut EguiInput, &mut EguiContext)>,
    mut clipboard: ResMut<EguiClipboard>,
    mut wakefulness: ResMut<Wakefulness>,
    mut queue: Local<EventQueue>,
) {
    let (mut input, mut context) = context.into_inner();
    let zoom = context.get_mut().zoom_factor();
    for event in window_events.read() {
        queue.add(event, zoom);
    }
    // Touch, the wheel and input methods still come from `bevy_egui`.
    let others = input
        .events
        .drain(..)
        .filter(|event| !matches!(event, Event::ModifiersChanged(_)));
    queue.events.extend(others);

    for event in queue.next_frame() {
        if let Some(clipboard_event) = clipboard_event(&event, &mut clipboard) {
            input.events.push(clipboard_event);
        }
        input.events.push(event);
    }
    if !queue.events.is_empty() {
        wakefulness.stay_awake();
    }
}

/// The copy, cut or paste that an event asks for, if it is one of those shortcuts.
fn clipboard_event(event: &Event, clipboard: &mut EguiClipboard) -> Option<Event> {
    match event {
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } if modifiers.command => match key {
            egui::Key::C => Some(Event::Copy),
            egui::Key::X => Some(Event::Cut),
            egui::Key::V => clipboard.get_text().map(Event::Paste),
            _ => None,
        },
        _ => None,
    }
}

/// Whether the event can move the focus or run a command, and so change what later events do.
fn needs_own_frame(event: &Event) -> bool {
    match event {
        Event::PointerButton { .. } => true,
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } => {
            modifiers.command
                || matches!(
                    key,
                    egui::Key::Tab | egui::Key::Enter | egui::Key::Escape | egui::Key::F5
                )
        }
        _ => false,
    }
}

impl EventQueue {
    /// One click or shortcut, or else everything up to the next.
    ///
    /// The frame after one gets nothing. A field that has just got the focus does not hold on to
    /// the arrow keys yet, and one of them would move the focus away again.
    fn next_frame(&mut self) -> impl Iterator<Item = Event> {
        let first_action = self.events.iter().position(needs_own_frame);
        let count = match first_action {
            _ if self.has_just_acted => 0,
            Some(0) => 1,
            Some(ordinary_events) => ordinary_events,
            None => self.events.len(),
        };
        self.has_just_acted = first_action == Some(0) && !self.has_just_acted;
        self.events.drain(..count)
    }

    fn add(&mut self, event: &WindowEvent, zoom: f32) {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = vec2_into_egui_pos2(moved.position / zoom);
                self.events.push_back(Event::PointerMoved(self.pointer));
            }
            WindowEvent::MouseButtonInput(input) => self.add_button(input),
            WindowEvent::KeyboardInput(key) => self.add_key(key),
            // Keys that are down now will be released in another window, unseen by this one.
            WindowEvent::KeyboardFocusLost(_)
            | WindowEvent::WindowFocused(WindowFocused { focused: false, .. }) => {
                self.modifiers = ModifierKeysState::default();
                self.events
                    .push_back(Event::ModifiersChanged(egui::Modifiers::NONE));
            }
            _ => {}
        }
    }

    fn add_button(&mut self, input: &MouseButtonInput) {
        let button = match input.button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            _ => return,
        };
        self.events.push_back(Event::PointerButton {
            pos: self.pointer,
            button,
            pressed: input.state.is_pressed(),
            modifiers: self.modifiers.to_egui_modifiers(),
        });
    }

    fn track_modifiers(&mut self, key: &Key, pressed: bool) {
        let before = self.modifiers.to_egui_modifiers();
        match key {
            Key::Shift => self.modifiers.shift = pressed,
            Key::Control => self.modifiers.ctrl = pressed,
            Key::Alt => self.modifiers.alt = pressed,
            Key::Super | Key::Meta => self.modifiers.win = pressed,
            _ => {}
        }
        let after = self.modifiers.to_egui_modifiers();
        if after != before {
            self.events.push_back(Event::ModifiersChanged(after));
        }
    }

    fn add_key(&mut self, input: &KeyboardInput) {
        let pressed = input.state.is_pressed();
        self.track_modifiers(&input.logical_key, pressed);
        // A layout with no Latin letters has its shortcuts where a US keyboard does.
        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        if let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) {
            self.events.push_back(Event::Key {
                key,
                physical_key,
                pressed,
                repeat: false,
                modifiers: self.modifiers.to_egui_modifiers(),
            });
        }
        if let Some(text) = &input.text
            && pressed
            && self.modifiers.text_input_is_allowed()
            && !text.chars().any(char::is_control)
        {
            self.events.push_back(Event::Text(text.to_string()));
        }
    }
}
