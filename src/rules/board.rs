//! The board as bit planes. Only this file knows how pieces and obstacles are encoded in them:
//! the others ask named questions, and make named changes.

use super::{
    color::{Color, PerColor},
    counter::{ColorPlanes, Counter},
    goal::Target,
    set::{Set, Spot, Width},
    tile::{Block, Cover, Piece, Power, Style, Tile},
};

/// What every cell holds.
///
/// The colour, `special`, `high` and `low` say which piece is in a cell of `pieces`:
///
/// | `high`, `low` | special candy | other candy | special, no colour | other |
/// |---|---|---|---|---|
/// | 0, 0 | `StripedRow` | plain | Rainbow | Swirl |
/// | 0, 1 | `StripedColumn` | Fuse | | Cherry |
/// | 1, 0 | Wrapped | | | 3×3 ember |
/// | 1, 1 | Bee | | | 5×5 ember |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Board<W: Width> {
    colors: ColorPlanes<W>,
    pieces: Set<W>,
    special: Set<W>,
    low: Set<W>,
    high: Set<W>,
    /// Blocks and covered pieces.
    fixed: Set<W>,
    lock: Set<W>,
    ice: Counter<W, 2>,
    frosting: Counter<W, 3>,
    jelly: Counter<W, 2>,
    chocolate: Set<W>,
    stone: Set<W>,
    fountain: Set<W>,
    fuse_turns: Counter<W, 7>,
}

/// Which pieces a level can have, so that the planes of the others need not be moved.
/// Each kind includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceKinds {
    PlainCandies,
    AnyPiece,
    Fuses,
}

/// A special that a candy can become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    StripedRow,
    StripedColumn,
    Wrapped,
    Bee,
    Rainbow,
}

impl Special {
    #[inline]
    fn is_high(self) -> bool {
        matches!(self, Self::Wrapped | Self::Bee)
    }

    #[inline]
    fn is_low(self) -> bool {
        matches!(self, Self::StripedColumn | Self::Bee)
    }
}

/// Specials that are planned before a round's hits, and put on the board after them.
#[derive(Clone, Copy, Debug, Default)]
pub struct NewSpecials<W: Width> {
    cells: Set<W>,
    rainbows: Set<W>,
    low: Set<W>,
    high: Set<W>,
}

impl<W: Width> NewSpecials<W> {
    #[inline(always)]
    pub fn add(&mut self, spot: Spot, special: Special) {
        let cell = Set::of(spot);
        self.cells |= cell;
        self.rainbows |= cell.when(special == Special::Rainbow);
        self.high |= cell.when(special.is_high());
        self.low |= cell.when(special.is_low());
    }

    #[inline]
    pub fn cells(&self) -> Set<W> {
        self.cells
    }
}

/// Some colours, as a bit for each [`Color::code`].
#[derive(Clone, Copy, Debug)]
pub struct ColorSet(u16);

impl ColorSet {
    #[inline]
    pub fn has(self, color: Color) -> bool {
        self.0 >> color.code() & 1 == 1
    }
}

/// Where the pieces are.
impl<W: Width> Board<W> {
    #[inline]
    pub fn pieces(&self) -> Set<W> {
        self.pieces
    }

    /// The pieces that have a colour.
    #[inline(always)]
    pub fn candies(&self) -> Set<W> {
        self.colors.any()
    }

    /// The candies that are not under a Lock.
    #[inline(always)]
    pub fn matchable(&self) -> Set<W> {
        self.candies() - self.lock
    }

    /// The pieces that have no cover, and so can move.
    #[inline]
    pub fn loose(&self) -> Set<W> {
        self.pieces - self.fixed
    }

    #[inline]
    pub fn specials(&self) -> Set<W> {
        self.special
    }

    #[inline]
    pub fn loose_specials(&self) -> Set<W> {
        self.special - self.fixed
    }

    /// The loose candies that are neither specials nor Fuses.
    #[inline(always)]
    pub fn loose_plain(&self) -> Set<W> {
        self.candies() - self.special - self.low - self.fixed
    }

    #[inline(always)]
    pub fn rainbows(&self) -> Set<W> {
        self.special - self.candies()
    }

    #[inline(always)]
    pub fn stripes(&self) -> Set<W> {
        (self.special & self.candies()) - self.high
    }

    #[inline(always)]
    pub fn wrappeds(&self) -> Set<W> {
        (self.special & self.high) - self.low
    }

    #[inline(always)]
    pub fn bees(&self) -> Set<W> {
        self.special & self.high & self.low
    }

