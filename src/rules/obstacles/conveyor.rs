//! Belts carry what stands on them one step at the end of a turn.

use crate::rules::{Cell, Event, Setup, Sink, Tile, set::Width, turn::Play};

impl Setup {
    /// The conveyor that this one feeds.
    pub fn next_on_belt(&self, cell: Cell) -> Option<Cell> {
        let next = cell.neighbor(self.plot(cell)?.conveyor?)?;
        self.plot(next)?.conveyor.map(|_| next)
    }

    /// Each belt from its start. What leaves the last cell comes back at the first.
    pub fn belts(&self) -> Vec<Vec<Cell>> {
        let mut left: Vec<_> = self
            .cells()
            .filter(|(_, plot)| plot.conveyor.is_some())
            .map(|(cell, _)| cell)
            .collect();
        // A belt that is a ring has no start, so the fed cells come last.
        left.sort_by_key(|&cell| {
            cell.neighbors()
                .any(|feeder| self.next_on_belt(feeder) == Some(cell))
        });
        let mut belts = Vec::new();
        while let Some(&start) = left.first() {
            let (mut belt, mut next) = (Vec::new(), Some(start));
            while let Some(index) = left.iter().position(|&cell| Some(cell) == next) {
                let cell = left.remove(index);
                belt.push(cell);
                next = self.next_on_belt(cell);
            }
            belts.push(belt);
        }
        belts
    }
}

impl<W: Width, S: Sink> Play<'_, W, S> {
    pub(in crate::rules) fn convey(&mut self) {
        let (layout, board) = (self.layout, &mut self.position.board);
        let steps = || {
            layout
                .belts
                .iter()
                .flat_map(|belt| belt.iter().zip(belt.iter().cycle().skip(1)))
        };
        let before = *board;
        for (&from, &to) in steps() {
            board.put_tile(
                to,
                Tile {
                    jelly: before.jelly.get(to) as u8,
                    ..before.tile(from)
                },
            );
        }
        self.sink.tell(|| {
            Event::Conveyed(
                steps()
                    .map(|(&from, &to)| (layout.cell(from), layout.cell(to)))
                    .collect(),
            )
        });
    }
}
