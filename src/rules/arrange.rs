//! The bounded search behind careful deals and reshuffles. Each attempt shuffles the colours,
//! plants a legal move, and then breaks up any matches.

use arrayvec::ArrayVec;
use strum::VariantArray;

use super::{
    board::Board,
    cell::{Cell, Direction, MAX_SIDE},
    chance::Dice,
    color::{Color, PerColor},
    layout::Layout,
    legal_moves::LegalMoves,
    runs::Runs,
    set::{Set, Spot, Width},
    setup::Mode,
};

const ATTEMPTS: u32 = 30;
/// Places tried for a move, in one attempt.
const SITES_TRIED: u32 = 200;
/// Changes tried for each cell, in one attempt.
const CHANGES_PER_CELL: u32 = 12;
/// One in this many exchanges that leave a match is kept anyway, which frees a stuck search.
const KEEP_ONE_IN: u32 = 16;

/// A search for colours that give a board a legal move and, in Swap, no match.
pub struct Arranger<'a, W: Width> {
    layout: &'a Layout<W>,
    dice: &'a mut Dice,
    board: Board<W>,
    /// The cells whose colours may change.
    free: Set<W>,
    /// Those of them that must hold a candy.
    filled: Set<W>,
    /// The weights of the colours whose number may change; the others can only change places.
    uncounted: PerColor,
}

/// Where a legal move could be planted.
struct Site {
    /// The cells that must share a colour.
    alike: ArrayVec<Cell, 3>,
    /// In Cross, the cell that must be empty.
    empty: Option<Spot>,
}

impl<'a, W: Width> Arranger<'a, W> {
    /// The board with the colours of these cells in new places.
    pub fn reshuffle(
        layout: &'a Layout<W>,
        board: &Board<W>,
        cells: Set<W>,
        dice: &'a mut Dice,
    ) -> Option<Board<W>> {
        let arranger = Self {
            layout,
            dice,
            board: *board,
            free: cells,
            filled: Set::default(),
            uncounted: PerColor::default(),
        };
        arranger.search()
    }

    /// An opening that has the level's `counts`.
    pub fn deal(layout: &'a Layout<W>, dice: &'a mut Dice) -> Option<Board<W>> {
        let setup = &layout.setup;
        let mut board = layout.drawn;
        let mut filled = layout.dealt;
        let mut uncounted = setup
            .weights
            .only(|color| setup.counts.iter().all(|&(counted, _)| counted != color));
        // In Cross, the cells that the counts do not fill stay empty.
        if setup.mode == Mode::Cross && !setup.counts.is_empty() {
            filled -= board.loose_plain();
            uncounted = PerColor::default();
        }
        let mut counted = setup
            .counts
            .iter()
            .flat_map(|&(color, count)| std::iter::repeat_n(color, count as usize));
        for spot in filled.spots().chain((layout.dealt - filled).spots()) {
            let color = match counted.next() {
                Some(color) => Some(color),
                None => dice.color(&uncounted),
            };
            board.paint(spot, color);
        }
        let arranger = Self {
            layout,
            dice,
            board,
            free: layout.dealt,
            filled,
            uncounted,
        };
        arranger.search()
    }

    fn search(mut self) -> Option<Board<W>> {
        let all = self.free;
        let attempts = if all.any() { ATTEMPTS } else { 1 };
        for attempt in 0..attempts {
            self.free = all;
            self.shuffle();
            // The first attempt plants no move, so that an ordinary board is shuffled evenly.
            if attempt > 0 {
                self.plant_move();
            }
            let is_unmatched = self.break_matches();
            if is_unmatched && LegalMoves::of_out_of_line(self.layout, &self.board).any() {
                return Some(self.board);
            }
        }
        None
    }

    /// Fisher and Yates's shuffle of the free cells.
    fn shuffle(&mut self) {
        let spots: ArrayVec<Spot, { MAX_SIDE * MAX_SIDE }> = self.free.spots().collect();
        for last in (1..spots.len()).rev() {
            let other = self.dice.below(last as u32 + 1);
            self.exchange(spots[last], spots[other as usize]);
        }
    }

    /// Exchanges two cells' colours and returns true, unless that would empty a `filled` cell.
    fn exchange(&mut self, first: Spot, second: Spot) -> bool {
        let first_color = self.board.color(first);
        let second_color = self.board.color(second);
        let empties_first = second_color.is_none() && self.filled.has(first);
        let empties_second = first_color.is_none() && self.filled.has(second);
        if empties_first || empties_second {
            return false;
        }
        self.board.paint(first, second_color);
        self.board.paint(second, first_color);
        true
    }

    fn is_uncounted(&self, color: Option<Color>) -> bool {
        color.is_some_and(|color| self.uncounted[color] > 0)
    }

    /// Tries random sites until one takes a move, whose cells are then no longer free.
    fn plant_move(&mut self) {
        for _ in 0..SITES_TRIED {
            if let Some(site) = self.random_site()
                && self.plant_at(&site)
            {
                return;
            }
        }
    }

    fn random_site(&mut self) -> Option<Site> {
        let origin = self.layout.cell(self.dice.spot(self.free)?);
        let first = self.random_direction();
        let second = self.random_direction();
        match self.layout.setup.mode {
            Mode::Swap => self.swap_site(origin, first, second),
            Mode::Pop => Some(Site {
                alike: ArrayVec::from_iter([origin, origin.neighbor(first)?]),
                empty: None,
            }),
            Mode::Cross => self.cross_site(origin, first, second),
        }
    }

