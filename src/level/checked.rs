//! A level that has passed every check, and the steps that lead from its text to it.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    diagnostic::Report,
    draft::Draft,
    fields::{self, FIELDS},
    file::read_text,
    folder::PackFile,
    lesson::Lesson,
    reader::Reader,
    splice::field_texts,
    text::Text,
    validate, warnings,
};
use crate::rules::{Assist, Game, Goal, Move, Setup};

/// A level that passed every check, so it can always be dealt.
///
/// ```
/// use sugarfall::level::Level;
/// use sugarfall::rules::{Assist, Mode};
///
/// let source = r#"(
///     name: "Two pairs",
///     mode: Pop,
///     goals: [Leave(0)],
///     board: ["R B", "R B"],
/// )"#;
/// let level = Level::parse("pairs.ron", source)?;
/// assert_eq!(level.name.get("en"), "Two pairs");
/// assert_eq!(level.setup().mode, Mode::Pop);
///
/// let game = level.start(0, Assist::OFF);
/// assert_eq!(game.legal_moves().len(), 2);
/// # Ok::<(), sugarfall::level::Report>(())
/// ```
///
/// Serde stores it as its id and its text, and checks it again when it is read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "StoredLevel", try_from = "StoredLevel")]
pub struct Level {
    /// The key that a player's progress is kept under. It defaults to the file's stem.
    pub id: String,
    /// The name that the player sees. It defaults to the file's stem.
    pub name: Text,
    /// The deal that the designer fixed, if any. It is for the caller to pass to [`Self::start`].
    pub seed: Option<u64>,
    /// The tutorial's steps, in order.
    pub tutorial: Vec<Lesson>,
    /// The share of games, from 0 to 1, that the greedy bot is meant to win.
    pub win_rate: Option<f64>,
    /// The text that it was read from. Replays and saved games store the level as this text.
    pub source: Arc<str>,
    /// The game at seed 0 with no assist. Other deals share its tables.
    opening: Game,
}

/// All that it takes to make a level again.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredLevel {
    pub id: String,
    pub text: String,
}

impl From<Level> for StoredLevel {
    fn from(level: Level) -> Self {
        Self {
            id: level.id,
            text: level.source.to_string(),
        }
    }
}

impl TryFrom<StoredLevel> for Level {
    type Error = Report;

    fn try_from(stored: StoredLevel) -> Result<Self, Report> {
        Self::parse_with_id(&stored.id, &stored.text)
    }
}

/// The result of [`Level::check`].
#[derive(Clone, Debug)]
pub struct Checked {
    /// The level, unless its text has an error.
    pub level: Option<Level>,
    /// Every error and warning.
    pub report: Report,
}

/// Looking for likely mistakes plays the tutorial several times, so plain parsing skips it.
#[derive(Clone, Copy, PartialEq)]
enum Warnings {
    Find,
    Skip,
}

impl Level {
    /// A level that the greedy bot is meant to win this rarely is marked as hard.
    const HARD_WIN_RATE: f64 = 0.36;

    /// Reads a level from its text. `file` is not opened: it names the text in errors, and its
    /// stem is the default `id` and `name`.
    ///
    /// # Errors
    ///
    /// Every error that was found, if the text is not a level or the level cannot be played.
    pub fn parse(file: impl AsRef<Path>, source: &str) -> Result<Self, Report> {
        Self::read(file.as_ref(), source, Warnings::Skip).into_result()
    }

    /// Reads a level from a file.
    ///
    /// # Errors
    ///
    /// Those of [`read_text`] and of [`parse`](Self::parse).
    pub fn load(path: &Path) -> Result<Self, Report> {
        let parsed = Self::parse(path, &read_text(path)?);
        if parsed.is_err()
            && let Some(file) = PackFile::of(path)
        {
            let message = format!("a `{file}` describes its folder, and is not a level");
            return Err(Report::about(path, message));
        }
        parsed
    }

    /// Like [`parse`](Self::parse), and also warns of likely mistakes.
    ///
    /// ```
    /// use sugarfall::level::{Level, Severity};
    ///
    /// let checked = Level::check("pond.ron".as_ref(), "(size: (8, 8), legend: {'l': [Lock]})");
    /// assert!(checked.level.is_some());
    /// assert_eq!(checked.report.count(Severity::Warning), 1);
    /// assert_eq!(checked.report.diagnostics[0].message, "the legend's `l` is never used");
    /// ```
    pub fn check(file: &Path, source: &str) -> Checked {
        Self::read(file, source, Warnings::Find)
    }

    fn read(file: &Path, source: &str, warnings: Warnings) -> Checked {
        let mut reader = Reader::default();
        let mut level = None;
        if let Some(draft) = fields::read(&mut reader, source)
            && let Some(opening) = validate::check(&mut reader, &draft)
        {
            if warnings == Warnings::Find {
                warnings::check(&mut reader, &draft, &opening);
            }
            if !reader.has_errors() {
                level = Some(Self::from_draft(file, source, draft, opening));
            }
        }
        let report = Report::new(file, source, reader.diagnostics);
        Checked { level, report }
    }

