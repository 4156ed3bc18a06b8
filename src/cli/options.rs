//! The options that several commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, builder::TypedValueParser};

use crate::{
    bots::{Bot, Deals, Playtest},
    level::Level,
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
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build_global()?)
    }
}

/// Who plays, and how.
#[derive(Args)]
pub struct Bots {
    /// Who plays
    #[arg(long, default_value_t, ignore_case = true, value_parser = words::<Bot>())]
    bot: Bot,
    /// Play many deals that follow from this seed, even if the level fixes its own
    #[arg(long)]
    seed: Option<u64>,
    /// Leave out the tutorial's moves, as a player's second try does
    #[arg(long)]
    skip_tutorial: bool,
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
    pub fn playtest(&self, games: u64) -> Playtest {
        Playtest {
            bot: self.bot,
            games,
            seed: self.seed.unwrap_or(0),
            deals: if self.seed.is_some() {
                Deals::Many
            } else {
                Deals::AsPlayed
            },
            follows_tutorial: !self.skip_tutorial,
            pace: self.pace,
            assist: self.assist,
        }
    }
}

/// A parser for an enum's words that `--help` lists.
pub fn words<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames
        + std::str::FromStr<Err = strum::ParseError>
        + Clone
        + Send
        + Sync
        + 'static,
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
