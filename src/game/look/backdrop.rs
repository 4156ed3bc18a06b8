//! A world's backdrop: a gradient, and three strips that repeat across the window.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Pixels, Viewport, color};
use crate::{
    art::{Embedded, Palette, draw_svg},
    game::{
        runtime::{Cores, Job, Waker},
        schedule::{Step, Stepped},
    },
};

const TOP: f32 = 1.0;
const BOTTOM: f32 = -1.0;
/// From the back to the front.
const STRIPS: [Strip; 3] = [
    Strip {
        name: "sky",
        share: 0.45,
        edge: TOP,
    },
    Strip {
        name: "far",
        share: 0.62,
        edge: BOTTOM,
    },
    Strip {
        name: "near",
        share: 0.36,
        edge: BOTTOM,
    },
];
/// Every strip is twice as wide as it is high.
const STRIP_SHAPE: Vec2 = Vec2::new(2.0, 1.0);
const MOST_COPIES_OF_STRIP: f32 = 32.0;
/// In pixels. A strip that is shown taller than this is stretched.
const TALLEST_STRIP: u32 = 896;
/// The scenery is drawn at a multiple of this many pixels, so that a small resize redraws nothing.
const HEIGHT_STEP: u32 = 256;
/// On a tall screen, the scenery is no higher than this many times the window's width.
const MOST_HEIGHT_TO_WIDTH: f32 = 1.4;
const GRADIENT_STEPS: u32 = 128;
const DEPTH: f32 = -100.0;

/// The world whose colours are on show.
#[derive(Resource, Clone, Copy, PartialEq, Deref)]
pub struct Scenery(pub &'static Palette);

impl Default for Scenery {
    fn default() -> Self {
        Self(Palette::named(""))
    }
}

struct Strip {
    name: &'static str,
    /// Its share of the scenery's height.
    share: f32,
    /// The edge of the window that it lies against: [`TOP`] or [`BOTTOM`].
    edge: f32,
}

/// One of the backdrop's sprites.
#[derive(Component)]
struct Backdrop;

/// The backdrop's pictures, as pixels or as handles to images.
#[derive(Serialize, Deserialize)]
struct Layers<T> {
    gradient: T,
    strips: [T; STRIPS.len()],
}

#[derive(Default)]
struct BackdropState {
    /// The palette's name and the height in pixels that the latest job was given.
    requested: Option<(&'static str, u32)>,
    job: Job<Layers<Pixels>>,
    shown: Option<Layers<Handle<Image>>>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Scenery>()
        .add_step(Step::DrawBackdrop, update_backdrop);
}

fn update_backdrop(
    mut commands: Commands,
    scenery: Res<Scenery>,
    viewport: Res<Viewport>,
    waker: Res<Waker>,
    mut images: ResMut<Assets<Image>>,
    old_sprites: Query<Entity, With<Backdrop>>,
    mut state: Local<BackdropState>,
) {
    let mut is_out_of_date = viewport.is_changed();
    if let Some(drawn) = state.job.take() {
        state.shown = Some(Layers {
            gradient: images.add(drawn.gradient),
            strips: drawn.strips.map(|strip| images.add(strip)),
        });
        is_out_of_date = true;
    }

    let palette = scenery.0;
    let pixels = (scenery_height(&viewport) * viewport.density) as u32;
    let pixels = pixels.next_multiple_of(HEIGHT_STEP);
    let wanted = Some((palette.name, pixels));
    if !state.job.is_running() && state.requested != wanted {
        state.requested = wanted;
        let subject = (palette.name.to_owned(), pixels);
        state.job.start(Cores::One, &waker, draw_layers, subject);
    }

    if is_out_of_date && let Some(layers) = &state.shown {
        for sprite in &old_sprites {
            commands.entity(sprite).despawn();
        }
        spawn_layers(&mut commands, layers, &viewport);
    }
}

/// In logical pixels.
fn scenery_height(viewport: &Viewport) -> f32 {
    viewport.size.y.min(MOST_HEIGHT_TO_WIDTH * viewport.size.x)
}

fn draw_layers((theme, pixels): (String, u32)) -> Layers<Pixels> {
    let palette = Palette::named(&theme);
    Layers {
        gradient: draw_gradient(palette),
        strips: STRIPS.map(|strip| draw_strip(palette, &strip, pixels)),
    }
}

fn draw_strip(palette: &Palette, strip: &Strip, scenery_pixels: u32) -> Pixels {
    let path = format!("backdrops/{}-{}.svg", palette.name, strip.name);
    let height = ((scenery_pixels as f32 * strip.share) as u32).min(TALLEST_STRIP);
    Pixels::of(draw_svg(&Embedded, &path, height))
}

fn draw_gradient(palette: &Palette) -> Pixels {
    let top = color(palette.top).to_srgba();
    let bottom = color(palette.bottom).to_srgba();
    let mut bytes = Vec::new();
    for step in 0..GRADIENT_STEPS {
        let shade = top.mix(&bottom, step as f32 / GRADIENT_STEPS as f32);
        bytes.extend(shade.to_u8_array());
    }
    Pixels::new([1, GRADIENT_STEPS], bytes, 1)
}

fn spawn_layers(commands: &mut Commands, layers: &Layers<Handle<Image>>, viewport: &Viewport) {
    commands.spawn(sprite(&layers.gradient, viewport.size, Vec3::Z * DEPTH));
    for (index, strip) in STRIPS.iter().enumerate() {
        let size = STRIP_SHAPE * (scenery_height(viewport) * strip.share).ceil();
        let copies = (viewport.size.x / size.x).ceil().min(MOST_COPIES_OF_STRIP);
        let y = strip.edge * (viewport.size.y - size.y) / 2.0;
        let depth = DEPTH + 1.0 + index as f32;
        for copy in 0..copies as u32 {
            let x = (copy as f32 - (copies - 1.0) / 2.0) * size.x;
            commands.spawn(sprite(&layers.strips[index], size, Vec3::new(x, y, depth)));
        }
    }
}

fn sprite(image: &Handle<Image>, size: Vec2, centre: Vec3) -> impl Bundle {
    (
        Backdrop,
        Sprite {
            image: image.clone(),
            custom_size: Some(size),
            ..default()
        },
        Transform::from_translation(centre),
    )
}
