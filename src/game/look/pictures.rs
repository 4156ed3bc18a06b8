//! The atlas and the logo. They are rasterised again whenever the size in use changes much.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Viewport, images::Pixels};
use crate::{
    art::{Atlas, Drawing, Embedded, draw_svg},
    game::{
        runtime::{Cores, Job, Waker},
        schedule::{Step, Stepped},
    },
};

/// A board's cell is never larger than the window's shorter side divided by this.
pub const CELLS_ACROSS: f32 = 7.0;

/// The side of a drawing, in pixels, that the window needs at its default size.
const FIRST_CELL: u32 = 104;
const SMALLEST_CELL: u32 = 96;
const LARGEST_CELL: u32 = if cfg!(desktop) {
    304
} else {
    Atlas::PHONE_CELL
};
/// A drawing's side is a multiple of this, so that it halves evenly for the mipmaps.
const CELL_STEP: u32 = 8;
/// The atlas itself, and the two halvings that [`Atlas::mipmaps`] adds.
const MIP_LEVELS: u32 = 3;
const LOGO_HEIGHT_IN_CELLS: u32 = 3;

/// The handles never change. A new drawing takes the place of the old behind them.
#[derive(Resource)]
pub struct Pictures {
    pub atlas: Handle<Image>,
    pub layout: Handle<TextureAtlasLayout>,
    pub logo: Handle<Image>,
    /// The side of a drawing in the atlas; 0 until the first is ready.
    pub cell: u32,
}

impl Pictures {
    /// Where a drawing is in the atlas.
    pub fn slot(&self, drawing: impl Into<Drawing>) -> TextureAtlas {
        TextureAtlas {
            layout: self.layout.clone(),
            index: Atlas::slot(drawing.into()) as usize,
        }
    }

    /// A sprite of the drawing, one unit square.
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

/// The pictures that are being drawn. The first are begun as soon as this resource is made, which
/// may be before there is a window to measure.
#[derive(Resource)]
pub struct PicturesJob(Job<Drawn>);

impl FromWorld for PicturesJob {
    fn from_world(world: &mut World) -> Self {
        let mut job = Job::default();
        let waker = Waker::from_world(world);
        job.start(Cores::AllButOne, &waker, draw, FIRST_CELL);
        Self(job)
    }
}

#[derive(Serialize, Deserialize)]
struct Drawn {
    cell: u32,
    atlas: Pixels,
    logo: Pixels,
}

fn draw(cell: u32) -> Drawn {
    let atlas = match Atlas::draw(&Embedded, cell) {
        Ok(drawings) => {
            let size = [drawings.pixmap.width(), drawings.pixmap.height()];
            Pixels::new(size, drawings.mipmaps(), MIP_LEVELS)
        }
        Err(error) => Pixels::of(Err(error)),
    };
    let logo_height = cell * LOGO_HEIGHT_IN_CELLS;
    let logo = Pixels::of(draw_svg(&Embedded, "brand/logo.svg", logo_height));
    Drawn { cell, atlas, logo }
}

pub fn plugin(app: &mut App) {
    let images = app.world().resource::<Assets<Image>>();
    let layouts = app.world().resource::<Assets<TextureAtlasLayout>>();
    let pictures = Pictures {
        atlas: images.reserve_handle(),
        layout: layouts.reserve_handle(),
        logo: images.reserve_handle(),
        cell: 0,
    };
    app.insert_resource(pictures)
        .init_resource::<PicturesJob>()
        .add_step(Step::DrawAtlas, (install_drawn, redraw_for_window));
}

fn install_drawn(
    mut job: ResMut<PicturesJob>,
    mut pictures: ResMut<Pictures>,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
) -> Result {
    let Some(drawn) = job.0.take() else {
        return Ok(());
    };
    let padding = UVec2::splat(Atlas::PADDING);
    let mut layout = TextureAtlasLayout::from_grid(
        UVec2::splat(drawn.cell),
        Atlas::COLUMNS,
        Atlas::rows(),
        Some(2 * padding),
        Some(padding),
    );
    let atlas = Image::from(drawn.atlas);
    layout.size = atlas.size();
    layouts.insert(&pictures.layout, layout)?;
    images.insert(&pictures.atlas, atlas)?;
    images.insert(&pictures.logo, drawn.logo.into())?;
    pictures.cell = drawn.cell;
    Ok(())
}

fn redraw_for_window(
    mut job: ResMut<PicturesJob>,
    pictures: Res<Pictures>,
    viewport: Res<Viewport>,
    waker: Res<Waker>,
) {
    let pixels = viewport.size.min_element() * viewport.density / CELLS_ACROSS;
    let cell = (pixels as u32)
        .next_multiple_of(CELL_STEP)
        .clamp(SMALLEST_CELL, LARGEST_CELL);
    // A stretched drawing blurs at once, but one that is shrunk to two thirds still looks right.
    let is_too_small = pictures.cell < cell;
    let is_too_large = pictures.cell * 2 > cell * 3;
    if !job.0.is_running() && (is_too_small || is_too_large) {
        job.0.start(Cores::All, &waker, draw, cell);
    }
}