    #[inline(always)]
    pub fn of_power(&self, power: Power) -> Set<W> {
        match power {
            Power::Striped => self.stripes(),
            Power::Wrapped => self.wrappeds(),
            Power::Rainbow => self.rainbows(),
            Power::Bee => self.bees(),
        }
    }

    #[inline(always)]
    pub fn fuses(&self) -> Set<W> {
        (self.candies() & self.low) - self.special
    }

    /// The Fuses with exactly this many turns left, which is not zero.
    pub fn fuses_with(&self, turns: usize) -> Set<W> {
        self.fuse_turns.equal_to(turns)
    }

    #[inline(always)]
    pub fn swirls(&self) -> Set<W> {
        self.pieces - self.candies() - self.special - self.low - self.high
    }

    #[inline(always)]
    pub fn cherries(&self) -> Set<W> {
        self.low - self.candies() - self.high
    }

    #[inline]
    pub fn embers(&self) -> Set<W> {
        self.high - self.special
    }

    /// The pieces of the same kind as this one. Only a plain candy's colour matters.
    #[inline(always)]
    pub fn pieces_like(&self, piece: Piece) -> Set<W> {
        match piece {
            Piece::Cherry => self.cherries(),
            Piece::Swirl => self.swirls(),
            Piece::Rainbow => self.rainbows(),
            Piece::Candy(_, Style::Fuse(_)) => self.fuses(),
            Piece::Candy(_, Style::StripedRow | Style::StripedColumn) => self.stripes(),
            Piece::Candy(_, Style::Wrapped) => self.wrappeds(),
            Piece::Candy(_, Style::Bee) => self.bees(),
            Piece::Candy(color, Style::Plain) => self.of_color(color),
            Piece::Ember { .. } => self.embers(),
        }
    }
}

/// Where the obstacles are.
impl<W: Width> Board<W> {
    /// Blocks and covered pieces, which nothing falls past.
    #[inline]
    pub fn fixed(&self) -> Set<W> {
        self.fixed
    }

    /// Stones and Fountains, which no hit changes.
    #[inline]
    pub fn permanent(&self) -> Set<W> {
        self.stone | self.fountain
    }

    /// Chocolate and Fountains, beside which Chocolate can grow.
    #[inline]
    pub fn chocolate_sources(&self) -> Set<W> {
        self.chocolate | self.fountain
    }

    #[inline(always)]
    pub fn cells_with(&self, target: Target) -> Set<W> {
        match target {
            Target::Jelly => self.jelly.any(),
            Target::Ice => self.ice.any(),
            Target::Lock => self.lock,
            Target::Frosting => self.frosting.any(),
            Target::Chocolate => self.chocolate,
            Target::Swirl => self.swirls(),
            Target::Fuse => self.fuses(),
        }
    }

    /// How many layers of this obstacle there are in all. One with no layers counts once a cell.
    #[inline(always)]
    pub fn layers_of(&self, target: Target) -> u32 {
        match target {
            Target::Jelly => self.jelly.total(),
            Target::Ice => self.ice.total(),
            Target::Frosting => self.frosting.total(),
            _ => self.cells_with(target).count(),
        }
    }

    /// The obstacles that a match beside them hits.
    #[inline(always)]
    pub fn brushable(&self) -> Set<W> {
        self.lock | self.frosting.any() | self.chocolate | self.swirls()
    }

    /// The cells that a hit would change.
    pub fn breakable(&self) -> Set<W> {
        let removable = self.pieces - self.cherries() - self.embers();
        (self.fixed | removable | self.jelly.any()) - self.permanent()
    }

    /// The colours' planes, for hashing.
    #[inline]
    pub fn color_planes(&self) -> &[Set<W>] {
        &self.colors.0
    }

    /// Every plane but the colours', for hashing.
    pub fn planes_beyond_color(&self) -> impl Iterator<Item = &Set<W>> {
        // Each is named, so that a new one cannot be forgotten.
        let Self {
            colors: _,
            pieces,
            special,
            low,
            high,
            fixed,
            lock,
            ice,
            frosting,
            jelly,
            chocolate,
            stone,
            fountain,
            fuse_turns,
        } = self;
        let flags = [
            pieces, special, low, high, fixed, lock, chocolate, stone, fountain,
        ];
        flags
            .into_iter()
            .chain(&ice.0)
            .chain(&frosting.0)
            .chain(&jelly.0)
            .chain(&fuse_turns.0)
    }
}

