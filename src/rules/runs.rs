//! The runs and squares of one colour on a Swap board, and the matches that they form.

use super::{
    board::Board,
    set::{Set, Spot, Width},
};

/// Each three in a line by its left or lowest cell, and each 2×2 by its lower left cell.
///
/// Two pairs in a row make a three, and two threes in a row make a four:
///
/// ```text
/// colours       R R R R G G
/// same(1, 0)    x x x . x .
/// across        x x . . . .    same & same.at(1, 0)
/// a four        x . . . . .    across & across.at(1, 0)
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Runs<W: Width> {
    pub across: Set<W>,
    pub upright: Set<W>,
    pub squares: Set<W>,
}

impl<W: Width> Runs<W> {
    #[inline(always)]
    pub fn of(board: &Board<W>, squares: bool) -> Self {
        let right = board.same(1, 0);
        let up = board.same(0, 1);
        Self {
            across: right & right.at(1, 0),
            upright: up & up.at(0, 1),
            squares: if squares {
                right & up & right.at(0, 1)
            } else {
                Set::default()
            },
        }
    }

    #[inline]
    pub fn any(&self) -> bool {
        (self.across | self.upright | self.squares).any()
    }

    #[inline(always)]
    fn across_cells(&self) -> Set<W> {
        self.across | self.across.at(-1, 0) | self.across.at(-2, 0)
    }

    #[inline(always)]
    fn upright_cells(&self) -> Set<W> {
        self.upright | self.upright.at(0, -1) | self.upright.at(0, -2)
    }

    /// Every cell of every match.
    #[inline(always)]
    pub fn cells(&self) -> Set<W> {
        let square_bases = self.squares | self.squares.at(-1, 0);
        self.across_cells() | self.upright_cells() | square_bases | square_bases.at(0, -1)
    }

    /// The cells that are in two runs: the corner of an L, or the joint of a T.
    #[inline(always)]
    pub fn crossings(&self) -> Set<W> {
        self.across_cells() & self.upright_cells()
    }

    /// The match that holds `spot`: the runs and squares that share cells with it.
    #[inline(always)]
    pub fn match_at(&self, spot: Spot) -> Set<W> {
        let right = self.across | self.across.at(-1, 0) | self.squares | self.squares.at(0, -1);
        let up = self.upright | self.upright.at(0, -1) | self.squares | self.squares.at(-1, 0);
        Set::of(spot).flood(right, up)
    }

    /// At least one cell of each match that makes a special.
    #[inline(always)]
    pub fn special_seeds(&self) -> Set<W> {
        let fours_across = self.across & self.across.at(1, 0);
        let fours_upright = self.upright & self.upright.at(0, 1);
        fours_across | fours_upright | self.crossings() | self.squares
    }
}
