//! What several commands share.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, ensure};
use clap::{Args, builder::TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::{
    bots::{Bot, Playtest, WinRate},
    level::{Level, Library, Report},
    rules::{Assist, Game},
};

/// One level, and how it is dealt.
#[derive(Args)]
pub struct Deal {
    /// A level file
    pub level: PathBuf,
    /// The deal [default: the level's `seed`, else 0; in a window, a new one]
    #[arg(long)]
    pub seed: Option<u64>,
    /// From -1 (harder) to 3 (much kinder)
    #[arg(long, default_value_t, allow_negative_numbers = true)]
    pub assist: Assist,
}

impl Deal {
    pub fn start(&self) -> Result<(Level, Game)> {
        let level = Level::load(&self.level)?;
        let game = level.start(self.seed.or(level.seed).unwrap_or(0), self.assist);
        Ok((level, game))
    }
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn apply(&self) -> Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build_global()?)
    }
}

/// Who plays, and how.
#[derive(Args)]
pub struct Bots {
    /// Who plays
    #[arg(long, default_value_t, ignore_case = true, value_parser = words::<Bot>())]
    bot: Bot,
    /// The seed that the games' seeds follow from [default: the level's `seed`, else 0]
    #[arg(long)]
    seed: Option<u64>,
    /// Seconds that a move takes in a level with a clock
    #[arg(long, value_name = "SECONDS", default_value_t = Playtest::default().pace, value_parser = seconds)]
    pace: f64,
    /// From -1 (harder) to 3 (much kinder)
    #[arg(long, default_value_t, allow_negative_numbers = true)]
    assist: Assist,
    #[command(flatten)]
    pub threads: Threads,
}

impl Bots {
    pub fn playtest(&self, level: &Level, games: u64) -> Playtest {
        Playtest {
            bot: self.bot,
            games,
            seed: self.seed.or(level.seed).unwrap_or(0),
            pace: self.pace,
            assist: self.assist,
        }
    }
}

/// A parser for an enum's words that `--help` lists.
pub fn words<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    clap::builder::PossibleValuesParser::new(T::VARIANTS).try_map(|word| word.parse())
}

pub fn games() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=1_000_000_000)
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=86_400.0).contains(seconds))
        .ok_or("expected a number of seconds from 0 to 86400")
}

/// A level that a `PATH` named.
pub struct Found {
    pub path: PathBuf,
    pub level: Arc<Level>,
    /// Its number and theme, if a folder's campaign lists it.
    pub in_campaign: Option<(usize, String)>,
}

/// The levels of files and folders, a folder's in campaign order. Every error is printed.
pub fn load_levels(paths: &[PathBuf]) -> Result<Vec<Found>> {
    let loaded: Vec<_> =
        paths.par_iter().flat_map_iter(|path| load_path(path).unwrap_or_else(|report| vec![Err(report)])).collect();
    let broken = loaded.iter().filter_map(|found| found.as_ref().err()).inspect(|report| print_report(report)).count();
    ensure!(broken == 0, "{} could not be read", counted(broken, "file"));
    Ok(loaded.into_iter().flatten().collect())
}

fn load_path(path: &Path) -> Result<Vec<Result<Found, Report>>, Report> {
    if !path.is_dir() {
        return Ok(vec![Ok(Found { path: path.into(), level: Level::load(path)?.into(), in_campaign: None })]);
    }
    let library = Library::open(path)?;
    let found = library.campaign().iter().enumerate().map(|(index, entry)| {
        let in_campaign = library.world_of(index).map(|world| (index + 1, world.theme.clone()));
        Ok(Found { path: entry.path.clone(), level: entry.level.clone()?, in_campaign })
    });
    Ok(found.collect())
}

pub fn print_report(report: &Report) {
    eprintln!("{}\n", report.render(std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none()));
}

/// Shown on a terminal only. With no length, it just counts.
pub fn progress_bar(length: Option<u64>, unit: &str) -> ProgressBar {
    let template = if length.is_some() {
        "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left"
    } else {
        "{spinner} {human_pos} {msg}"
    };
    let bar = length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_message(unit.to_owned())
        .with_finish(indicatif::ProgressFinish::AndClear);
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `41.2% (38-44)`
pub fn percent_with_interval(rate: WinRate) -> String {
    let (low, high) = rate.interval();
    format!("{:.1}% ({:.0}-{:.0})", 100.0 * rate.share(), 100.0 * low, 100.0 * high)
}