/// Where the colours are.
impl<W: Width> Board<W> {
    /// The colour of every candy.
    #[inline]
    pub fn colors(&self) -> ColorPlanes<W> {
        self.colors
    }

    /// The colour of every candy that can match.
    #[inline(always)]
    pub fn matchable_colors(&self) -> ColorPlanes<W> {
        self.colors.map(
            #[inline(always)]
            |plane| plane - self.lock,
        )
    }

    #[inline(always)]
    pub fn of_color(&self, color: Color) -> Set<W> {
        self.colors.equal_to(color.code())
    }

    #[inline(always)]
    pub fn color_counts(&self) -> PerColor {
        let mut counts = PerColor::default();
        for color in Color::all() {
            counts[color] = self.of_color(color).count();
        }
        counts
    }

    /// The matchable cells with a matchable candy of their colour `right` and `up` from them.
    /// It lays the colours over a shifted copy, and keeps the cells where no plane differs:
    ///
    /// ```text
    /// colours      R R G B B B
    /// at(1, 0)     R G B B B .
    /// same(1, 0)   x . . x x .
    /// ```
    #[inline(always)]
    pub fn same(&self, right: i32, up: i32) -> Set<W> {
        let matchable = self.matchable();
        let there = self.colors.map(
            #[inline(always)]
            |plane| plane.at(right, up),
        );
        (matchable & matchable.at(right, up)) - self.colors.differs_from(&there)
    }

    /// The colours that would be part of a match in `spot`.
    ///
    /// Each cell nearby is a [`ColorSet`] of one, so `&` is empty unless two cells agree:
    ///
    /// ```text
    /// G G ? R    left & two left = {G}, left & right = {}
    /// ```
    pub fn matching_colors(&self, spot: Spot, squares: bool) -> ColorSet {
        /// The bit of code 0, which stands for no colour.
        const NO_COLOR: u16 = 1;
        let (x, y) = Set::<W>::place(spot);
        let color_at = |right: isize, up: isize| -> u16 {
            let x = x.wrapping_add_signed(right);
            let y = y.wrapping_add_signed(up);
            if x >= W::COLUMNS || y >= W::ROWS {
                return 0;
            }
            let spot = Set::<W>::spot(x, y);
            if self.is_locked(spot) {
                0
            } else {
                1 << self.colors.get(spot)
            }
        };
        let left = color_at(-1, 0);
        let right = color_at(1, 0);
        let down = color_at(0, -1);
        let up = color_at(0, 1);
        let in_row = left & (right | color_at(-2, 0)) | right & color_at(2, 0);
        let in_column = down & (up | color_at(0, -2)) | up & color_at(0, 2);
        let mut matching = in_row | in_column;
        if squares {
            matching |= left & (up & color_at(-1, 1) | down & color_at(-1, -1));
            matching |= right & (up & color_at(1, 1) | down & color_at(1, -1));
        }
        ColorSet(matching & !NO_COLOR)
    }
}

/// What one cell holds.
impl<W: Width> Board<W> {
    #[inline]
    pub fn color(&self, spot: Spot) -> Option<Color> {
        Color::from_code(self.colors.get(spot))
    }

    /// The colour of a candy that can match.
    #[inline]
    pub fn matchable_color(&self, spot: Spot) -> Option<Color> {
        if self.is_locked(spot) {
            None
        } else {
            self.color(spot)
        }
    }

    #[inline]
    pub fn is_locked(&self, spot: Spot) -> bool {
        self.lock.has(spot)
    }

    /// Whether the stripe in this cell hits its column, and not its row.
    #[inline]
    pub fn is_column_stripe(&self, spot: Spot) -> bool {
        self.low.has(spot)
    }

    /// The `reach` of the ember in this cell.
    #[inline]
    pub fn ember_reach(&self, spot: Spot) -> u8 {
        1 + u8::from(self.low.has(spot))
    }

    /// The turns that the Fuse in this cell has left.
    #[inline]
    pub fn fuse_turns(&self, spot: Spot) -> u8 {
        self.fuse_turns.get(spot) as u8
    }

    #[inline]
    pub fn piece(&self, spot: Spot) -> Option<Piece> {
        if !self.pieces.has(spot) {
            return None;
        }
        let kind = (
            self.special.has(spot),
            self.high.has(spot),
            self.low.has(spot),
        );
        let Some(color) = self.color(spot) else {
            return Some(match kind {
                (true, ..) => Piece::Rainbow,
                (false, false, false) => Piece::Swirl,
                (false, false, true) => Piece::Cherry,
                (false, true, _) => Piece::Ember {
                    reach: self.ember_reach(spot),
                },
            });
        };
        let style = match kind {
            (true, false, false) => Style::StripedRow,
            (true, false, true) => Style::StripedColumn,
            (true, true, false) => Style::Wrapped,
            (true, true, true) => Style::Bee,
            (false, _, false) => Style::Plain,
            (false, _, true) => Style::Fuse(self.fuse_turns(spot)),
        };
        Some(Piece::Candy(color, style))
    }

