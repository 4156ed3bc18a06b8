//! What never changes during a level, as planes.

use super::{
    assist::Assist,
    board::{Board, PieceKinds},
    cell::Cell,
    chance::ColorTable,
    color::{Color, PerColor},
    goal::{Goal, Target},
    pattern::Pattern,
    set::{Set, Spot, Width},
    setup::{Mode, Refill, Setup},
    tile::{Piece, Style, Tile},
};

/// A level's setup, and all that can be worked out from it before play.
#[derive(Clone, Debug)]
pub struct Layout<W: Width> {
    /// With the assist's changes.
    pub setup: Setup,
    pub assist: Assist,
    /// The board's rectangle, holes included.
    pub frame: Set<W>,
    /// The frame, less its holes.
    pub cells: Set<W>,
    /// Holes that pieces fall across.
    pub shafts: Set<W>,
    /// Places that a piece can fall into from the place above.
    pub open_above: Set<W>,
    /// Cells that a portal cuts off from the top of their column.
    pub roofed: Set<W>,
    /// Where Cherries leave.
    pub exits: Set<W>,
    /// Where a dropped Cherry may land.
    pub cherry_lanes: Set<W>,
    /// The places where a candy that is converted to a stripe becomes `StripedRow`.
    pub even_cells: Set<W>,
    /// Each portal's entrance and outlet.
    pub portals: Vec<(Spot, Spot)>,
    /// Each belt's cells, in the order that it carries things round.
    pub belts: Vec<Vec<Spot>>,
    /// The opening, with a stand-in colour in the `dealt` cells.
    pub drawn: Board<W>,
    /// The cells whose opening colour is left to chance.
    pub dealt: Set<W>,
    pub color_table: ColorTable,
    /// The bag's contents when it is full.
    pub full_bag: PerColor,
    /// The colours that a goal collects.
    pub collected: Vec<Color>,
    pub piece_kinds: PieceKinds,
    /// Whether any piece waits above the board at the opening.
    pub has_above: bool,
    pub has_cherries: bool,
    /// Whether a hit can meet anything but a candy or a Rainbow.
    pub has_obstacles: bool,
    /// Whether an empty column is closed by moving the others left.
    pub closes_columns: bool,
    /// Whether meeting the goals ends the level at once.
    pub wins_early: bool,
}

/// A bag holds about this many candies, so that a colour is never away for long.
const BAG_SIZE: u32 = 24;

impl<W: Width> Layout<W> {
    pub fn new(setup: &Setup, assist: Assist) -> Self {
        let mut setup = setup.clone();
        assist.adjust(&mut setup);
        let spot = |cell| spot_of::<W>(&setup, cell);

        let frame = set_of(&setup, setup.places());
        let cells: Set<W> = set_of(&setup, setup.cells().map(|(cell, _)| cell));
        let even_places = setup
            .places()
            .filter(|cell| (cell.column + cell.row) % 2 == 0);
        // Each column from its lowest cell to its highest, with any holes between.
        let column_spans = cells.and_below() & cells.and_above();
        let (drawn, dealt) = draw(&setup);

        let entrances: Set<W> = set_of(&setup, setup.portals.iter().map(|portal| portal.entrance));
        let outlets = set_of(&setup, setup.portals.iter().map(|portal| portal.outlet));
        // Nothing falls into an outlet, or out of an entrance into the place below it.
        let closed_above = outlets | entrances.at(0, 1);
        let roofed = closed_above.and_below();

        let exits = set_of(&setup, setup.exits());
        let above_a_way_out = (exits | entrances).and_above() & cells;
        let cherry_lanes = above_a_way_out - roofed - drawn.permanent().and_below();

        let has_above = setup.above.iter().any(|queue| !queue.is_empty());
        let has_cherries = setup.has_cherries();
        let has_layers = (drawn.fixed() | drawn.cells_with(Target::Jelly)).any();
        Self {
            assist,
            frame,
            cells,
            shafts: column_spans - cells,
            open_above: (column_spans & column_spans.at(0, 1)) - closed_above,
            roofed,
            exits,
            cherry_lanes: if cherry_lanes.any() {
                cherry_lanes
            } else {
                cells
            },
            even_cells: set_of(&setup, even_places),
            portals: setup
                .portals
                .iter()
                .map(|portal| (spot(portal.entrance), spot(portal.outlet)))
                .collect(),
            belts: setup
                .belts()
                .into_iter()
                .map(|belt| belt.into_iter().map(spot).collect())
                .collect(),
            drawn,
            dealt,
            color_table: ColorTable::new(&setup.weights),
            full_bag: full_bag(&setup.weights),
            collected: collected_colors(&setup.goals),
            piece_kinds: cargo_of(&setup),
            has_above,
            has_cherries,
            has_obstacles: has_layers || has_cherries || has_piece(&setup, Target::Swirl),
            closes_columns: setup.mode == Mode::Pop
                && setup.refill == Refill::Off
                && !has_above
                && cells == frame
                && setup.portals.is_empty(),
            wins_early: setup
                .goals
                .iter()
                .any(|goal| !matches!(goal, Goal::Score(_))),
            setup,
        }
    }

