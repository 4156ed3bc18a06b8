//! The options that several commands share, and the parsers of their values.

use std::{path::PathBuf, str::FromStr};

use anyhow::Result;
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use strum::VariantNames;

use crate::{
    bots::{Bot, Deals, Playtest},
    level::Level,
    rules::{Assist, Game},
};

const MAX_THREADS: i64 = 1024;
const MAX_GAMES: u64 = 1_000_000_000;
/// One day.
const MAX_SECONDS: f64 = 86_400.0;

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
    /// Loads the level, and deals a game of it.
    pub fn start(&self) -> Result<(Level, Game)> {
        let level = Level::load(&self.level)?;
        let game = level.start(self.seed.or(level.seed).unwrap_or(0), self.assist);
        Ok((level, game))
    }
}

/// How many cores a command may use.
#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl Threads {
    /// Sizes the global thread pool, which must not have been used yet.
    pub fn apply(&self) -> Result<()> {
        // To `rayon`, 0 means one for each core.
        let threads = self.threads.unwrap_or(0);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()?;
        Ok(())
    }
}

/// Who plays, and how.
#[derive(Args)]
pub struct BotOptions {
    /// Who plays
    #[arg(long, default_value_t, ignore_case = true, value_parser = enum_parser::<Bot>())]
    bot: Bot,
    /// Play many deals that follow from this seed, even if the level fixes its own
    #[arg(long)]
    seed: Option<u64>,
    /// Leave out the tutorial's moves, as a player's second try does
    #[arg(long)]
    skip_tutorial: bool,
    /// Seconds that a move takes in a level with a clock
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(default_value_t = Playtest::default().pace)]
    pace: f64,
    /// From -1 (harder) to 3 (much kinder)
    #[arg(long, default_value_t, allow_negative_numbers = true)]
    assist: Assist,
    #[command(flatten)]
    pub threads: Threads,
}

impl BotOptions {
    pub fn playtest(&self, games: u64) -> Playtest {
        let deals = match self.seed {
            Some(_) => Deals::Many,
            None => Deals::AsPlayed,
        };
        Playtest {
            bot: self.bot,
            games,
            seed: self.seed.unwrap_or(0),
            deals,
            follows_tutorial: !self.skip_tutorial,
            pace: self.pace,
            assist: self.assist,
        }
    }
}

/// Parses the name of one of an enum's variants, and lets `--help` list them.
pub fn enum_parser<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

pub fn games_parser() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=MAX_GAMES)
}

pub fn parse_seconds(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => Ok(seconds),
        _ => Err(format!(
            "expected a number of seconds from 0 to {MAX_SECONDS}"
        )),
    }
}
