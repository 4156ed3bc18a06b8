//! The bounded search behind careful deals and reshuffles: shuffle, place a move, mend the matches.

use arrayvec::ArrayVec;
use strum::VariantArray;

use super::{
    Cell, Color, Direction, MAX_SIDE, Mode, PerColor,
    board::Board,
    chance::Dice,
    layout::Layout,
    matching::Runs,
    modes::Options,
    set::{Set, Spot, Width},
};

const ATTEMPTS: u32 = 30;
/// Places tried for a move, in one attempt.
const PLACINGS: u32 = 200;
/// Changes tried for each cell, in one attempt.
const MENDS_PER_CELL: u32 = 12;

pub struct Arranger<'a, W: Width> {
    layout: &'a Layout<W>,
    dice: &'a mut Dice,
    board: Board<W>,
    /// The cells whose colours may change.
    free: Set<W>,
    /// Those of them that must hold a candy.
    filled: Set<W>,
    /// The weights of the colours whose number may change; the others can only change places.
    spare: PerColor,
}

impl<'a, W: Width> Arranger<'a, W> {
    pub fn reshuffle(
        layout: &'a Layout<W>,
        board: &Board<W>,
        cells: Set<W>,
        dice: &'a mut Dice,
    ) -> Option<Board<W>> {
        Self {
            layout,
            dice,
            board: *board,
            free: cells,
            filled: Set::default(),
            spare: PerColor::default(),
        }
        .search()
    }

    pub fn deal(layout: &'a Layout<W>, dice: &'a mut Dice) -> Option<Board<W>> {
        let (setup, mut board) = (&layout.setup, layout.drawn);
        let leaves_gaps = setup.mode == Mode::Cross && !setup.counts.is_empty();
        let spare = setup.weights.only(|color| {
            !leaves_gaps && setup.counts.iter().all(|&(counted, _)| counted != color)
        });
        let filled = layout.dealt - board.loose_plain().when(leaves_gaps);
        let mut counted = setup
            .counts
            .iter()
            .flat_map(|&(color, count)| std::iter::repeat_n(color, count as usize));
        for spot in filled.spots().chain((layout.dealt - filled).spots()) {
            board.paint(spot, counted.next().or_else(|| dice.color(&spare)));
        }
        Self {
            layout,
            dice,
            board,
            free: layout.dealt,
            filled,
            spare,
        }
        .search()
    }

    fn search(mut self) -> Option<Board<W>> {
        let all = self.free;
        for attempt in 0..if all.any() { ATTEMPTS } else { 1 } {
            self.free = all;
            self.shuffle();
            // The first try places no move, so that an ordinary board is shuffled evenly.
            if attempt > 0 {
                (0..PLACINGS).find_map(|_| self.place_move());
            }
            if self.mend_matches() && Options::of_any_mode(self.layout, &self.board).any() {
                return Some(self.board);
            }
        }
        None
    }

    fn shuffle(&mut self) {
        let spots: ArrayVec<Spot, { MAX_SIDE * MAX_SIDE }> = self.free.spots().collect();
        for last in (1..spots.len()).rev() {
            let other = self.dice.below(last as u32 + 1);
            self.exchange(spots[last], spots[other as usize]);
        }
    }

    fn exchange(&mut self, a: Spot, b: Spot) -> bool {
        let (first, second) = (self.board.color(a), self.board.color(b));
        let allowed =
            (second.is_some() || !self.filled.has(a)) && (first.is_some() || !self.filled.has(b));
        if allowed {
            self.board.paint(a, second);
            self.board.paint(b, first);
        }
        allowed
    }

    fn is_spare(&self, color: Option<Color>) -> bool {
        color.is_some_and(|color| self.spare[color] > 0)
    }

