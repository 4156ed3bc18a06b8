//! Where the board lies in the window.
//!
//! A *point* is in the window's logical pixels, and a *position* in the board's columns and rows.
//! Everything on the board has a position, so a resize moves it all at once.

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

/// The tray's picture may be larger than the board's area by this much of a cell.
const TRAY_OVERHANG: f32 = 0.15;

/// The node that the HUD leaves for the board.
#[derive(Component)]
pub struct BoardArea;

/// It exists on every screen, and is `hidden` on all but a level's.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Geometry {
    /// The point at the board's middle.
    centre: Vec2,
    /// Columns and rows.
    pub size: Vec2,
    /// The side of a cell, in logical pixels.
    pub cell: f32,
    /// A wide Cross board on an upright screen shows its rows as columns.
    pub turned: bool,
    pub hidden: bool,
}

/// The position of a cell's middle: `x` columns to the right of `a1`, and `y` rows below it.
pub fn centre_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.column.into(), cell.row.into())
}

impl Geometry {
    /// Converts a vector from the board's axes to the screen's, or back.
    pub fn oriented(&self, vector: Vec2) -> Vec2 {
        if self.turned { vector.yx() } else { vector }
    }

    /// The position of the board's middle.
    pub fn middle(&self) -> Vec2 {
        (self.size - 1.0) / 2.0
    }

    pub fn to_window(&self, position: Vec2) -> Vec2 {
        self.centre + self.oriented(position - self.middle()) * self.cell
    }

    pub fn point_of(&self, cell: Cell) -> Vec2 {
        self.to_window(centre_of(cell))
    }

    pub fn to_board(&self, point: Vec2) -> Vec2 {
        // A cell has no size until the board has been fitted.
        self.oriented((point - self.centre) / self.cell.max(0.01)) + self.middle()
    }

    /// The cell at a point within the board's rectangle. It may be a hole.
    pub fn cell_at(&self, point: Vec2) -> Option<Cell> {
        let position = self.to_board(point).round();
        if position.cmpge(Vec2::ZERO).all() && position.cmplt(self.size).all() {
            Some(Cell::new(position.x as u8, position.y as u8))
        } else {
            None
        }
    }

    /// The board's direction nearest to one on the screen.
    pub fn direction(&self, on_screen: Vec2) -> Direction {
        let on_board = self.oriented(on_screen);
        let is_sideways = on_board.x.abs() > on_board.y.abs();
        if is_sideways && on_board.x > 0.0 {
            Direction::Right
        } else if is_sideways {
            Direction::Left
        } else if on_board.y > 0.0 {
            Direction::Down
        } else {
            Direction::Up
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Geometry>();
    app.add_systems(PostUpdate, fit_board.after(UiSystems::Layout));
}

/// Makes the board as large as its area allows.
pub fn fit_board(
    mut geometry: ResMut<Geometry>,
    area: Option<Single<(&ComputedNode, &UiGlobalTransform), With<BoardArea>>>,
    session: Option<Res<Session>>,
    viewport: Res<Viewport>,
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
) {
    let (Screen::Level, Some(session), Some(area)) = (**screen, session, area) else {
        if !geometry.hidden {
            geometry.hidden = true;
        }
        return;
    };
    let (node, transform) = *area;
    let setup = session.level.setup();
    let size = Vec2::new(setup.width.into(), setup.height.into());
    let turned = setup.mode == Mode::Cross && size.x > size.y && !viewport.is_wide();
    let size_on_screen = if turned { size.yx() } else { size };
    let tray_size = size_on_screen + 2.0 * TRAY_MARGIN - TRAY_OVERHANG;
    let room_for_cell = node.size() / viewport.density / tray_size;
    let largest_cell = viewport.size.min_element() / CELLS_ACROSS;
    geometry.set_if_neq(Geometry {
        centre: transform.translation / viewport.density,
        size,
        cell: room_for_cell.min_element().min(largest_cell),
        turned,
        // A pause must not give time to think while the clock is stopped.
        hidden: session.is_timed() && *dialog != Dialog::None,
    });
}
