//! Where the board lies in the window. Everything on it is placed in cells, so a resize moves it all at once.

use bevy::{prelude::*, ui::UiSystems};

use crate::{
    art::TRAY_MARGIN,
    game::{
        look::{CELLS_ACROSS, Viewport},
        schedule::{Dialog, Screen},
        session::Session,
    },
    rules::{Cell, Direction, Mode},
};

/// The node that the HUD leaves for the board.
#[derive(Component)]
pub struct BoardArea;

/// Where the pieces for this goal fly.
#[derive(Component)]
pub struct GoalCounter(pub usize);

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Geometry {
    /// The board's middle, in the window's logical pixels.
    centre: Vec2,
    /// Columns and rows.
    pub size: Vec2,
    /// The side of a cell, in logical pixels.
    pub cell: f32,
    /// A wide Cross board on an upright screen shows its rows as columns.
    pub turned: bool,
    pub hidden: bool,
}

/// A cell's middle: `x` columns to the right of `a1`, and `y` rows below it.
pub fn place(cell: Cell) -> Vec2 {
    Vec2::new(cell.column.into(), cell.row.into())
}

impl Geometry {
    /// Between the board's axes and the screen's, either way.
    pub fn oriented(&self, vector: Vec2) -> Vec2 {
        if self.turned { vector.yx() } else { vector }
    }

    pub fn middle(&self) -> Vec2 {
        (self.size - 1.0) / 2.0
    }

    pub fn to_window(&self, place: Vec2) -> Vec2 {
        self.centre + self.oriented(place - self.middle()) * self.cell
    }

    pub fn point_of(&self, cell: Cell) -> Vec2 {
        self.to_window(place(cell))
    }

    pub fn to_board(&self, point: Vec2) -> Vec2 {
        self.oriented((point - self.centre) / self.cell.max(0.01)) + self.middle()
    }

    pub fn cell_at(&self, point: Vec2) -> Option<Cell> {
        let place = self.to_board(point).round();
        (place.cmpge(Vec2::ZERO) & place.cmplt(self.size))
            .all()
            .then(|| Cell::new(place.x as u8, place.y as u8))
    }

    /// The board's direction nearest to one on the screen.
    pub fn direction(&self, on_screen: Vec2) -> Direction {
        match self.oriented(on_screen) {
            way if way.x.abs() > way.y.abs() && way.x > 0.0 => Direction::Right,
            way if way.x.abs() > way.y.abs() => Direction::Left,
            way if way.y > 0.0 => Direction::Down,
            _ => Direction::Up,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Geometry>()
        .add_systems(PostUpdate, fit.after(UiSystems::Layout));
}

pub fn fit(
    mut geometry: ResMut<Geometry>,
    area: Option<Single<(&ComputedNode, &UiGlobalTransform), With<BoardArea>>>,
    (session, viewport): (Option<Res<Session>>, Res<Viewport>),
    (screen, dialog): (Res<State<Screen>>, Res<State<Dialog>>),
) {
    let Some((session, (node, transform))) = session
        .zip(area.map(Single::into_inner))
        .filter(|_| *screen == Screen::Level)
    else {
        let hidden = Geometry {
            hidden: true,
            ..*geometry
        };
        geometry.set_if_neq(hidden);
        return;
    };
    let setup = session.level.setup();
    let size = Vec2::new(setup.width.into(), setup.height.into());
    let turned = setup.mode == Mode::Cross && size.x > size.y && !viewport.is_wide();
    let room = node.size()
        / viewport.density
        / (if turned { size.yx() } else { size } + 2.0 * TRAY_MARGIN - 0.15);
    let cell = room
        .min_element()
        .min(viewport.size.min_element() / CELLS_ACROSS);
    // A paused clock must not be time to think.
    let hidden = session.is_timed() && *dialog != Dialog::None;
    geometry.set_if_neq(Geometry {
        centre: transform.translation / viewport.density,
        size,
        cell,
        turned,
        hidden,
    });
}