    pub fn tile(&self, spot: Spot) -> Tile {
        Tile {
            piece: self.piece(spot),
            cover: self.cover(spot),
            block: self.block(spot),
            jelly: self.jelly(spot),
        }
    }

    /// The layers of Jelly in this cell.
    pub fn jelly(&self, spot: Spot) -> u8 {
        self.jelly.get(spot) as u8
    }

    fn cover(&self, spot: Spot) -> Option<Cover> {
        match self.ice.get(spot) as u8 {
            0 if self.lock.has(spot) => Some(Cover::Lock),
            0 => None,
            layers => Some(Cover::Ice(layers)),
        }
    }

    fn block(&self, spot: Spot) -> Option<Block> {
        match self.frosting.get(spot) as u8 {
            0 if self.chocolate.has(spot) => Some(Block::Chocolate),
            0 if self.stone.has(spot) => Some(Block::Stone),
            0 if self.fountain.has(spot) => Some(Block::Fountain),
            0 => None,
            layers => Some(Block::Frosting(layers)),
        }
    }
}

/// Changes to one cell.
impl<W: Width> Board<W> {
    /// Recolours a candy, puts a plain one in an empty cell, or with `None` removes a plain one.
    #[inline]
    pub fn paint(&mut self, spot: Spot, color: Option<Color>) {
        self.colors.put(spot, color.map_or(0, Color::code));
        self.pieces.put(spot, color.is_some());
    }

    pub fn put_piece(&mut self, spot: Spot, piece: Option<Piece>) {
        let (special, high, low) = match piece {
            None | Some(Piece::Candy(_, Style::Plain) | Piece::Swirl) => (false, false, false),
            Some(Piece::Candy(_, Style::Fuse(_)) | Piece::Cherry) => (false, false, true),
            Some(Piece::Ember { reach }) => (false, true, reach > 1),
            Some(Piece::Candy(_, Style::StripedRow) | Piece::Rainbow) => (true, false, false),
            Some(Piece::Candy(_, Style::StripedColumn)) => (true, false, true),
            Some(Piece::Candy(_, Style::Wrapped)) => (true, true, false),
            Some(Piece::Candy(_, Style::Bee)) => (true, true, true),
        };
        let fuse_turns = match piece {
            Some(Piece::Candy(_, Style::Fuse(turns))) => turns,
            _ => 0,
        };
        self.paint(spot, piece.and_then(Piece::color));
        self.pieces.put(spot, piece.is_some());
        self.special.put(spot, special);
        self.high.put(spot, high);
        self.low.put(spot, low);
        self.fuse_turns.put(spot, fuse_turns.into());
    }

    pub fn put_tile(&mut self, spot: Spot, tile: Tile) {
        let ice = match tile.cover {
            Some(Cover::Ice(layers)) => layers,
            _ => 0,
        };
        let frosting = match tile.block {
            Some(Block::Frosting(layers)) => layers,
            _ => 0,
        };
        self.put_piece(spot, tile.piece);
        self.fixed
            .put(spot, tile.cover.is_some() || tile.block.is_some());
        self.lock.put(spot, tile.cover == Some(Cover::Lock));
        self.ice.put(spot, ice.into());
        self.frosting.put(spot, frosting.into());
        self.chocolate
            .put(spot, tile.block == Some(Block::Chocolate));
        self.stone.put(spot, tile.block == Some(Block::Stone));
        self.fountain.put(spot, tile.block == Some(Block::Fountain));
        self.jelly.put(spot, tile.jelly.into());
    }

    /// Replaces a loose piece with Chocolate.
    #[inline(always)]
    pub fn put_chocolate(&mut self, piece_kinds: PieceKinds, spot: Spot) {
        let cell = Set::of(spot);
        self.remove_pieces(piece_kinds, cell);
        self.chocolate |= cell;
        self.fixed |= cell;
    }
}