    /// Tries one random place for a move, and on success fixes its cells.
    fn place_move(&mut self) -> Option<()> {
        let layout = self.layout;
        let origin = layout.cell(self.dice.spot(self.free)?);
        let [first, second] = [(); 2].map(|()| Direction::VARIANTS[self.dice.below(4) as usize]);
        let step = |cell: Cell, direction| cell.neighbor(direction);
        let (alike, empty): (ArrayVec<Cell, 3>, _) = match layout.setup.mode {
            Mode::Swap => {
                // The origin steps `first` into a line that runs `second`, at its end or its middle.
                let mut shifted = [origin; 2];
                let landing = step(origin, first)?;
                shifted[0] = step(landing, second)?;
                shifted[1] = if self.dice.below(3) > 0 {
                    step(shifted[0], second)?
                } else {
                    step(landing, second.opposite())?
                };
                layout
                    .spot(landing)
                    .filter(|&spot| self.board.loose().has(spot) && !shifted.contains(&origin))?;
                ([origin, shifted[0], shifted[1]].into(), None)
            }
            Mode::Pop => ([origin, step(origin, first)?].into_iter().collect(), None),
            Mode::Cross => {
                let nearest = |direction| {
                    std::iter::successors(step(origin, direction), |&cell| step(cell, direction))
                        .take(MAX_SIDE)
                        .find(|&cell| layout.spot(cell).is_some())
                };
                (first != second).then_some(())?;
                (
                    [nearest(first)?, nearest(second)?].into_iter().collect(),
                    layout.spot(origin),
                )
            }
        };
        let alike: ArrayVec<Spot, 3> = alike
            .into_iter()
            .map(|cell| layout.spot(cell).filter(|&spot| !self.board.lock.has(spot)))
            .collect::<Option<_>>()?;
        let model = alike
            .iter()
            .copied()
            .find(|&spot| !self.free.has(spot))
            .or_else(|| self.dice.spot(self.free & self.board.candies()))?;
        let color = Some(self.board.color(model)?);

        let before = (self.board, self.free);
        let wishes = alike
            .into_iter()
            .map(|spot| (spot, color))
            .chain(empty.map(|spot| (spot, None)));
        let placed = wishes
            .into_iter()
            .try_for_each(|(spot, color)| self.fix(spot, color));
        if placed.is_none() {
            (self.board, self.free) = before;
        }
        placed
    }

    /// Gives a cell this colour for the rest of the attempt.
    fn fix(&mut self, spot: Spot, color: Option<Color>) -> Option<()> {
        let present = self.board.color(spot);
        if present != color {
            self.free.has(spot).then_some(())?;
            if self.is_spare(present) && self.is_spare(color) {
                self.board.paint(spot, color);
            } else {
                let holders = color.map_or(self.free - self.board.pieces, |color| {
                    self.free & self.board.of_color(color)
                });
                let holder = self.dice.spot(holders)?;
                self.exchange(spot, holder).then_some(())?;
            }
        }
        self.free.put(spot, false);
        Some(())
    }

    fn is_matched(&self, spot: Spot) -> bool {
        !self.board.lock.has(spot)
            && self.board.matching_colors(spot, self.layout.setup.squares)
                >> self.board.colors.get(spot)
                & 1
                == 1
    }

    fn mend_matches(&mut self) -> bool {
        if self.layout.setup.mode != Mode::Swap {
            return true;
        }
        let mut tries_left = MENDS_PER_CELL * self.free.count();
        loop {
            let matched = Runs::of(&self.board, self.layout.setup.squares).cells();
            if (matched & self.free).is_empty() || tries_left == 0 {
                return matched.is_empty();
            }
            for spot in (matched & self.free).spots() {
                tries_left = tries_left.saturating_sub(1);
                if self.is_matched(spot) {
                    self.mend(spot);
                }
            }
        }
    }

    fn mend(&mut self, spot: Spot) {
        if self.is_spare(self.board.color(spot)) {
            let matching = self.board.matching_colors(spot, self.layout.setup.squares);
            if let Some(color) = self
                .dice
                .color(&self.spare.only(|color| matching >> color.code() & 1 == 0))
            {
                return self.board.paint(spot, Some(color));
            }
        }
        let Some(other) = self.dice.spot(self.free) else {
            return;
        };
        self.exchange(spot, other);
        // Now and then a match is only moved, which frees a search that is stuck.
        if (self.is_matched(spot) || self.is_matched(other)) && self.dice.below(16) > 0 {
            self.exchange(spot, other);
        }
    }
}