    /// Whether the level could ever have this tile. Stored positions and replays are held to it,
    /// since the phases skip the planes that a level does not use.
    pub fn can_hold(&self, tile: &Tile) -> bool {
        let piece_fits = match tile.piece {
            Some(Piece::Candy(_, Style::Fuse(_))) => self.piece_kinds == PieceKinds::Fuses,
            Some(Piece::Cherry) => self.has_cherries,
            Some(Piece::Swirl) => self.has_obstacles && self.piece_kinds >= PieceKinds::AnyPiece,
            _ => true,
        };
        let has_layers = tile.cover.is_some() || tile.block.is_some() || tile.jelly > 0;
        let layers_fit = self.has_obstacles || !has_layers;
        let mode_fits = tile
            .words()
            .iter()
            .all(|word| word.exists_in(self.setup.mode));
        piece_fits && layers_fit && mode_fits
    }

    /// A cell's spot; `None` for a hole, or a place off the board.
    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        self.setup.plot(cell)?;
        Some(spot_of::<W>(&self.setup, cell))
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let (x, y) = Set::<W>::place(spot);
        Cell::new(x as u8, self.setup.height - 1 - y as u8)
    }

    /// The board's cells among `set`, in reading order.
    pub fn list(&self, set: Set<W>) -> Vec<Cell> {
        let mut cells: Vec<_> = (set & self.cells)
            .spots()
            .map(|spot| self.cell(spot))
            .collect();
        cells.sort();
        cells
    }

    /// The cells with neither a piece nor a block.
    #[inline]
    pub fn gaps(&self, board: &Board<W>) -> Set<W> {
        self.cells - board.pieces() - board.fixed()
    }
}

/// A cell's row counts from the top, and a spot's from the bottom.
fn spot_of<W: Width>(setup: &Setup, cell: Cell) -> Spot {
    Set::<W>::spot(cell.column.into(), (setup.height - 1 - cell.row).into())
}

fn set_of<W: Width>(setup: &Setup, cells: impl IntoIterator<Item = Cell>) -> Set<W> {
    cells
        .into_iter()
        .map(|cell| spot_of::<W>(setup, cell))
        .collect()
}

/// The board as the level draws it, and the cells whose colour is left to chance.
fn draw<W: Width>(setup: &Setup) -> (Board<W>, Set<W>) {
    let mut board = Board::default();
    let mut dealt = Set::default();
    for (cell, plot) in setup.cells() {
        let spot = spot_of::<W>(setup, cell);
        board.put_tile(spot, plot.tile(Color::Red));
        dealt.put(spot, matches!(plot.piece, Some(Pattern::Dealt(_))));
    }
    (board, dealt)
}

/// Whether a Swirl or a Fuse can ever be on the board.
fn has_piece(setup: &Setup, target: Target) -> bool {
    setup.patterns().any(|pattern| target.is(pattern))
}

fn cargo_of(setup: &Setup) -> PieceKinds {
    if has_piece(setup, Target::Fuse) {
        PieceKinds::Fuses
    } else if setup.mode == Mode::Swap || setup.has_cherries() || has_piece(setup, Target::Swirl) {
        PieceKinds::AnyPiece
    } else {
        PieceKinds::PlainCandies
    }
}

/// As many whole copies of the weights as fit in a bag, and at least one.
fn full_bag(weights: &PerColor) -> PerColor {
    let copies = (BAG_SIZE / weights.total().max(1)).max(1);
    PerColor(weights.0.map(|weight| weight * copies))
}

fn collected_colors(goals: &[Goal]) -> Vec<Color> {
    let is_collected = |color: &Color| {
        goals
            .iter()
            .any(|goal| matches!(goal, Goal::Collect(wanted, _) if wanted == color))
    };
    Color::all().filter(is_collected).collect()
}
