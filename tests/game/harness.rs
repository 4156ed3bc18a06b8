//! A headless game on a manual clock, driven by the events that a window would send.

use std::{collections::HashSet, path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent, WindowResized},
};
use sugarfall::{
    art::Drawing,
    bots::hint,
    game::{
        Dialog, Launch, Screen, SugarfallPlugin, Turn, Viewport,
        board::{Geometry, Layer, Pose, Shown, SpriteIndex},
        headless_app,
        messages::{Action, LevelCommand},
        player::Profile,
        session::{History, Session, Tutorial},
        storage::Writer,
        ui::Button,
    },
    level::{Lesson, Level, Library},
    rules::{Assist, Mode, Move},
};

/// No wait is this long, and no test's game has this many moves.
const MOST_FRAMES: usize = 20_000;
const MOST_MOVES: usize = 1000;

pub struct Harness {
    pub app: App,
    pub window: Entity,
}

pub fn one_level(level: Level, seed: u64) -> Launch {
    Launch::Level {
        level: level.into(),
        file: None,
        seed: Some(seed),
        assist: Assist::OFF,
    }
}

pub fn pack(folder: &Path) -> Launch {
    Launch::Campaign {
        library: Library::open(folder).unwrap().into(),
        folder: None,
    }
}

/// A folder whose levels are `0.ron`, `1.ron` and so on.
pub fn folder_of(levels: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (index, text) in levels.iter().enumerate() {
        std::fs::write(folder.path().join(format!("{index}.ron")), text).unwrap();
    }
    folder
}

impl Harness {
    pub fn new(launch: Launch, home: Option<&Path>) -> Self {
        Self::of(SugarfallPlugin {
            launch,
            home: home.map(Into::into),
            events: None,
        })
    }

    pub fn level(text: &str) -> Self {
        Self::new(one_level(Level::parse("test.ron", text).unwrap(), 1), None)
    }

    pub fn campaign(home: &Path) -> Self {
        Self::new(Launch::built_in().unwrap(), Some(home))
    }

    /// The whole game, with these levels as its campaign.
    pub fn pack(folder: &Path, home: &Path) -> Self {
        Self::new(pack(folder), Some(home))
    }