/// Changes to many cells at once.
impl<W: Width> Board<W> {
    /// Changes every plane that travels with a loose piece.
    #[inline(always)]
    fn change_pieces(&mut self, piece_kinds: PieceKinds, change: impl Fn(Set<W>) -> Set<W> + Copy) {
        self.colors = self.colors.map(change);
        self.pieces = change(self.pieces);
        if piece_kinds >= PieceKinds::AnyPiece {
            self.special = change(self.special);
            self.low = change(self.low);
            self.high = change(self.high);
        }
        if piece_kinds == PieceKinds::Fuses {
            self.fuse_turns = self.fuse_turns.map(change);
        }
    }

    #[inline(always)]
    pub fn remove_pieces(&mut self, piece_kinds: PieceKinds, cells: Set<W>) {
        self.change_pieces(
            piece_kinds,
            #[inline(always)]
            |plane| plane - cells,
        );
    }

    /// Moves the pieces in `cells` as [`Set::at`] moves a set: `right` columns to the left, and
    /// `up` rows down.
    #[inline(always)]
    pub fn pull_pieces(&mut self, piece_kinds: PieceKinds, cells: Set<W>, right: i32, up: i32) {
        self.change_pieces(
            piece_kinds,
            #[inline(always)]
            |plane| (plane - cells) | (plane & cells).at(right, up),
        );
    }

    /// Exchanges what two cells hold, either of which may be empty.
    ///
    /// In each plane, two bits that differ are both flipped, and two that agree are left:
    ///
    /// ```text
    /// 1 0 -> 0 1    0 1 -> 1 0    0 0 -> 0 0    1 1 -> 1 1
    /// ```
    #[inline(always)]
    pub fn swap_pieces(&mut self, piece_kinds: PieceKinds, first: Spot, second: Spot) {
        let both = Set::of(first) | Set::of(second);
        self.change_pieces(
            piece_kinds,
            #[inline(always)]
            |plane| plane ^ both.when((plane & both).is_odd()),
        );
    }

    /// [`Self::paint`] for all of `cells`. `colors` has a colour in those cells and no others.
    #[inline(always)]
    pub fn paint_all(&mut self, cells: Set<W>, colors: ColorPlanes<W>) {
        for (plane, painted) in self.colors.0.iter_mut().zip(colors.0) {
            *plane = (*plane - cells) | painted;
        }
        self.pieces |= cells;
    }

    /// Turns plain candies into specials where they stand.
    pub fn promote(&mut self, cells: Set<W>, special: Special) {
        self.special |= cells;
        self.high |= cells.when(special.is_high());
        self.low |= cells.when(special.is_low());
        if special == Special::Rainbow {
            self.colors = self.colors.map(|plane| plane - cells);
        }
    }

    /// Puts specials in empty cells. Each but a Rainbow takes the colour that `colors` has there.
    #[inline(always)]
    pub fn add_specials(&mut self, specials: &NewSpecials<W>, colors: ColorPlanes<W>) {
        for (plane, kept) in self.colors.0.iter_mut().zip(colors.0) {
            *plane |= kept & (specials.cells - specials.rainbows);
        }
        self.pieces |= specials.cells;
        self.special |= specials.cells;
        self.high |= specials.high;
        self.low |= specials.low;
    }

    /// Puts embers in empty cells. Those that are also in `big` reach 5×5.
    #[inline(always)]
    pub fn add_embers(&mut self, cells: Set<W>, big: Set<W>) {
        self.pieces |= cells;
        self.high |= cells;
        self.low |= big;
    }

    /// Hits covers, blocks and Jelly, and counts the layers that go. Each set in `harder` loses
    /// one more layer than the one before it. A cover or block shields the Jelly beneath it.
    #[inline(always)]
    pub fn strip_layers(&mut self, hit: Set<W>, harder: &[Set<W>]) -> u32 {
        let shielded = self.fixed;
        let mut layers = ((self.lock | self.chocolate) & hit).count();
        self.lock -= hit;
        self.chocolate -= hit;
        let further_hits = harder.iter().take_while(|cells| cells.any());
        for &cells in std::iter::once(&hit).chain(further_hits) {
            let ice = self.ice.decrement(cells);
            let frosting = self.frosting.decrement(cells);
            let jelly = self.jelly.decrement(cells - shielded);
            layers += (ice | frosting | jelly).count();
        }
        self.fixed = self.lock
            | self.ice.any()
            | self.frosting.any()
            | self.chocolate
            | self.stone
            | self.fountain;
        layers
    }

    /// Takes a turn off every Fuse, and returns those that have none left.
    #[inline(always)]
    pub fn burn_fuses(&mut self) -> Set<W> {
        let fuses = self.fuses();
        self.fuse_turns.decrement(fuses);
        fuses - self.fuse_turns.any()
    }
}
