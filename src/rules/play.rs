//! A position in the middle of a turn, and what the turn remembers between its phases.

use super::{
    event::Event,
    layout::Layout,
    position::Position,
    runs::Runs,
    set::{Set, Spot, Width},
    setup::Refill,
    sink::Sink,
};

/// What hits the board in the coming round, matches aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    #[default]
    Nothing,
    /// Nothing more, but a move was made, so the round is played even if nothing matches.
    Move,
    /// A special was tapped.
    Fire(Spot),
    Hammer(Spot),
    Combo {
        from: Spot,
        to: Spot,
    },
    /// A wave of the finale.
    AllSpecials,
}

/// What may enter the board. A very long chain goes through these in order, so that it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Supply {
    /// The level's own refill.
    #[default]
    Normal,
    /// No refill until the board is still.
    Paused,
    /// One calm refill.
    Calm,
    /// No refill for the rest of the turn.
    Stopped,
}

/// Why rounds are being played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cause {
    #[default]
    Move,
    Belts,
    Finale {
        moves_left: u32,
        waves: u8,
    },
}

/// What a turn remembers between its phases.
#[derive(Clone, Copy, Debug, Default)]
pub struct TurnState<W: Width> {
    pub trigger: Trigger,
    pub runs: Runs<W>,
    /// The cells of this round's matches.
    pub matched: Set<W>,
    /// The two cells of a swap, until its round is resolved.
    pub swapped: Set<W>,
    /// Counted from 1.
    pub round: u32,
    /// This round's points, before its multiplier.
    pub points: i64,
    /// False for a booster, which moves no belt, grows no Chocolate and burns no Fuse.
    pub uses_move: bool,
    pub removed_chocolate: bool,
    /// Passes through portals in the settling that is under way; counted only if events are kept.
    pub portal_passes: u32,
    /// In a turn that is only foreseen, the passes through portals that a player can still follow.
    pub passes_foreseeable: Option<u32>,
    pub supply: Supply,
    pub cause: Cause,
}

/// A position in the middle of a turn. Each phase is a method, in a file of its own.
pub struct Play<'a, W: Width, S: Sink> {
    pub layout: &'a Layout<W>,
    pub position: &'a mut Position<W>,
    pub turn: &'a mut TurnState<W>,
    pub sink: &'a mut S,
}

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// The refill that is in force at this point of the turn.
    #[inline]
    pub(super) fn refill(&self) -> Refill {
        let refill = self.layout.setup.refill;
        match self.turn.supply {
            Supply::Normal => {
                let turns = self.position.standing.tally.turns;
                if refill != Refill::Off && self.layout.assist.calms(turns) {
                    Refill::Calm
                } else {
                    refill
                }
            }
            Supply::Calm => Refill::Calm,
            Supply::Paused | Supply::Stopped => Refill::Off,
        }
    }

    /// A cell by chance, or the one that the replay recorded.
    pub(super) fn pick(&mut self, among: Set<W>) -> Option<Spot> {
        // A replay draws too, so that it leaves the generator as the first game did.
        let mut spot = self.position.chance.dice.spot(among)?;
        if let Some(luck) = self.sink.luck()
            && let Some(cell) = luck.next_pick()
            && let Some(recorded) = self.layout.spot(cell)
            && among.has(recorded)
        {
            spot = recorded;
        }
        self.sink.report(|| Event::Picked(self.layout.cell(spot)));
        Some(spot)
    }
}