    fn from_draft(file: &Path, source: &str, draft: Draft, opening: Game) -> Self {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let lessons = draft.tutorial.into_iter().map(|(lesson, _)| lesson);
        Self {
            id: draft.id.unwrap_or_else(|| stem.to_string()),
            name: draft.name.unwrap_or_else(|| Text::of_file_name(&stem)),
            seed: draft.seed,
            tutorial: lessons.collect(),
            win_rate: draft.win_rate,
            source: source.into(),
            opening,
        }
    }

    /// Reads a level whose id is known and whose file is not, as in a replay.
    pub(super) fn parse_with_id(id: &str, source: &str) -> Result<Self, Report> {
        let mut level = Self::parse(format!("{id}.ron"), source)?;
        level.id = id.to_owned();
        Ok(level)
    }

    /// This level with other goals, under the same `id` and `name`.
    ///
    /// Its [`source`](Self::source) is written out anew with these goals, so a replay or a saved
    /// game of it needs nothing else to play the same. That text does not keep the file's layout.
    ///
    /// # Errors
    ///
    /// Those that a file with these goals would have, such as a goal that names Jelly on a board
    /// with none.
    ///
    /// ```
    /// use sugarfall::{level::Level, rules::Goal};
    ///
    /// let level = Level::parse("pond.ron", "(moves: 9, goals: [Score(100)], size: (8, 8))")?;
    /// let harder = level.with_goals(&[Goal::Score(2500)])?;
    /// assert_eq!(harder.setup().goals, [Goal::Score(2500)]);
    /// assert_eq!(&*harder.source, "(moves: 9, goals: [Score(2500)], size: (8, 8))");
    /// # Ok::<(), sugarfall::level::Report>(())
    /// ```
    pub fn with_goals(&self, goals: &[Goal]) -> Result<Self, Report> {
        let goals: Vec<_> = goals.iter().map(Goal::to_string).collect();
        let goals = format!("[{}]", goals.join(", "));
        let mut fields = Vec::new();
        for (name, typed) in FIELDS.into_iter().zip(field_texts(&self.source, FIELDS)) {
            let value = if name == "goals" { &goals } else { typed };
            if !value.is_empty() {
                fields.push(format!("{name}: {value}"));
            }
        }
        let source = format!("({})", fields.join(", "));
        let mut level = Self::parse_with_id(&self.id, &source)?;
        level.name = self.name.clone();
        Ok(level)
    }

    /// Everything in the level that the rules read.
    pub fn setup(&self) -> &Setup {
        self.opening.setup()
    }

    /// Deals a new game. The same seed and assist always give the same deal.
    ///
    /// If the level cannot be dealt with this assist, it is dealt with none.
    pub fn start(&self, seed: u64, assist: Assist) -> Game {
        if assist != Assist::OFF
            && let Ok(game) = Game::new(self.setup(), seed, assist)
        {
            return game;
        }
        self.opening.redeal(seed)
    }

    /// The moves that the tutorial has the player make, on a deal that allows them.
    pub fn taught_moves(&self) -> Vec<Move> {
        self.tutorial
            .iter()
            .filter_map(Lesson::move_to_make)
            .collect()
    }

    /// Whether its `win_rate` is low enough for the map to mark it as hard.
    pub fn is_hard(&self) -> bool {
        self.win_rate
            .is_some_and(|rate| rate <= Self::HARD_WIN_RATE)
    }
}

impl Checked {
    /// The level, without its warnings.
    ///
    /// # Errors
    ///
    /// The report, if the text has an error.
    pub fn into_result(self) -> Result<Level, Report> {
        self.level.ok_or(self.report)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Color, Target};

    const SOURCE: &str = "// Mine.\n(\n    moves: 9,\n    size: (8, 8),\n)\n";

    #[test]
    fn other_goals_change_nothing_else_and_are_in_the_source() {
        let level = Level::parse("pond.v2.ron", SOURCE).unwrap();
        let goals = [Goal::Score(-5), Goal::Collect(Color::Red, 30)];
        let changed = level.with_goals(&goals).unwrap();

        let expected = Setup {
            goals: goals.to_vec(),
            ..level.setup().clone()
        };
        assert_eq!(changed.setup(), &expected);
        assert_eq!(changed.id, "pond.v2");
        assert_eq!(changed.name, level.name);
        assert_eq!(
            &*changed.source,
            "(moves: 9, goals: [Score(-5), Collect(Red, 30)], size: (8, 8))"
        );
    }

    #[test]
    fn other_goals_keep_every_other_field_however_it_was_typed() {
        let source = r#"Level(
            Board: [
                "j . . .", // Top.
                ". . . .",
            ],
            legend: {'j': [Jelly(1)]},
            GOALS: [Clear(Jelly)], /* Soon. */ MODE: Pop, seed: 7,
            tutorial: [(say: "Tap // here")]
        )"#;
        let level = Level::parse("pond.ron", source).unwrap();
        let changed = level.with_goals(&level.setup().goals).unwrap();
        assert_eq!(changed.setup(), level.setup());
        assert_eq!(changed.seed, Some(7));
        assert_eq!(changed.tutorial, level.tutorial);
    }

    #[test]
    fn a_goal_that_the_board_cannot_have_is_refused() {
        let level = Level::parse("pond.ron", SOURCE).unwrap();
        let report = level.with_goals(&[Goal::Clear(Target::Jelly)]).unwrap_err();
        assert_eq!(
            report.diagnostics[0].message,
            "the goal `Clear(Jelly)` names Jelly, which this level never has"
        );
    }
}
