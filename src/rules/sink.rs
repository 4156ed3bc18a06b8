//! Where a turn's events go: into a journal, or nowhere.

use super::{event::Event, luck::Luck};

/// Receives the events of a turn.
pub trait Sink {
    /// When false, the code that builds events compiles to nothing.
    const RECORDS: bool;

    fn record(&mut self, event: Event);

    /// In a replay, what chance gave the first time.
    fn luck(&mut self) -> Option<&mut Luck>;

    /// Records an event, which is built only if this sink keeps it.
    #[inline]
    fn report(&mut self, event: impl FnOnce() -> Event) {
        if Self::RECORDS {
            self.record(event());
        }
    }
}

/// The bots' sink, which keeps nothing.
pub struct Silent;

impl Sink for Silent {
    const RECORDS: bool = false;

    fn record(&mut self, _: Event) {}

    #[inline]
    fn luck(&mut self) -> Option<&mut Luck> {
        None
    }
}

/// Collects the events of the moves that it is passed to, and can dictate their chance.
///
/// ```
/// use sugarfall::level::Level;
/// use sugarfall::rules::{Assist, Journal, Luck};
///
/// let mut game = Level::parse("demo", "(size: (8, 8), moves: 10)")?.start(7, Assist::OFF);
/// let first = game.legal_moves()[0];
///
/// // The same board, with another seed for what enters it.
/// let mut replayed = game.redeal(99).restored(&game.snapshot())?;
///
/// let mut journal = Journal::default();
/// game.play(first, &mut journal)?;
/// let mut luck = Luck::default();
/// for event in &journal.events {
///     luck.note(event);
/// }
///
/// replayed.play(first, &mut Journal { events: Vec::new(), luck: Some(luck) })?;
/// assert_eq!(replayed.snapshot(), game.snapshot());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// Every event so far, oldest first. The rules only add to it.
    pub events: Vec<Event>,
    /// If present, it is used up in place of the game's own chance, wherever it fits the level.
    pub luck: Option<Luck>,
}

impl Sink for Journal {
    const RECORDS: bool = true;

    fn record(&mut self, event: Event) {
        self.events.push(event);
    }

    fn luck(&mut self) -> Option<&mut Luck> {
        self.luck.as_mut()
    }
}
