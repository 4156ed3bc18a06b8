//! Which entity shows what.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{Geometry, Pose, geometry::place, motion::Fleeting, particles::Particle};
use crate::{
    art::{Drawing, Icon},
    game::{
        look::{Fonts, Pictures, TextSize, Theme},
        messages::Cue,
        player::Profile,
        session::{Awaited, Session},
        tween::tween,
    },
    rules::{Cell, Piece, Style, Tile},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Jelly,
    Piece,
    /// A cover or a block.
    Over,
}

/// The entity at each layer of each cell.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Cast {
    #[deref]
    pub(super) entities: HashMap<(Cell, Layer), Entity>,
    pub(super) piece_scale: f32,
    /// The cells that a deal has yet to reach, each after the seconds that it will wait.
    pub(super) undealt: Vec<(f32, Cell, Tile)>,
    /// Those that have no entity yet.
    pub(super) particles: Vec<Particle>,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
pub struct Shown(pub Drawing);

/// Everything on the board but the tray.
#[derive(Component)]
pub struct OnBoard;

/// The number on a Fuse.
#[derive(Component)]
pub struct FuseCount;

pub const EFFECTS_DEPTH: f32 = 20.0;

/// A cascade plays at its own pace for this many rounds. Each one after that is faster, up to a limit.
const UNHURRIED_ROUNDS: u32 = 6;
const HURRY_PER_ROUND: f32 = 0.3;
const MOST_HURRY: f32 = 5.0;

/// What it takes to put things on the board.
#[derive(SystemParam)]
pub struct Stagehand<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub cast: ResMut<'w, Cast>,
    pub session: Res<'w, Session>,
    pub pictures: Res<'w, Pictures>,
    pub fonts: Res<'w, Fonts>,
    pub theme: Res<'w, Theme>,
    pub geometry: Res<'w, Geometry>,
    pub profile: Res<'w, Profile>,
    pub cues: MessageWriter<'w, Cue>,
}

impl Stagehand<'_, '_> {
    pub fn speed(&self) -> f32 {
        let late_rounds = if self.session.is_still() {
            0
        } else {
            self.session.rounds_shown.saturating_sub(UNHURRIED_ROUNDS)
        };
        let hurry = (1.0 + HURRY_PER_ROUND * late_rounds as f32).min(MOST_HURRY);
        let finale = if self.session.in_finale {
            self.theme.finale_speed
        } else {
            1.0
        };
        self.profile.settings.speed() * hurry * finale
    }

    pub fn rest(&self, cell: Cell, layer: Layer) -> Pose {
        let pose = Pose::new(place(cell), 1.0 + 2.0 * f32::from(layer as u8));
        if layer == Layer::Piece {
            pose.scaled(self.cast.piece_scale)
        } else {
            pose
        }
    }

    /// Plays `pose` from 0 to 1 on an entity. The turn waits for it if `awaited`.
    pub fn animate(
        &mut self,
        entity: Entity,
        awaited: bool,
        (delay, seconds): (f32, f32),
        pose: impl Fn(f32) -> Pose + Send + Sync + 'static,
    ) {
        let tween = tween(delay, seconds, self.speed(), pose);
        let mut entity = self.commands.entity(entity);
        if awaited {
            entity.insert((tween, Awaited))
        } else {
            entity.insert(tween).remove::<Awaited>()
        };
    }

    /// The same, on a sprite that then goes.
    pub fn flash(
        &mut self,
        sprite: impl Bundle,
        awaited: bool,
        timing: (f32, f32),
        pose: impl Fn(f32) -> Pose + Send + Sync + 'static,
    ) {
        let tween = tween(timing.0, timing.1, self.speed(), pose);
        self.commands
            .spawn((OnBoard, Fleeting, sprite, tween))
            .insert_if(Awaited, || awaited);
    }

    /// Makes the turn wait, with nothing to show.
    pub fn hold_turn(&mut self, timing: (f32, f32)) {
        self.flash((), true, timing, |_| Pose::new(Vec2::ZERO, 0.0));
    }

    /// Takes an entity out of the cast, to be despawned after its next tween.
    pub fn retire(&mut self, cell: Cell, layer: Layer) -> Option<Entity> {
        self.cast.remove(&(cell, layer)).inspect(|&entity| {
            _ = self
                .commands
                .entity(entity)
                .remove::<Shown>()
                .insert(Fleeting)
        })
    }

    pub fn show(&mut self, cell: Cell, layer: Layer, drawing: Drawing) -> Entity {
        let bundle = (
            OnBoard,
            Shown(drawing),
            self.pictures.sprite(drawing),
            self.rest(cell, layer),
        );
        let entity = self.commands.spawn(bundle).id();
        if let Some(replaced) = self.cast.insert((cell, layer), entity) {
            self.commands.entity(replaced).despawn();
        }
        entity
    }

    pub fn show_piece(&mut self, cell: Cell, piece: Piece) -> Entity {
        let entity = self.show(
            cell,
            Layer::Piece,
            Drawing::piece(piece, self.session.level.setup().mode),
        );
        if let Piece::Candy(_, Style::Fuse(turns)) = piece {
            let count = (
                FuseCount,
                Text2d::new(turns.to_string()),
                self.fonts.font("", TextSize::ON_BOARD),
                Transform::from_xyz(0.22, -0.22, 3.1)
                    .with_scale(Vec3::splat(0.32 / TextSize::ON_BOARD.units())),
            );
            self.commands.entity(entity).insert(children![
                (
                    self.pictures.sprite(Icon::Fuse),
                    Transform::from_xyz(0.0, 0.0, 3.0)
                ),
                count
            ]);
        }
        entity
    }

    /// Returns each entity with its layer.
    pub fn show_tile(&mut self, cell: Cell, tile: &Tile) -> Vec<(Entity, Layer)> {
        let piece = tile
            .piece
            .map(|piece| (self.show_piece(cell, piece), Layer::Piece));
        let others = [
            (Layer::Jelly, Drawing::under(tile)),
            (Layer::Over, Drawing::over(tile)),
        ];
        others
            .into_iter()
            .filter_map(|(layer, drawing)| Some((self.show(cell, layer, drawing?), layer)))
            .chain(piece)
            .collect()
    }

    /// Moves entities in the cast, all at once, and returns each with its step.
    pub fn recast(&mut self, layer: Layer, steps: &[(Cell, Cell)]) -> Vec<(Entity, Cell, Cell)> {
        let moved: Vec<_> = steps
            .iter()
            .filter_map(|&(from, to)| Some((self.cast.remove(&(from, layer))?, from, to)))
            .collect();
        self.cast
            .extend(moved.iter().map(|&(entity, _, to)| ((to, layer), entity)));
        moved
    }
}
