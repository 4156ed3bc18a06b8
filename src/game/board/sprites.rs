//! Which entity shows each layer of each cell.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{
    animator::Transient,
    geometry::centre_of,
    pose::{OnBoard, Pose, depth},
};
use crate::{
    art::{Drawing, Icon, piece_scale},
    game::{
        look::{Fonts, Pictures, TextSize},
        session::Session,
    },
    rules::{Cell, Piece, Style, Tile},
};

/// The height of the number on a Fuse, as a share of its piece.
const FUSE_COUNT_HEIGHT: f32 = 0.32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Jelly,
    Piece,
    /// A cover or a block.
    Over,
}

/// The entity at each layer of each cell. One that is on its way counts as having arrived.
#[derive(Resource, Default, Deref)]
pub struct SpriteIndex {
    #[deref]
    entities: HashMap<(Cell, Layer), Entity>,
    /// The size of this level's pieces, in cells.
    piece_scale: f32,
}

/// The drawing of an entity that is in the [`SpriteIndex`].
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
pub struct Shown(pub Drawing);

/// The number on a Fuse.
#[derive(Component)]
pub struct FuseCount;

/// A sprite that has been given to another cell.
pub struct Relocation {
    pub entity: Entity,
    pub from: Cell,
    pub to: Cell,
}

/// Makes, finds and lets go of the cells' sprites, and keeps the [`SpriteIndex`] true.
#[derive(SystemParam)]
pub struct Sprites<'w> {
    index: ResMut<'w, SpriteIndex>,
    session: Res<'w, Session>,
    pictures: Res<'w, Pictures>,
    fonts: Res<'w, Fonts>,
}

impl Sprites<'_> {
    /// Empties the index, ready for a new position.
    pub fn forget_all(&mut self) {
        *self.index = SpriteIndex {
            entities: HashMap::new(),
            piece_scale: piece_scale(self.session.level.setup()),
        };
    }

    pub fn piece_at(&self, cell: Cell) -> Option<Entity> {
        self.index.get(&(cell, Layer::Piece)).copied()
    }

    pub fn drawing_of(&self, piece: Piece) -> Drawing {
        Drawing::piece(piece, self.session.level.setup().mode)
    }

    /// The pose of a sprite that lies still in its cell.
    pub fn resting_pose(&self, cell: Cell, layer: Layer) -> Pose {
        let centre = centre_of(cell);
        match layer {
            Layer::Jelly => Pose::new(centre, depth::JELLY),
            Layer::Piece => Pose::new(centre, depth::PIECE).scaled(self.index.piece_scale),
            Layer::Over => Pose::new(centre, depth::COVER),
        }
    }

    /// Spawns a sprite at rest, and despawns any that was in its place.
    pub fn spawn(
        &mut self,
        commands: &mut Commands,
        cell: Cell,
        layer: Layer,
        drawing: Drawing,
    ) -> Entity {
        let sprite = self.pictures.sprite(drawing);
        let pose = self.resting_pose(cell, layer);
        let entity = commands.spawn((OnBoard, Shown(drawing), sprite, pose)).id();
        if let Some(replaced) = self.index.entities.insert((cell, layer), entity) {
            commands.entity(replaced).despawn();
        }
        entity
    }

    pub fn spawn_piece(&mut self, commands: &mut Commands, cell: Cell, piece: Piece) -> Entity {
        let entity = self.spawn(commands, cell, Layer::Piece, self.drawing_of(piece));
        if let Piece::Candy(_, Style::Fuse(turns)) = piece {
            // Children's depths add to the piece's, which puts these over any cover.
            let fuse = (
                self.pictures.sprite(Icon::Fuse),
                Transform::from_xyz(0.0, 0.0, 3.0),
            );
            let scale = Vec3::splat(FUSE_COUNT_HEIGHT / TextSize::ON_BOARD.units());
            let count = (
                FuseCount,
                Text2d::new(turns.to_string()),
                self.fonts.font("", TextSize::ON_BOARD),
                Transform::from_xyz(0.22, -0.22, 3.1).with_scale(scale),
            );
            commands.entity(entity).insert(children![fuse, count]);
        }
        entity
    }

    /// Spawns every layer of a tile, and returns each entity with its layer.
    pub fn spawn_tile(
        &mut self,
        commands: &mut Commands,
        cell: Cell,
        tile: &Tile,
    ) -> Vec<(Entity, Layer)> {
        let mut spawned = Vec::new();
        if let Some(piece) = tile.piece {
            spawned.push((self.spawn_piece(commands, cell, piece), Layer::Piece));
        }
        if let Some(jelly) = Drawing::under(tile) {
            let entity = self.spawn(commands, cell, Layer::Jelly, jelly);
            spawned.push((entity, Layer::Jelly));
        }
        if let Some(cover) = Drawing::over(tile) {
            let entity = self.spawn(commands, cell, Layer::Over, cover);
            spawned.push((entity, Layer::Over));
        }
        spawned
    }

    /// Takes a sprite out of its cell. It is despawned after its next tween.
    pub fn retire(&mut self, commands: &mut Commands, cell: Cell, layer: Layer) -> Option<Entity> {
        let entity = self.index.entities.remove(&(cell, layer))?;
        commands.entity(entity).remove::<Shown>().insert(Transient);
        Some(entity)
    }

    /// Gives the sprite in the first cell of each step to the second. All leave before any
    /// arrives, so the steps may form a swap or a ring.
    pub fn relocate(&mut self, layer: Layer, steps: &[(Cell, Cell)]) -> Vec<Relocation> {
        let mut relocations = Vec::new();
        for &(from, to) in steps {
            if let Some(entity) = self.index.entities.remove(&(from, layer)) {
                relocations.push(Relocation { entity, from, to });
            }
        }
        for &Relocation { entity, to, .. } in &relocations {
            self.index.entities.insert((to, layer), entity);
        }
        relocations
    }
}

/// Writes on each Fuse the turns that it has left.
pub fn update_fuse_counts(
    session: Res<Session>,
    index: Res<SpriteIndex>,
    children: Query<&Children>,
    mut counts: Query<&mut Text2d, With<FuseCount>>,
) {
    if counts.is_empty() {
        return;
    }
    for (cell, tile) in session.shown.tiles() {
        let Some(Piece::Candy(_, Style::Fuse(turns))) = tile.piece else {
            continue;
        };
        let Some(&piece) = index.get(&(cell, Layer::Piece)) else {
            continue;
        };
        for child in children.relationship_sources::<Children>(piece) {
            if let Ok(mut count) = counts.get_mut(child) {
                count.0 = turns.to_string();
            }
        }
    }
}
