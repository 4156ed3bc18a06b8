//! The board as bit planes.

use super::{
    Block, Color, Cover, PerColor, Piece, Style, Tile,
    set::{Set, Spot, Width},
};

/// A small number in each cell, one plane a binary digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter<W: Width, const BITS: usize>(pub [Set<W>; BITS]);

impl<W: Width, const BITS: usize> Default for Counter<W, BITS> {
    fn default() -> Self {
        Self([Set::default(); BITS])
    }
}

impl<W: Width, const BITS: usize> Counter<W, BITS> {
    /// The cells whose number is not zero.
    #[inline(always)]
    pub fn any(&self) -> Set<W> {
        let mut any = self.0[0];
        for bit in 1..BITS {
            any |= self.0[bit];
        }
        any
    }

    #[inline(always)]
    pub fn total(&self) -> u32 {
        let mut total = 0;
        for bit in 0..BITS {
            total += self.0[bit].count() << bit;
        }
        total
    }

    /// Takes one from each of `cells` that is not zero, and returns those.
    #[inline(always)]
    pub fn decrement(&mut self, cells: Set<W>) -> Set<W> {
        let changed = cells & self.any();
        let mut borrow = changed;
        for plane in &mut self.0 {
            *plane ^= borrow;
            borrow &= *plane;
        }
        changed
    }

    /// The cells whose number is `value`, which is not zero.
    #[inline(always)]
    pub fn equal_to(&self, value: usize) -> Set<W> {
        let mut equal = self.any();
        for bit in 0..BITS {
            equal -= self.0[bit] ^ equal.when(value >> bit & 1 == 1);
        }
        equal
    }

    /// The cells whose number differs from the one that `other` has there.
    #[inline(always)]
    pub fn differs_from(&self, other: &Self) -> Set<W> {
        let mut differs = Set::default();
        for bit in 0..BITS {
            differs |= self.0[bit] ^ other.0[bit];
        }
        differs
    }

    #[inline(always)]
    pub fn map(mut self, change: impl Fn(Set<W>) -> Set<W>) -> Self {
        for plane in &mut self.0 {
            *plane = change(*plane);
        }
        self
    }

    #[inline(always)]
    pub fn get(&self, spot: Spot) -> usize {
        let mut value = 0;
        for bit in 0..BITS {
            value |= usize::from(self.0[bit].has(spot)) << bit;
        }
        value
    }

    #[inline(always)]
    pub fn put(&mut self, spot: Spot, value: usize) {
        for bit in 0..BITS {
            self.0[bit].put(spot, value >> bit & 1 == 1);
        }
    }
}

/// `special`, `low` and `high` say which piece a cell holds:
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
    /// [`Color::code`].
    pub colors: Counter<W, 4>,
    pub pieces: Set<W>,
    pub special: Set<W>,
    pub low: Set<W>,
    pub high: Set<W>,
    /// Blocks and covered pieces.
    pub fixed: Set<W>,
    pub lock: Set<W>,
    pub ice: Counter<W, 2>,
    pub frosting: Counter<W, 3>,
    pub jelly: Counter<W, 2>,
    pub chocolate: Set<W>,
    pub stone: Set<W>,
    pub fountain: Set<W>,
    pub fuse_turns: Counter<W, 7>,
}

/// Which planes a level's pieces can be in, so that the others need not be moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cargo {
    PlainCandies,
    AnyPiece,
    Fuses,
}

impl<W: Width> Board<W> {
    #[inline(always)]
    pub fn candies(&self) -> Set<W> {
        self.colors.any()
    }

    #[inline(always)]
    pub fn matchable(&self) -> Set<W> {
        self.candies() - self.lock
    }

    #[inline(always)]
    pub fn loose(&self) -> Set<W> {
        self.pieces - self.fixed
    }

    #[inline(always)]
    pub fn loose_specials(&self) -> Set<W> {
        self.special - self.fixed
    }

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
    pub fn fuses(&self) -> Set<W> {
        (self.candies() & self.low) - self.special
    }

    #[inline(always)]
    pub fn swirls(&self) -> Set<W> {
        self.pieces - self.candies() - self.special - self.low - self.high
    }

    #[inline(always)]
    pub fn cherries(&self) -> Set<W> {
        self.low - self.candies() - self.high
    }

    #[inline(always)]
    pub fn embers(&self) -> Set<W> {
        self.high - self.special
    }

    /// Every plane but the colours'.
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

