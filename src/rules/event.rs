//! What the phases of a turn report, and who listens.

use super::{Cell, Color, Ending, Luck, Piece, Status, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blast {
    Row,
    Column,
    /// Every cell within this many steps, corners included.
    Square(u8),
    /// A Rainbow takes a colour.
    Take(Color),
    /// A Bee takes off, hitting the cells next to it.
    TakeOff,
    Flight {
        to: Cell,
    },
    Everything,
    Hammer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combo {
    Stripes,
    StripeWrapped,
    Wrappeds,
    RainbowCandy,
    RainbowSpecial,
    Rainbows,
    Bees,
    BeeCarrying,
}

/// How a piece got from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    Fall,
    Slide,
    Portal,
    /// A Pop column closing.
    Close,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Swapped(Cell, Cell),
    /// A Pop group or Cross line was tapped from here.
    Tapped(Cell),
    Missed(Cell),
    Round(u32),
    Matched {
        cells: Vec<Cell>,
        color: Color,
    },
    Combined {
        combo: Combo,
        at: Cell,
    },
    /// A candy became a special where it stands.
    Converted {
        cell: Cell,
        piece: Piece,
    },
    Fired {
        from: Cell,
        blast: Blast,
        cells: Vec<Cell>,
    },
    /// A hit changed a cell; what the round then makes there is reported on its own.
    Hit {
        cell: Cell,
        before: Tile,
        after: Tile,
    },
    /// A special from the cells of its match, or an ember from none.
    Made {
        cell: Cell,
        piece: Piece,
        from: Vec<Cell>,
    },
    /// Pieces that moved at the same moment, each from its first cell to its second.
    Moved {
        path: Path,
        steps: Vec<(Cell, Cell)>,
    },
    /// Pieces went through portals too often to follow, so the `Moved` events of this settling stopped short.
    /// This is what every cell now holds.
    Circled(Vec<(Cell, Option<Piece>)>),
    /// A piece came in at the top of its column and dropped to this cell.
    Entered {
        cell: Cell,
        piece: Piece,
    },
    Delivered(Cell),
    Scored {
        points: i64,
        round: u32,
    },
    /// Points for an ended Pop board, or for moves and seconds to spare.
    Bonus(i64),
    /// Belts carried everything but Jelly from the first cell of each pair to the second.
    Conveyed(Vec<(Cell, Cell)>),
    ChocolateGrew(Cell),
    FusesBurned {
        shortest: u8,
    },
    /// The new colours of the cells that took part.
    Reshuffled(Vec<(Cell, Option<Color>)>),
    /// Chance chose this cell.
    Picked(Cell),
    Finale,
    Ended {
        status: Status,
        ending: Ending,
    },
}

/// Listens to a turn.
pub trait Sink {
    /// When false, the code that builds events compiles to nothing.
    const LISTENS: bool;

    fn hear(&mut self, event: Event);

    /// In a replay, what chance gave the first time.
    fn luck(&mut self) -> Option<&mut Luck>;

    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> Event) {
        if Self::LISTENS {
            self.hear(event());
        }
    }
}

/// The bots' sink.
pub struct Silent;

impl Sink for Silent {
    const LISTENS: bool = false;

    fn hear(&mut self, _: Event) {}

    #[inline(always)]
    fn luck(&mut self) -> Option<&mut Luck> {
        None
    }
}

/// A sink that keeps every event, and can dictate chance.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub events: Vec<Event>,
    pub luck: Option<Luck>,
}

impl Sink for Journal {
    const LISTENS: bool = true;

    fn hear(&mut self, event: Event) {
        self.events.push(event);
    }

    fn luck(&mut self) -> Option<&mut Luck> {
        self.luck.as_mut()
    }
}
