use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use super::common::{Bots, games, percent_with_interval, progress_bar, words};
use crate::{
    bots::{Knob, Tuning, tune},
    level::{Level, read_text, write_atomically},
};

/// A result this near the wanted rate needs no excuse.
const NEAR_ENOUGH: f64 = 0.03;

/// Find the limit or goal, and the stars, for a win rate
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall tune my-level.ron --win-rate 0.4 --write")]
pub struct Tune {
    /// A level file
    level: PathBuf,
    /// The share of games to win, as 0.4 or 40% [default: the level's `win_rate`]
    #[arg(long, value_parser = share)]
    win_rate: Option<f64>,
    /// What to change [default: the level's limit, else its goal]
    #[arg(long, ignore_case = true, value_parser = words::<Knob>())]
    vary: Option<Knob>,
    /// Games for each close measurement
    #[arg(long, default_value_t = 3000, value_parser = games())]
    games: u64,
    #[command(flatten)]
    bots: Bots,
    /// Put the figures in the file, changing nothing else
    #[arg(long)]
    write: bool,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share =
        text.strip_suffix('%').map_or(text.parse(), |percent| percent.parse().map(|percent: f64| percent / 100.0));
    share.ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a share from 0 to 1, such as 0.4 or 40%")
}

impl Tune {
    pub fn run(self) -> Result<()> {
        self.bots.threads.apply()?;
        let level = Level::load(&self.level)?;
        let Some(wanted) = self.win_rate.or(level.win_rate) else {
            clap::Error::raw(
                clap::error::ErrorKind::MissingRequiredArgument,
                "give --win-rate, or put a `win_rate` in the level\n",
            )
            .exit()
        };
        let knob = self.vary.unwrap_or(Knob::natural(level.setup()));
        let bar = progress_bar(None, "games played");
        let tuning = tune(&level, wanted, knob, self.bots.playtest(&level, self.games), &|games| bar.inc(games))
            .map_err(|why| anyhow!(why))?;
        drop(bar);
        print(&tuning, wanted)?;
        if self.write {
            ensure!(
                tuning.next.is_some() || (tuning.win_rate.share() - wanted).abs() <= NEAR_ENOUGH,
                "the file is unchanged, since no figure comes near"
            );
            let text = tuning.applied_to(&level.source).context("the figures could not be placed in the file")?;
            Level::parse(&self.level, &text)?;
            ensure!(
                read_text(&self.level)? == *level.source,
                "the file was changed during the tuning, so it is left alone"
            );
            write_atomically(&self.level, text).with_context(|| format!("cannot write {}", self.level.display()))?;
            writeln!(stdout(), "written to {}", self.level.display())?;
        }
        Ok(())
    }
}

fn print(tuning: &Tuning, wanted: f64) -> std::io::Result<()> {
    let (mut out, Tuning { knob, figure, setup, win_rate, next }) = (stdout().lock(), tuning);
    match knob {
        Knob::Goal => writeln!(out, "goals: {:?}", setup.goals)?,
        limit => writeln!(out, "{limit}: {figure}")?,
    }
    setup.stars.map_or(Ok(()), |stars| writeln!(out, "stars: {stars:?}"))?;
    writeln!(out, "wins {} of {} games on fresh seeds", percent_with_interval(*win_rate), win_rate.games)?;
    if (win_rate.share() - wanted).abs() <= NEAR_ENOUGH {
        return Ok(());
    }
    write!(out, "That is the nearest to {:.0}%: ", 100.0 * wanted)?;
    match next {
        Some((other, rate)) => writeln!(out, "one step, to {other}, already gives {:.1}%.", 100.0 * rate.share()),
        None => writeln!(
            out,
            "no figure for `{knob}` comes nearer, so something else decides this level. `playtest` shows what."
        ),
    }
}
