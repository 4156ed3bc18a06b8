//! What never changes during a level, as planes.

use super::{
    Assist, Cell, Color, Goal, Mode, Pattern, PerColor, Piece, Refill, Setup, Style, Target, Tile,
    board::{Board, Cargo},
    chance::Tickets,
    set::{Set, Spot, Width},
};

#[derive(Clone, Debug)]
pub struct Layout<W: Width> {
    /// With the assist's changes.
    pub setup: Setup,
    pub assist: Assist,
    /// The board's rectangle, holes included.
    pub frame: Set<W>,
    pub cells: Set<W>,
    /// Holes that pieces fall across.
    pub shafts: Set<W>,
    /// Places that a piece can fall into from the place above.
    pub open_above: Set<W>,
    /// Cells that a portal cuts off from the top of their column.
    pub roofed: Set<W>,
    pub exits: Set<W>,
    /// Where a dropped Cherry may land.
    pub cherry_lanes: Set<W>,
    /// Where a Rainbow and a stripe make `StripedRow`.
    pub even_cells: Set<W>,
    pub portals: Vec<(Spot, Spot)>,
    /// Each belt's cells, in the order that it carries things round.
    pub belts: Vec<Vec<Spot>>,
    /// The opening, with a stand-in colour in the `dealt` cells.
    pub drawn: Board<W>,
    pub dealt: Set<W>,
    pub tickets: Tickets,
    /// The bag's contents when it is full.
    pub full_bag: PerColor,
    /// The colours that a goal collects.
    pub collected: Vec<Color>,
    pub cargo: Cargo,
    pub has_above: bool,
    pub has_cherries: bool,
    /// Whether a hit can meet anything but a candy or a Rainbow.
    pub has_obstacles: bool,
    pub closes_columns: bool,
    /// Whether meeting the goals ends the level at once.
    pub wins_early: bool,
}

/// A bag holds about this many candies, so that a colour is never away for long.
const BAG_SIZE: u32 = 24;

impl<W: Width> Layout<W> {
    pub fn new(setup: &Setup, assist: Assist) -> Self {
        let mut setup = setup.clone();
        assist.bend(&mut setup);
        let spot = |cell| spot_of::<W>(setup.height, cell);
        let set = |cells: &mut dyn Iterator<Item = Cell>| cells.map(spot).collect::<Set<W>>();
        let frame = set(&mut setup.places());
        let cells = set(&mut setup.cells().map(|(cell, _)| cell));
        let column_spans = cells.and_below() & cells.and_above();
        let portals: Vec<_> = setup
            .portals
            .iter()
            .map(|portal| (spot(portal.entrance), spot(portal.outlet)))
            .collect();
        let entrances: Set<W> = portals.iter().map(|portal| portal.0).collect();
        let ceilings =
            portals.iter().map(|portal| portal.1).collect::<Set<W>>() | entrances.at(0, 1);
        let exits = set(&mut setup.exits().into_iter());
        let lanes = (exits | entrances).and_above() - ceilings.and_below();

        let (mut drawn, mut dealt) = (Board::default(), Set::default());
        for (cell, plot) in setup.cells() {
            drawn.put_tile(spot(cell), plot.tile(Color::Red));
            dealt.put(spot(cell), matches!(plot.piece, Some(Pattern::Dealt(_))));
        }
        let lanes = (lanes & cells) - (drawn.stone | drawn.fountain).and_below();

        let styles: Vec<_> = setup.patterns().map(Pattern::style).collect();
        let has_fuses = styles
            .iter()
            .any(|style| matches!(style, Some(Style::Fuse(_))));
        let has_above = setup.above.iter().any(|queue| !queue.is_empty());
        let has_cherries = setup.has_cherries();
        let has_swirls = setup.patterns().any(|pattern| Target::Swirl.is(pattern));
        let mut collected: Vec<_> = setup
            .goals
            .iter()
            .filter_map(|goal| {
                if let Goal::Collect(color, _) = goal {
                    Some(*color)
                } else {
                    None
                }
            })
            .collect();
        collected.sort();
        collected.dedup();
        Self {
            assist,
            frame,
            cells,
            shafts: column_spans - cells,
            open_above: (column_spans & column_spans.at(0, 1)) - ceilings,
            roofed: ceilings.and_below(),
            exits,
            cherry_lanes: if lanes.any() { lanes } else { cells },
            even_cells: set(&mut setup
                .places()
                .filter(|cell| (cell.column + cell.row) % 2 == 0)),
            belts: setup
                .belts()
                .into_iter()
                .map(|belt| belt.into_iter().map(spot).collect())
                .collect(),
            drawn,
            dealt,
            tickets: Tickets::new(&setup.weights),
            full_bag: PerColor(
                setup
                    .weights
                    .0
                    .map(|weight| weight * (BAG_SIZE / setup.weights.total().max(1)).max(1)),
            ),
            collected,
            cargo: match () {
                () if has_fuses => Cargo::Fuses,
                () if setup.mode == Mode::Swap || has_cherries || has_swirls => Cargo::AnyPiece,
                () => Cargo::PlainCandies,
            },
            has_above,
            has_cherries,
            has_obstacles: (drawn.fixed | drawn.jelly.any()).any() || has_cherries || has_swirls,
            closes_columns: setup.mode == Mode::Pop
                && setup.refill == Refill::Off
                && !has_above
                && cells == frame
                && portals.is_empty(),
            wins_early: setup
                .goals
                .iter()
                .any(|goal| !matches!(goal, Goal::Score(_))),
            portals,
            setup,
        }
    }

    /// Whether the level could ever have this tile. Stored positions and replays are held to it,
    /// since the phases skip the planes that a level does not use.
    pub fn can_hold(&self, tile: &Tile) -> bool {
        let piece_fits = match tile.piece {
            Some(Piece::Candy(_, Style::Fuse(_))) => self.cargo == Cargo::Fuses,
            Some(Piece::Cherry) => self.has_cherries,
            Some(Piece::Swirl) => self.has_obstacles && self.cargo >= Cargo::AnyPiece,
            _ => true,
        };
        let layers_fit =
            self.has_obstacles || (tile.cover, tile.block, tile.jelly) == (None, None, 0);
        piece_fits
            && layers_fit
            && tile
                .words()
                .iter()
                .all(|word| word.exists_in(self.setup.mode))
    }

    /// `None` for a hole, or a place off the board.
    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        self.setup
            .plot(cell)
            .map(|_| spot_of::<W>(self.setup.height, cell))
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

    #[inline(always)]
    pub fn first_in_reading_order(&self, set: Set<W>) -> Option<Spot> {
        set.spots()
            .min_by_key(|&spot| std::cmp::Reverse(Set::<W>::place(spot).1))
    }

    #[inline(always)]
    pub fn gaps(&self, board: &Board<W>) -> Set<W> {
        self.cells - board.pieces - board.fixed
    }
}

fn spot_of<W: Width>(height: u8, cell: Cell) -> Spot {
    Set::<W>::spot(cell.column.into(), (height - 1 - cell.row).into())
}
