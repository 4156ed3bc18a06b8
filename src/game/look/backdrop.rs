//! A world's backdrop: a gradient, and three strips that repeat across the window.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{Viewport, color, image};
use crate::{
    art::{Embedded, Palette, draw_svg},
    game::{
        platform::{Crew, Job, Waker},
        schedule::{Stage, Staged},
    },
};

/// The world whose colours are on show.
#[derive(Resource, Clone, Copy, PartialEq, Deref)]
pub struct Scenery(pub &'static Palette);

/// Each strip's name, its share of the window's height, and the edge that it hangs from.
const STRIPS: [(&str, f32, f32); 3] = [
    ("sky", 0.45, 1.0),
    ("far", 0.62, -1.0),
    ("near", 0.36, -1.0),
];
const GRADIENT_STEPS: u32 = 128;
const TALLEST_STRIP: u32 = 896;
const DEPTH: f32 = -100.0;

#[derive(Component)]
struct Backdrop;

#[derive(Default)]
struct Drawn {
    wanted: Option<(&'static str, u32)>,
    job: Job<[Image; 4]>,
    images: Option<[Handle<Image>; 4]>,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Scenery(Palette::named("")))
        .insert_resource(ClearColor(color(Palette::named("").top)))
        .add_to(Stage::Feedback, redraw);
}

fn gradient(palette: &Palette) -> Image {
    let [top, bottom] = [palette.top, palette.bottom].map(|rgb| color(rgb).to_srgba());
    let bytes = (0..GRADIENT_STEPS)
        .flat_map(|step| {
            top.mix(&bottom, step as f32 / GRADIENT_STEPS as f32)
                .to_u8_array()
        })
        .collect();
    let size = Extent3d {
        width: 1,
        height: GRADIENT_STEPS,
        depth_or_array_layers: 1,
    };
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    )
}

fn redraw(
    mut commands: Commands,
    (scenery, viewport, waker): (Res<Scenery>, Res<Viewport>, Res<Waker>),
    mut images: ResMut<Assets<Image>>,
    old: Query<Entity, With<Backdrop>>,
    mut drawn: Local<Drawn>,
) {
    // On a tall screen the scenery keeps to the size that it has on a square one, or a little more.
    let height = viewport.size.y.min(1.4 * viewport.size.x);
    let (palette, pixels) = (
        scenery.0,
        ((height * viewport.density) as u32).next_multiple_of(256),
    );
    let fresh = drawn
        .job
        .take()
        .map(|drawn| drawn.map(|image| images.add(image)));
    if !drawn.job.is_running()
        && drawn.wanted.replace((palette.name, pixels)) != Some((palette.name, pixels))
    {
        drawn.job.start(Crew::Helper, &waker, move || {
            let strip = |(name, share, _)| {
                let name = format!("backdrops/{}-{name}.svg", palette.name);
                let height = ((pixels as f32 * share) as u32).min(TALLEST_STRIP);
                match draw_svg(&Embedded, &name, height) {
                    Ok(strip) => image(&strip),
                    Err(error) => {
                        error!("{error}");
                        Image::transparent()
                    }
                }
            };
            let [sky, far, near] = STRIPS.map(strip);
            [gradient(palette), sky, far, near]
        });
    }
    if fresh.is_none() && !viewport.is_changed() {
        return;
    }
    drawn.images = fresh.or(drawn.images.take());
    let Some([gradient, strips @ ..]) = &drawn.images else {
        return;
    };
    old.iter()
        .for_each(|entity| commands.entity(entity).despawn());
    let mut place = |image: &Handle<Image>, size, at: Vec3| {
        commands.spawn((
            Backdrop,
            Sprite {
                image: image.clone(),
                custom_size: Some(size),
                ..default()
            },
            Transform::from_translation(at),
        ));
    };
    place(gradient, viewport.size, Vec3::Z * DEPTH);
    for (layer, (image, (_, share, edge))) in strips.iter().zip(STRIPS).enumerate() {
        let size = Vec2::new(2.0, 1.0) * (height * share).ceil();
        let copies = (viewport.size.x / size.x).ceil().min(32.0);
        for copy in 0..copies as u32 {
            place(
                image,
                size,
                Vec3::new(
                    (copy as f32 - (copies - 1.0) / 2.0) * size.x,
                    edge * (viewport.size.y - size.y) / 2.0,
                    DEPTH + 1.0 + layer as f32,
                ),
            );
        }
    }
}