    pub fn of(plugin: SugarfallPlugin) -> Self {
        let mut app = headless_app(plugin, 360, 640);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            50,
        )));
        let window = app
            .world_mut()
            .query_filtered::<Entity, With<PrimaryWindow>>()
            .single(app.world())
            .unwrap();
        let mut harness = Self { app, window };
        harness.await_threads(|harness| harness.state::<Screen>() != Screen::Loading);
        harness.settle();
        harness
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn state<S: States + Copy>(&self) -> S {
        *self.get::<State<S>>().get()
    }

    pub fn session(&self) -> &Session {
        self.get()
    }

    pub fn history(&self) -> &History {
        self.get()
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        self.get::<Tutorial>().lesson(&self.session().settled)
    }

    pub fn taught_move(&self) -> Option<Move> {
        self.get::<Tutorial>().taught_move(&self.session().settled)
    }

    pub fn can_undo(&self) -> bool {
        self.session().can_undo(self.history(), self.get())
    }

    pub fn profile(&self) -> &Profile {
        self.get()
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.app.update();
        }
    }

    /// Plays frames until work on another thread has had its effect.
    pub fn await_threads(&mut self, done: impl Fn(&mut Self) -> bool) {
        for _ in 0..6000 {
            self.frames(1);
            if done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("it never happened");
    }

    /// Plays frames until something is so, and fails if it never is.
    pub fn play_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..MOST_FRAMES {
            if done(self) {
                return;
            }
            self.frames(1);
        }
        panic!("it never happened");
    }

    pub fn write(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    /// Plays until the board is still.
    pub fn settle(&mut self) {
        let mut still_frames = 0;
        self.frames(1);
        self.play_until(|harness| {
            let turn = harness.app.world().get_resource::<State<Turn>>();
            let is_busy = turn.is_some_and(|turn| turn.is_under_way());
            still_frames = if is_busy { 0 } else { still_frames + 1 };
            still_frames == 8
        });
    }

    pub fn send(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    pub fn mouse(&mut self, position: Vec2, state: Option<ButtonState>) {
        let window = self.window;
        self.send(CursorMoved {
            window,
            position,
            delta: None,
        });
        if let Some(state) = state {
            self.send(MouseButtonInput {
                button: MouseButton::Left,
                state,
                window,
            });
        }
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(TouchInput {
            phase,
            position,
            window: self.window,
            force: None,
            id,
        });
    }

    pub fn tap(&mut self, position: Vec2) {
        self.touch(0, TouchPhase::Started, position);
        self.frames(1);
        self.touch(0, TouchPhase::Ended, position);
        self.frames(1);
    }

    /// Presses a key of a US keyboard.
    pub fn key(&mut self, key_code: KeyCode) {
        let logical_key = match key_code {
            KeyCode::ArrowUp => Key::ArrowUp,
            KeyCode::ArrowDown => Key::ArrowDown,
            KeyCode::ArrowLeft => Key::ArrowLeft,
            KeyCode::ArrowRight => Key::ArrowRight,
            KeyCode::Enter => Key::Enter,
            KeyCode::Space => Key::Space,
            KeyCode::Tab => Key::Tab,
            KeyCode::Escape => Key::Escape,
            KeyCode::KeyH => Key::Character("h".into()),
            KeyCode::KeyU => Key::Character("u".into()),
            other => panic!("{other:?} has no label here"),
        };
        self.labelled_key(key_code, logical_key, ButtonState::Pressed);
    }

    pub fn labelled_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = if let Key::Character(text) = &logical_key {
            Some(text.clone())
        } else {
            None
        };
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window: self.window,
        });
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        let window = self.window;
        self.app
            .world_mut()
            .get_mut::<Window>(window)
            .unwrap()
            .resolution
            .set(width, height);
        self.app.world_mut().write_message(WindowResized {
            window,
            width,
            height,
        });
    }

    pub fn buttons(&mut self) -> Vec<(Action, Rect)> {
        let density = self.get::<Viewport>().density;
        let mut buttons = self
            .app
            .world_mut()
            .query::<(&Button, &ComputedNode, &UiGlobalTransform)>();
        buttons
            .iter(self.app.world())
            .map(|(button, node, at)| {
                (
                    button.action,
                    Rect::from_center_size(at.translation / density, node.size() / density),
                )
            })
            .collect()
    }

    /// Taps a button that is on the screen.
    pub fn press(&mut self, action: impl Into<Action>) {
        let action = action.into();
        // A result that has only just opened takes no tap.
        if self.state::<Dialog>() == Dialog::Result {
            self.frames(14);
        }
        let (_, bounds) = self
            .buttons()
            .into_iter()
            .rfind(|&(known, _)| known == action)
            .unwrap_or_else(|| panic!("no button for {action:?}"));
        self.tap(bounds.center());
        self.settle();
    }

    pub fn points(&self, mv: Move) -> Vec<Vec2> {
        mv.cells()
            .into_iter()
            .map(|cell| self.get::<Geometry>().point_of(cell))
            .collect()
    }

    /// A swap is dragged with the mouse, and a special is tapped twice.
    pub fn start(&mut self, mv: Move) {
        match self.points(mv)[..] {
            [from, to] => {
                self.mouse(from, Some(ButtonState::Pressed));
                self.mouse(from.lerp(to, 0.35), Some(ButtonState::Released));
            }
            [at] => {
                let is_swap = self.session().level.setup().mode == Mode::Swap;
                self.tap(at);
                if is_swap {
                    self.tap(at);
                }
            }
            _ => panic!("{mv} has no cell"),
        }
        self.frames(1);
    }

    pub fn play(&mut self, mv: Move) {
        self.start(mv);
        self.settle();
    }

    /// Follows the tutorial, and then the greedy bot, to the result.
    pub fn play_out(&mut self) {
        for _ in 0..MOST_MOVES {
            if self.state::<Dialog>() == Dialog::Result {
                return;
            }
            match self.taught_move() {
                Some(taught) => self.play(taught),
                None if self.lesson().is_some() => self.press(LevelCommand::NextLesson),
                None => self.play(hint(&self.session().shown).unwrap()),
            }
        }
        panic!("the game never ended");
    }

    /// Asks for an action as a button would, and waits for what follows.
    pub fn act(&mut self, action: impl Into<Action>) {
        self.app.world_mut().write_message(action.into());
        self.settle();
    }

    pub fn flush(&mut self) {
        self.frames(1);
        self.get::<Writer>().flush();
    }

    pub fn texts(&mut self) -> String {
        self.app
            .world_mut()
            .query::<&Text>()
            .iter(self.app.world())
            .map(|text| format!("{}\n", text.0))
            .collect()
    }

    pub fn assert_sprites_equal_board(&mut self) {
        let (game, mode) = (&self.session().shown, self.session().level.setup().mode);
        let layers = |(cell, tile): (_, sugarfall::rules::Tile)| {
            let layers = [
                (Layer::Jelly, Drawing::under(&tile)),
                (
                    Layer::Piece,
                    tile.piece.map(|piece| Drawing::piece(piece, mode)),
                ),
                (Layer::Over, Drawing::over(&tile)),
            ];
            layers
                .into_iter()
                .filter_map(move |(layer, drawing)| Some((cell, layer, drawing?)))
        };
        let wanted: HashSet<_> = game.tiles().flat_map(layers).collect();
        let shown = self
            .get::<SpriteIndex>()
            .iter()
            .map(|(&(cell, layer), &entity)| {
                let entity = self.app.world().entity(entity);
                let pose = entity.get::<Pose>().unwrap();
                // A hint may be wiggling it.
                assert!(
                    pose.at
                        .distance(Vec2::new(cell.column.into(), cell.row.into()))
                        < 0.25
                        && pose.scale.x > 0.7
                        && pose.alpha == 1.0,
                    "{cell}: {pose:?}"
                );
                (cell, layer, entity.get::<Shown>().unwrap().0)
            });
        assert_eq!(shown.collect::<HashSet<_>>(), wanted);
        assert_eq!(
            self.app
                .world_mut()
                .query::<&Shown>()
                .iter(self.app.world())
                .count(),
            wanted.len()
        );
    }
}
