//! Belts carry what stands on them one step at the end of a turn.

use crate::rules::{
    event::Event,
    layout::Layout,
    play::Play,
    set::{Spot, Width},
    sink::Sink,
    tile::Tile,
};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Moves everything but Jelly one step along each belt.
    pub fn convey(&mut self) {
        let layout = self.layout;
        let before = self.position.board;
        for (from, to) in belt_steps(layout) {
            let tile = Tile {
                jelly: before.jelly(to),
                ..before.tile(from)
            };
            self.position.board.put_tile(to, tile);
        }
        self.sink.report(|| {
            let steps = belt_steps(layout).map(|(from, to)| (layout.cell(from), layout.cell(to)));
            Event::Conveyed(steps.collect())
        });
    }
}

/// Each cell of each belt, and the next. The last cell's next is the first.
fn belt_steps<W: Width>(layout: &Layout<W>) -> impl Iterator<Item = (Spot, Spot)> {
    layout.belts.iter().flat_map(|belt| {
        let next = belt.iter().cycle().skip(1);
        belt.iter().copied().zip(next.copied())
    })
}