    /// The cells that a hit would change.
    pub fn breakable(&self) -> Set<W> {
        (self.fixed | (self.pieces - self.cherries() - self.embers()) | self.jelly.any())
            - self.stone
            - self.fountain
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
    #[inline(always)]
    pub fn same(&self, right: i32, up: i32) -> Set<W> {
        let matchable = self.matchable();
        let there = self.colors.map(
            #[inline(always)]
            |plane| plane.at(right, up),
        );
        (matchable & matchable.at(right, up)) - self.colors.differs_from(&there)
    }

    /// Changes every plane that travels with a loose piece.
    #[inline(always)]
    pub fn change_pieces(&mut self, cargo: Cargo, change: impl Fn(Set<W>) -> Set<W> + Copy) {
        self.colors = self.colors.map(change);
        self.pieces = change(self.pieces);
        if cargo >= Cargo::AnyPiece {
            (self.special, self.low, self.high) =
                (change(self.special), change(self.low), change(self.high));
        }
        if cargo == Cargo::Fuses {
            self.fuse_turns = self.fuse_turns.map(change);
        }
    }

    #[inline(always)]
    pub fn remove_pieces(&mut self, cargo: Cargo, cells: Set<W>) {
        self.change_pieces(
            cargo,
            #[inline(always)]
            |plane| plane - cells,
        );
    }

    /// Moves the pieces in `cells` to the place from which they were `right` and `up`.
    #[inline(always)]
    pub fn pull_pieces(&mut self, cargo: Cargo, cells: Set<W>, right: i32, up: i32) {
        self.change_pieces(
            cargo,
            #[inline(always)]
            |plane| (plane - cells) | (plane & cells).at(right, up),
        );
    }

    #[inline(always)]
    pub fn swap_pieces(&mut self, cargo: Cargo, a: Spot, b: Spot) {
        let both = Set::of(a) | Set::of(b);
        self.change_pieces(
            cargo,
            #[inline(always)]
            |plane| plane ^ both.when((plane & both).is_odd()),
        );
    }

    #[inline(always)]
    pub fn color(&self, spot: Spot) -> Option<Color> {
        Color::from_code(self.colors.get(spot))
    }

    /// Recolours a candy, puts a plain one in an empty cell, or with `None` removes a plain one.
    #[inline(always)]
    pub fn paint(&mut self, spot: Spot, color: Option<Color>) {
        self.colors.put(spot, color.map_or(0, Color::code));
        self.pieces.put(spot, color.is_some());
    }

    #[inline(always)]
    pub fn piece(&self, spot: Spot) -> Option<Piece> {
        let kind = (
            self.special.has(spot),
            self.high.has(spot),
            self.low.has(spot),
        );
        self.pieces
            .has(spot)
            .then(|| match (self.color(spot), kind) {
                (Some(color), (true, false, false)) => Piece::Candy(color, Style::StripedRow),
                (Some(color), (true, false, true)) => Piece::Candy(color, Style::StripedColumn),
                (Some(color), (true, true, false)) => Piece::Candy(color, Style::Wrapped),
                (Some(color), (true, true, true)) => Piece::Candy(color, Style::Bee),
                (Some(color), (false, _, false)) => Piece::plain(color),
                (Some(color), (false, _, true)) => {
                    Piece::Candy(color, Style::Fuse(self.fuse_turns.get(spot) as u8))
                }
                (None, (true, ..)) => Piece::Rainbow,
                (None, (false, false, false)) => Piece::Swirl,
                (None, (false, false, true)) => Piece::Cherry,
                (None, (false, true, big)) => Piece::Ember {
                    reach: 1 + u8::from(big),
                },
            })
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
        self.paint(spot, piece.and_then(Piece::color));
        self.pieces.put(spot, piece.is_some());
        self.special.put(spot, special);
        self.high.put(spot, high);
        self.low.put(spot, low);
        self.fuse_turns.put(
            spot,
            if let Some(Piece::Candy(_, Style::Fuse(turns))) = piece {
                turns.into()
            } else {
                0
            },
        );
    }

    pub fn tile(&self, spot: Spot) -> Tile {
        let (ice, frosting) = (self.ice.get(spot) as u8, self.frosting.get(spot) as u8);
        let covers = [
            (ice > 0, Cover::Ice(ice)),
            (self.lock.has(spot), Cover::Lock),
        ];
        let blocks = [
            (frosting > 0, Block::Frosting(frosting)),
            (self.chocolate.has(spot), Block::Chocolate),
            (self.stone.has(spot), Block::Stone),
            (self.fountain.has(spot), Block::Fountain),
        ];
        Tile {
            piece: self.piece(spot),
            cover: covers
                .into_iter()
                .find_map(|(there, cover)| there.then_some(cover)),
            block: blocks
                .into_iter()
                .find_map(|(there, block)| there.then_some(block)),
            jelly: self.jelly.get(spot) as u8,
        }
    }

    pub fn put_tile(&mut self, spot: Spot, tile: Tile) {
        self.put_piece(spot, tile.piece);
        self.fixed
            .put(spot, tile.cover.is_some() || tile.block.is_some());
        self.lock.put(spot, tile.cover == Some(Cover::Lock));
        self.ice.put(
            spot,
            if let Some(Cover::Ice(layers)) = tile.cover {
                layers.into()
            } else {
                0
            },
        );
        self.frosting.put(
            spot,
            if let Some(Block::Frosting(layers)) = tile.block {
                layers.into()
            } else {
                0
            },
        );
        self.chocolate
            .put(spot, tile.block == Some(Block::Chocolate));
        self.stone.put(spot, tile.block == Some(Block::Stone));
        self.fountain.put(spot, tile.block == Some(Block::Fountain));
        self.jelly.put(spot, tile.jelly.into());
    }
}
