//! How often the bots win the level that is being edited.

use std::sync::Arc;

use crate::{
    bots::{Playtest, WinRate},
    game::runtime::{Cores, Job, Waker},
    level::Level,
};

#[derive(Default)]
pub struct Measurement {
    win_rate: Option<WinRate>,
    /// The text of the level that the bots were last given.
    measured_source: Arc<str>,
    bots: Job<WinRate>,
}

impl Measurement {
    /// The latest result. While the bots are running, it is that of an earlier text.
    pub fn win_rate(&self) -> Option<WinRate> {
        self.win_rate
    }

    pub fn is_running(&self) -> bool {
        self.bots.is_running()
    }

    /// Collects the bots' result, and starts them again if the level has changed. They play one
    /// level at a time, so that painting does not pile up work.
    pub fn update(&mut self, level: Option<&Level>, waker: &Waker) {
        if let Some(win_rate) = self.bots.take() {
            self.win_rate = Some(win_rate);
        }
        match level {
            Some(level) if !level.setup().goals.is_empty() => {
                if level.source != self.measured_source && !self.is_running() {
                    self.start(level.clone(), waker);
                }
            }
            _ => {
                self.win_rate = None;
                self.measured_source = "".into();
            }
        }
    }

    fn start(&mut self, level: Level, waker: &Waker) {
        self.measured_source = level.source.clone();
        let measure = |level: Level| Playtest::default().estimate_win_rate(&level);
        self.bots.start(Cores::AllButOne, waker, measure, level);
    }
}
