//! What the phases of a turn report.

use super::{
    cell::Cell,
    color::Color,
    standing::{Ending, Status},
    tile::{Piece, Tile},
};

/// The shape of what a special, an ember or the hammer hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blast {
    /// The row, as far as the first Swirl each way.
    Row,
    /// The column, as far as the first Swirl each way.
    Column,
    /// Every cell within this many steps, corners included.
    Square(u8),
    /// A Rainbow takes a colour.
    Take(Color),
    /// A Bee takes off, hitting the cells next to it.
    TakeOff,
    /// A Bee flies to one cell.
    Flight {
        /// Where it lands.
        to: Cell,
    },
    /// The whole board.
    Everything,
    /// The one cell under the hammer.
    Hammer,
}

/// Which two pieces were swapped together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combo {
    /// Two stripes hit a row and a column.
    Stripes,
    /// A stripe and a Wrapped hit three rows and three columns.
    StripeWrapped,
    /// Two Wrappeds hit a 5×5 square, twice.
    Wrappeds,
    /// A Rainbow takes the colour of a candy that is no special.
    RainbowCandy,
    /// A Rainbow turns the plain candies of a special's colour into its like, and fires them.
    RainbowSpecial,
    /// Two Rainbows hit the whole board.
    Rainbows,
    /// Two Bees make three.
    Bees,
    /// A Bee carries a stripe or a Wrapped, and fires it where it lands.
    BeeCarrying,
}

/// How a piece got from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// Down its column.
    Fall,
    /// Down and to one side, into a gap that nothing can fall into.
    Slide,
    /// From a portal's entrance to its outlet.
    Portal,
    /// To the left, as an empty Pop column closes.
    Close,
}

/// Something that happened in a turn. In order, the events are enough to animate it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The pieces in these cells changed places.
    Swapped(Cell, Cell),
    /// A Pop group or Cross line was tapped from here.
    Tapped(Cell),
    /// A tap here in Cross matched nothing.
    Missed(Cell),
    /// A round began. The first of a turn is 1.
    Round(u32),
    /// The round has this match.
    Matched {
        /// Its cells, in reading order.
        cells: Vec<Cell>,
        /// Their colour.
        color: Color,
    },
    /// A swap made a combo.
    Combined {
        /// Which one.
        combo: Combo,
        /// The cell on which it is centred.
        at: Cell,
    },
    /// A candy became a special where it stands.
    Converted {
        /// Where it stands.
        cell: Cell,
        /// What it is now.
        piece: Piece,
    },
    /// A special, an ember or the hammer fired.
    Fired {
        /// Where it fired.
        from: Cell,
        /// The shape that it hits.
        blast: Blast,
        /// The cells in that shape, in reading order.
        cells: Vec<Cell>,
    },
    /// A hit changed a cell; what the round then makes there is reported on its own.
    Hit {
        /// The cell that was hit.
        cell: Cell,
        /// What it held.
        before: Tile,
        /// What it holds now.
        after: Tile,
    },
    /// A match made a special, or a Wrapped left an ember.
    Made {
        /// Where it appeared.
        cell: Cell,
        /// The special or ember.
        piece: Piece,
        /// The cells of the match; none for an ember.
        from: Vec<Cell>,
    },
    /// Some pieces moved at the same moment.
    Moved {
        /// How they moved.
        path: Path,
        /// For each, the cell that it left and the cell that it reached.
        steps: Vec<(Cell, Cell)>,
    },
    /// Pieces went through portals too often to follow, so the `Moved` events of this settling
    /// stopped short. This is what every cell now holds.
    Circled(Vec<(Cell, Option<Piece>)>),
    /// A piece came in at the top of its column and dropped to this cell.
    Entered {
        /// Where it landed.
        cell: Cell,
        /// What came in.
        piece: Piece,
    },
    /// A Cherry left through this exit.
    Delivered(Cell),
    /// The board settled, and the round's points were added to the score.
    Scored {
        /// The points, with the round's multiplier.
        points: i64,
        /// The round, counted from 1.
        round: u32,
    },
    /// Points for an ended Pop board, or for moves and seconds to spare.
    Bonus(i64),
    /// Belts carried everything but Jelly from the first cell of each pair to the second.
    Conveyed(Vec<(Cell, Cell)>),
    /// Chocolate replaced the candy in this cell.
    ChocolateGrew(Cell),
    /// Every Fuse lost a turn.
    FusesBurned {
        /// The fewest turns that any has left.
        shortest: u8,
    },
    /// The board was reshuffled. These are the new colours of the cells that took part.
    Reshuffled(Vec<(Cell, Option<Color>)>),
    /// Chance chose this cell.
    Picked(Cell),
    /// The goals of a Swap level are met, and the moves left now become specials and fire.
    Finale,
    /// The level ended.
    Ended {
        /// Its result.
        status: Status,
        /// What ended it.
        ending: Ending,
    },
}
