//! The camera, and the size and shape of the window.

use bevy::{
    app::Propagate,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    ui::UiSystems,
    window::PrimaryWindow,
};

use crate::game::{
    runtime::SafeArea,
    schedule::{Step, Stepped},
};

/// The primary window, as the interface and the board measure it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// In logical pixels.
    pub size: Vec2,
    /// Physical pixels to a logical one.
    pub density: f32,
    /// Logical pixels to a unit of the interface.
    pub scale: f32,
    /// The safe area's left, top, right and bottom margins, in units of the interface.
    pub insets: [f32; 4],
}

/// The root of a tree of nodes whose lengths are in units of the interface.
#[derive(Component, Default)]
pub struct InterfaceRoot;

/// The least room that the interface needs, in its own units.
const UPRIGHT: Vec2 = Vec2::new(390.0, 693.0);
const WIDE: Vec2 = Vec2::new(900.0, 560.0);
const WIDE_PHONE: Vec2 = Vec2::new(690.0, 390.0);
/// At this scale a 48-unit button is 44 pixels.
const TOUCH_SCALE: f32 = 0.92;
const SMALLEST_SCALE: f32 = 0.1;

impl Viewport {
    /// Whether the screens use their layout for a wide window.
    pub fn is_wide(&self) -> bool {
        self.size.x > self.size.y
    }

    /// The window in units of the interface.
    pub fn room(&self) -> Vec2 {
        self.size / self.scale
    }

    /// From the window's coordinates to the camera's.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        (point - self.size / 2.0) * Vec2::new(1.0, -1.0)
    }

    fn of(window: &Window, SafeArea(notches): SafeArea) -> Self {
        let size = window.size().max(Vec2::ONE);
        let density = window.scale_factor();
        let insets = notches.map(|inset| inset / density);
        let [left, top, right, bottom] = insets;
        let safe_size = size - Vec2::new(left + right, top + bottom);
        let scale_to_fit = |needed: Vec2| (safe_size / needed).min_element();
        let scale = if size.x > size.y {
            // A phone on its side gives up room, so that its buttons stay large enough to touch.
            scale_to_fit(WIDE).max(scale_to_fit(WIDE_PHONE).min(TOUCH_SCALE))
        } else {
            scale_to_fit(UPRIGHT)
        };
        let scale = scale.max(SMALLEST_SCALE);
        Self {
            size,
            density,
            scale,
            insets: insets.map(|inset| inset / scale),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewport>()
        .add_systems(PostStartup, spawn_camera)
        .add_step(Step::MeasureWindow, follow_window);
    app.add_systems(
        PostUpdate,
        scale_interface
            .after(UiSystems::Prepare)
            .before(UiSystems::Propagate),
    );
}

fn spawn_camera(mut commands: Commands) {
    // Multisampling breaks on some phones, and sprites gain nothing from it.
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
        IsDefaultUiCamera,
    ));
}

fn follow_window(
    window: Single<&Window, With<PrimaryWindow>>,
    safe_area: Res<SafeArea>,
    mut viewport: ResMut<Viewport>,
) {
    viewport.set_if_neq(Viewport::of(&window, *safe_area));
}

/// Bevy's `UiScale` is one scale for all interfaces, and belongs to the host app. In each frame
/// Bevy works out from it a scale for every root, and then hands that down the tree. The game's own
/// roots get the viewport's scale in between.
fn scale_interface(
    viewport: Res<Viewport>,
    mut roots: Query<&mut Propagate<ComputedUiRenderTargetInfo>, With<InterfaceRoot>>,
) {
    for mut root in &mut roots {
        // The field has no setter. A test of the embedded game fails if Bevy renames it.
        if let Some(scale) = root.0.get_field_mut::<f32>("scale_factor") {
            *scale = viewport.density * viewport.scale;
        }
    }
}
