//! The files that describe a game: levels, folders of levels, and replays.
//!
//! A level is RON text. [`Level::parse`] turns it into a [`Level`] that can always be dealt, or
//! into a [`Report`] of every error. A [`Library`] is a folder of levels in campaign order, and a
//! [`Replay`] is a recorded game. A [`Link`] carries a level in a web address. For tools that change a level, [`set_field`] and [`Sketch`] edit
//! its text and keep the designer's comments, and [`Output`] writes it safely.
//!
//! # Playing a level
//!
//! ```
//! use sugarfall::level::Level;
//! use sugarfall::rules::{Assist, Journal, Status};
//!
//! let level = Level::parse("pond.ron", "(size: (8, 8), moves: 5, goals: [Score(100)])")?;
//! assert_eq!(level.id, "pond");
//!
//! let seed = 7;
//! let mut game = level.start(seed, Assist::OFF);
//! while let Some(&first_move) = game.legal_moves().first() {
//!     game.play(first_move, &mut Journal::default())?;
//! }
//! assert_eq!(game.standing().status, Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Reading its errors
//!
//! A [`Report`] prints as rustc's errors do, and also gives each [`Diagnostic`] as data.
//!
//! ```
//! use sugarfall::level::Level;
//!
//! let source = "(\n    size: (8, 8),\n    movs: 20,\n)";
//! let report = Level::parse("pond.ron", source).unwrap_err();
//! assert!(report.to_string().contains("pond.ron:3:5"));
//!
//! let error = &report.diagnostics[0];
//! assert_eq!(error.message, "unknown field `movs`");
//! assert_eq!(error.help.as_deref(), Some("did you mean `moves`?"));
//! assert_eq!(report.line(error), Some(3));
//! ```
//!
//! [`Replay`] shows how to record a game and play it back, and [`Library`] how to open a folder.
//!
//! # Inside
//!
//! `syntax` parses the text, `fields` reads it into a `Draft` with the help of a `Reader`,
//! `validate` finds the errors between fields, `warnings` finds likely mistakes, and `checked`
//! runs those steps in order.

mod campaign;
mod checked;
mod diagnostic;
mod draft;
mod fields;
mod file;
mod folder;
mod legend;
mod lesson;
mod library;
mod limits;
mod link;
mod output;
mod picture;
mod plot;
mod printable;
mod reader;
mod replay;
mod sketch;
mod splice;
mod supply;
mod syntax;
mod text;
mod theme;
mod typing;
mod validate;
mod warnings;

pub use campaign::{Campaign, ClassicPop, Difficulty, Ways, WorldPlan};
pub use checked::{Checked, Level};
pub use diagnostic::{Diagnostic, Report, Severity};
pub use fields::FIELDS;
#[cfg(feature = "game")]
pub(crate) use file::decode;
pub use file::read_text;
#[cfg(all(feature = "game", not(web)))]
pub(crate) use file::write_atomically;
pub use folder::{PackFile, level_files};
pub use lesson::Lesson;
pub use library::{Entry, Library, World};
pub use limits::{MAX_FIGURE, MAX_LIMIT, MAX_SCORE};
pub use link::{Link, LinkError, Site, SiteError};
pub use output::{Output, OutputKind};
pub use plot::plot_of;
pub use printable::{printable, printable_path};
pub use replay::{Replay, Step, Versioned};
pub use sketch::Sketch;
pub(crate) use splice::set_figures;
pub use splice::{field_texts, set_field};
pub use text::Text;
pub use theme::Timings;