    fn random_direction(&mut self) -> Direction {
        let directions = Direction::VARIANTS;
        directions[self.dice.below(directions.len() as u32) as usize]
    }

    /// The origin takes one `step` into a line that runs `along`, at its end or in its middle.
    fn swap_site(&mut self, origin: Cell, step: Direction, along: Direction) -> Option<Site> {
        let landing = origin.neighbor(step)?;
        let second = landing.neighbor(along)?;
        // A line of three has two ends and one middle.
        let lands_at_end = self.dice.below(3) > 0;
        let third = if lands_at_end {
            second.neighbor(along)?
        } else {
            landing.neighbor(along.opposite())?
        };
        let can_land = self.board.loose().has(self.layout.spot(landing)?);
        if !can_land || second == origin || third == origin {
            return None;
        }
        Some(Site {
            alike: ArrayVec::from([origin, second, third]),
            empty: None,
        })
    }

    /// The origin is empty, and sees one colour in two directions.
    fn cross_site(&self, origin: Cell, first: Direction, second: Direction) -> Option<Site> {
        if first == second {
            return None;
        }
        let nearest = |direction| {
            std::iter::successors(origin.neighbor(direction), |cell| cell.neighbor(direction))
                .take(MAX_SIDE)
                .find(|&cell| self.layout.spot(cell).is_some())
        };
        Some(Site {
            alike: ArrayVec::from_iter([nearest(first)?, nearest(second)?]),
            empty: self.layout.spot(origin),
        })
    }

    /// Returns whether the move was planted; if not, the board is as it was.
    fn plant_at(&mut self, site: &Site) -> bool {
        let mut alike = ArrayVec::<Spot, 3>::new();
        for &cell in &site.alike {
            match self.layout.spot(cell) {
                Some(spot) if !self.board.is_locked(spot) => alike.push(spot),
                _ => return false,
            }
        }
        let Some(color) = self.color_for(&alike) else {
            return false;
        };
        let board_before = self.board;
        let free_before = self.free;
        let planted = self.pin_site(&alike, color, site.empty);
        if !planted {
            self.board = board_before;
            self.free = free_before;
        }
        planted
    }

    /// The colour of the first of these cells that cannot change, or else of any free candy.
    fn color_for(&mut self, alike: &[Spot]) -> Option<Color> {
        let model = match alike.iter().find(|&&spot| !self.free.has(spot)) {
            Some(&spot) => spot,
            None => self.dice.spot(self.free & self.board.candies())?,
        };
        self.board.color(model)
    }

    /// Pins each cell of a site. It stops, and returns false, at the first that it cannot pin.
    fn pin_site(&mut self, alike: &[Spot], color: Color, empty: Option<Spot>) -> bool {
        for &spot in alike {
            if !self.pin(spot, Some(color)) {
                return false;
            }
        }
        match empty {
            Some(spot) => self.pin(spot, None),
            None => true,
        }
    }

    /// Gives a cell this colour for the rest of the attempt. Returns whether it could.
    fn pin(&mut self, spot: Spot, color: Option<Color>) -> bool {
        if self.board.color(spot) != color && !self.recolor(spot, color) {
            return false;
        }
        self.free.put(spot, false);
        true
    }

    /// Paints a free cell if no count forbids it, or else exchanges it with one that has the
    /// colour. Returns whether it could.
    fn recolor(&mut self, spot: Spot, color: Option<Color>) -> bool {
        if !self.free.has(spot) {
            return false;
        }
        if self.is_uncounted(self.board.color(spot)) && self.is_uncounted(color) {
            self.board.paint(spot, color);
            return true;
        }
        let holders = match color {
            Some(color) => self.free & self.board.of_color(color),
            None => self.free - self.board.pieces(),
        };
        match self.dice.spot(holders) {
            Some(holder) => self.exchange(spot, holder),
            None => false,
        }
    }

    fn is_matched(&self, spot: Spot) -> bool {
        let Some(color) = self.board.matchable_color(spot) else {
            return false;
        };
        self.board
            .matching_colors(spot, self.layout.setup.squares)
            .has(color)
    }

    /// Changes the free cells of Swap's matches. Returns whether no match is left.
    fn break_matches(&mut self) -> bool {
        if self.layout.setup.mode != Mode::Swap {
            return true;
        }
        let mut tries_left = CHANGES_PER_CELL * self.free.count();
        loop {
            let matched = Runs::of(&self.board, self.layout.setup.squares).cells();
            if (matched & self.free).is_empty() || tries_left == 0 {
                return matched.is_empty();
            }
            for spot in (matched & self.free).spots() {
                tries_left = tries_left.saturating_sub(1);
                // An earlier change may have broken this match already.
                if self.is_matched(spot) {
                    self.break_match_at(spot);
                }
            }
        }
    }

    /// Tries a colour that matches nothing here, or failing that an exchange with any free cell.
    fn break_match_at(&mut self, spot: Spot) {
        if self.is_uncounted(self.board.color(spot)) {
            let matching = self.board.matching_colors(spot, self.layout.setup.squares);
            let calm = self.uncounted.only(|color| !matching.has(color));
            if let Some(color) = self.dice.color(&calm) {
                self.board.paint(spot, Some(color));
                return;
            }
        }
        let Some(other) = self.dice.spot(self.free) else {
            return;
        };
        self.exchange(spot, other);
        let leaves_match = self.is_matched(spot) || self.is_matched(other);
        if leaves_match && self.dice.below(KEEP_ONE_IN) > 0 {
            self.exchange(spot, other);
        }
    }
}
