//! The atlas. Drawings are rasterised again whenever the size in use changes much.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use resvg::tiny_skia::Pixmap;

use super::Viewport;
use crate::{
    art::{AssetError, Atlas, Drawing, Embedded, Rgb, draw_svg, straight_rgba},
    game::{
        platform::{Crew, Job, Waker},
        schedule::{Stage, Staged},
    },
};

#[derive(Resource)]
pub struct Pictures {
    pub atlas: Handle<Image>,
    pub layout: Handle<TextureAtlasLayout>,
    pub logo: Handle<Image>,
    /// The side of a drawing in the atlas; 0 until the first is ready.
    pub cell: u32,
}

/// The largest cell of a board is this part of the window's shorter side.
pub const CELLS_ACROSS: f32 = 7.0;

/// What the window needs at its default size.
const FIRST_CELL: u32 = 104;

/// The atlas that is being drawn. The first is begun before there is a window to measure.
#[derive(Resource)]
pub struct Draft(Job<(u32, Result<(Image, Image), AssetError>)>);

impl Draft {
    fn of(cell: u32, crew: Crew, waker: &Waker) -> Self {
        let mut job = Job::default();
        job.start(crew, waker, move || (cell, draw_atlas_and_logo(cell)));
        Self(job)
    }
}

fn draw_atlas_and_logo(cell: u32) -> Result<(Image, Image), AssetError> {
    let (atlas, logo) = rayon::join(
        || Atlas::draw(&Embedded, cell),
        || draw_svg(&Embedded, "brand/logo.svg", cell * 3).map(|logo| image(&logo)),
    );
    let atlas = atlas?;
    let mut image = image_of(&atlas.pixmap, atlas.mipmaps());
    image.texture_descriptor.mip_level_count = 3;
    Ok((image, logo?))
}

impl FromWorld for Draft {
    fn from_world(world: &mut World) -> Self {
        Self::of(FIRST_CELL, Crew::Spare, &Waker::from_world(world))
    }
}

impl Pictures {
    pub fn slot(&self, drawing: impl Into<Drawing>) -> TextureAtlas {
        TextureAtlas {
            layout: self.layout.clone(),
            index: Atlas::slot(drawing.into()) as usize,
        }
    }

    /// One unit square.
    pub fn sprite(&self, drawing: impl Into<Drawing>) -> Sprite {
        Sprite {
            custom_size: Some(Vec2::ONE),
            ..Sprite::from_atlas_image(self.atlas.clone(), self.slot(drawing))
        }
    }

    pub fn tinted(&self, drawing: impl Into<Drawing>, color: Color) -> Sprite {
        Sprite {
            color,
            ..self.sprite(drawing)
        }
    }
}

pub const fn color(Rgb([red, green, blue]): Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

pub fn image(pixmap: &Pixmap) -> Image {
    image_of(pixmap, straight_rgba(pixmap))
}

fn image_of(pixmap: &Pixmap, bytes: Vec<u8>) -> Image {
    let size = Extent3d {
        width: pixmap.width(),
        height: pixmap.height(),
        depth_or_array_layers: 1,
    };
    Image {
        data: Some(bytes),
        ..Image::new_uninit(
            size,
            TextureDimension::D2,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        )
    }
}

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let [atlas, logo] = [(); 2].map(|()| world.resource::<Assets<Image>>().reserve_handle());
    let layout = world
        .resource::<Assets<TextureAtlasLayout>>()
        .reserve_handle();
    app.insert_resource(Pictures {
        atlas,
        layout,
        logo,
        cell: 0,
    })
    .init_resource::<Draft>()
    .add_to(Stage::Spawn, redraw);
}

fn redraw(
    mut pictures: ResMut<Pictures>,
    (viewport, waker): (Res<Viewport>, Res<Waker>),
    (mut images, mut layouts): (ResMut<Assets<Image>>, ResMut<Assets<TextureAtlasLayout>>),
    mut draft: ResMut<Draft>,
) -> Result {
    if let Some((cell, drawn)) = draft.0.take() {
        // This is set after a failure too, so that the same size is not tried again and again.
        pictures.cell = cell;
        let (atlas, logo) = match drawn {
            Ok(images) => images,
            Err(error) => {
                error!("{error}");
                return Ok(());
            }
        };
        let padding = UVec2::splat(Atlas::PADDING);
        let grid = TextureAtlasLayout::from_grid(
            UVec2::splat(cell),
            Atlas::COLUMNS,
            Atlas::rows(),
            Some(2 * padding),
            Some(padding),
        );
        layouts.insert(
            &pictures.layout,
            TextureAtlasLayout {
                size: atlas.size(),
                ..grid
            },
        )?;
        images.insert(&pictures.atlas, atlas)?;
        images.insert(&pictures.logo, logo)?;
    }
    let most = if cfg!(desktop) {
        304
    } else {
        Atlas::PHONE_CELL
    };
    let cell = ((viewport.size.min_element() * viewport.density / CELLS_ACROSS) as u32)
        .next_multiple_of(8)
        .clamp(96, most);
    if !draft.0.is_running() && (cell > pictures.cell || cell * 3 < pictures.cell * 2) {
        *draft = Draft::of(cell, Crew::Everyone, &waker);
    }
    Ok(())
}
