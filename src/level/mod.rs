//! RON text → a checked [`Level`] or diagnostics; and back to text.

mod campaign;
mod diagnostic;
mod fields;
mod file;
mod folder;
mod legend;
mod library;
mod meaning;
mod output;
mod picture;
mod reader;
mod replay;
mod sketch;
mod splice;
mod syntax;
mod text;
mod theme;
mod typing;
mod unreachable;
mod warnings;

use std::{path::Path, sync::Arc};

pub use campaign::{Campaign, ClassicPop, Difficulty, Ways};
pub use diagnostic::{Diagnostic, Report, Severity, printable, printable_path};
pub use fields::FIELDS;
pub use file::read_text;
#[cfg(feature = "game")]
pub(crate) use file::{decode, write_atomically};
pub use folder::{PackFile, level_files};
pub use legend::plot_of;
pub use library::{Entry, Library, World};
pub use output::{Output, OutputKind};
pub use replay::{Replay, Step, Versioned};
pub use sketch::Sketch;
pub(crate) use splice::set_figures;
pub use splice::{field_texts, set_field};
pub use text::Text;
pub use theme::Timings;

use crate::rules::{Assist, Game, Move, Setup};

/// The most moves or seconds that a level may give.
pub const MAX_LIMIT: u32 = 9999;
/// The most that a goal may count, or a figure of `scoring` may be.
pub const MAX_FIGURE: u32 = 1_000_000;
/// The most that a `Score` goal or a star may ask for.
pub const MAX_SCORE: i64 = 1_000_000_000_000;

/// A level that passed every check, so it can always be dealt.
#[derive(Clone, Debug)]
pub struct Level {
    pub id: String,
    pub name: Text,
    pub seed: Option<u64>,
    pub tutorial: Vec<Lesson>,
    pub win_rate: Option<f64>,
    /// The text that it was read from.
    pub source: Arc<str>,
    opening: Game,
}

/// One step of a tutorial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub say: Text,
    pub mv: Option<Move>,
}

impl Lesson {
    /// Its move, unless that is one that the clock or the level's card makes, and no player can.
    pub fn move_to_make(&self) -> Option<Move> {
        self.mv
            .filter(|mv| !matches!(mv, Move::Wait(_) | Move::Start(_)))
    }
}

impl Level {
    /// A level that the greedy bot is meant to win this rarely is marked as hard.
    const HARD_WIN_RATE: f64 = 0.36;

    /// `file` names the text in errors, and its stem is the default `id` and `name`.
    pub fn parse(file: impl AsRef<Path>, source: &str) -> Result<Self, Report> {
        Self::inspect(file.as_ref(), source, false).into_result()
    }

    pub fn load(path: &Path) -> Result<Self, Report> {
        Self::parse(path, &read_text(path)?).map_err(|report| match PackFile::of(path) {
            Some(file) => Report::about(
                path,
                format_args!("a `{file}` describes its folder, and is not a level"),
            ),
            None => report,
        })
    }

    /// Like [`parse`](Self::parse), and also looks for likely mistakes.
    pub fn check(file: &Path, source: &str) -> Checked {
        Self::inspect(file, source, true)
    }

    fn inspect(file: &Path, source: &str, warn: bool) -> Checked {
        let mut reader = reader::Reader::default();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let level = fields::read(&mut reader, source).and_then(|draft| {
            let opening = meaning::check(&mut reader, &draft)?;
            if warn {
                warnings::look(&mut reader, &draft, &opening);
            }
            Some(Self {
                id: draft.id.unwrap_or_else(|| stem.to_string()),
                name: draft.name.unwrap_or_else(|| Text::of_file_name(&stem)),
                seed: draft.seed,
                tutorial: draft
                    .tutorial
                    .into_iter()
                    .map(|(lesson, _)| lesson)
                    .collect(),
                win_rate: draft.win_rate,
                source: source.into(),
                opening,
            })
        });
        Checked {
            level: level.filter(|_| !reader.has_errors()),
            report: Report::new(file, source, reader.diagnostics),
        }
    }

    pub fn setup(&self) -> &Setup {
        self.opening.setup()
    }

    pub fn start(&self, seed: u64, assist: Assist) -> Game {
        let assisted = (assist != Assist::OFF).then(|| Game::new(self.setup(), seed, assist).ok());
        assisted
            .flatten()
            .unwrap_or_else(|| self.opening.redeal(seed))
    }

    /// The moves that the tutorial has the player make, on a deal that allows them.
    pub fn taught_moves(&self) -> Vec<Move> {
        self.tutorial
            .iter()
            .filter_map(Lesson::move_to_make)
            .collect()
    }

    pub fn is_hard(&self) -> bool {
        self.win_rate
            .is_some_and(|rate| rate <= Self::HARD_WIN_RATE)
    }
}

/// A level, if its text has no error, and all that there is to say about it.
#[derive(Clone, Debug)]
pub struct Checked {
    pub level: Option<Level>,
    pub report: Report,
}

impl Checked {
    pub fn into_result(self) -> Result<Level, Report> {
        self.level.ok_or(self.report)
    }
}
