//! `sugarfall tune`: the figures that give a level a win rate, printed or written to its file.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, error::ErrorKind};

use super::{
    options::{BotOptions, enum_parser, games_parser},
    terminal::{percent_with_interval, print, progress_bar},
};
use crate::{
    bots::{Knob, Playtest, Tuning, tune},
    level::{Level, Output, OutputKind, printable_path, read_text},
};

/// Limits from these up make a long sitting, and get a remark.
const MANY_MOVES: i64 = 60;
const MANY_SECONDS: i64 = 300;

/// Find the limit or goal, and the stars, for a win rate
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall tune my-level.ron --win-rate 0.4 --write")]
pub struct Tune {
    /// A level file
    level: PathBuf,
    /// The share of games to win, as 0.4 or 40% [default: the level's `win_rate`]
    #[arg(long, value_parser = parse_share)]
    win_rate: Option<f64>,
    /// What to change [default: the level's limit, else its goal]
    #[arg(long, ignore_case = true, value_parser = enum_parser::<Knob>())]
    vary: Option<Knob>,
    /// Games for each close measurement
    #[arg(long, default_value_t = 3000, value_parser = games_parser())]
    games: u64,
    #[command(flatten)]
    bots: BotOptions,
    /// Put the figures in the file, changing nothing else
    #[arg(long)]
    write: bool,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    let parsed = match text.strip_suffix('%') {
        Some(percent) => percent.parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    match parsed {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        _ => Err("expected a share from 0 to 1, such as 0.4 or 40%"),
    }
}

impl Tune {
    pub fn run(self) -> Result<()> {
        self.bots.threads.apply()?;
        let level = Level::load(&self.level)?;
        let Some(wanted) = self.win_rate.or(level.win_rate) else {
            let message = "give --win-rate, or put a `win_rate` in the level\n";
            clap::Error::raw(ErrorKind::MissingRequiredArgument, message).exit()
        };
        // A file that cannot be written is found before the games are played.
        let file = if self.write {
            Some(Output::new(&self.level, OutputKind::Level)?)
        } else {
            None
        };
        let knob = self.vary.unwrap_or(Knob::default_for(level.setup()));
        let test = self.bots.playtest(self.games);

        let bar = progress_bar(None, "games played");
        let on_progress = |games| bar.inc(games);
        let tuning = tune(&level, wanted, knob, test, &on_progress).map_err(|why| anyhow!(why))?;
        ensure!(
            tuning.is_near(),
            "no figure for `{knob}` comes near {:.0}%, so nothing is changed. {}",
            100.0 * wanted,
            why_not_nearer(&tuning)
        );
        let stated_rate = new_stated_rate(&level, &tuning, test, &on_progress);
        drop(bar);

        // The figures are printed even if writing them fails.
        let mut text = describe(&tuning, stated_rate, test.fixed_seed(&level));
        let mut written = Ok(());
        if let Some(file) = &file {
            written = self.write_level(file, &level, &tuning, stated_rate);
            if written.is_ok() {
                text += &format!("written to {}\n", printable_path(&self.level));
            }
        }
        print(&text)?;
        written
    }

    fn write_level(
        &self,
        file: &Output,
        level: &Level,
        tuning: &Tuning,
        stated_rate: Option<f64>,
    ) -> Result<()> {
        let text = tuning
            .applied_to(&level.source, stated_rate)
            .context("the figures could not be placed in the file")?;
        Level::parse(&self.level, &text)?;
        ensure!(
            read_text(&self.level)? == *level.source,
            "the file was changed during the tuning, so it is left alone"
        );
        file.write(text)?;
        Ok(())
    }
}

/// What the level's `win_rate` field must become to be true of the tuned level.
///
/// It is `None` if the level has no such field, or if the field is right as it is.
fn new_stated_rate(
    level: &Level,
    tuning: &Tuning,
    test: Playtest,
    on_progress: &(dyn Fn(u64) + Sync),
) -> Option<f64> {
    let old_rate = level.win_rate?;
    let new_rate = if test.measures_win_rate_of(level) && !tuning.is_off() {
        rounded(tuning.wanted, 4)
    } else {
        let usual = Playtest::default().run_variation(level, &tuning.setup, on_progress);
        rounded(usual.win_rate().share(), 2)
    };
    if new_rate == old_rate {
        None
    } else {
        Some(new_rate)
    }
}

fn rounded(number: f64, decimals: u32) -> f64 {
    let scale = f64::from(10u32.pow(decimals));
    (number * scale).round() / scale
}

/// The changed fields as a level spells them, then the measured rate and any remarks.
fn describe(tuning: &Tuning, stated_rate: Option<f64>, fixed_seed: Option<u64>) -> String {
    let Tuning {
        knob,
        figure,
        wanted,
        win_rate,
        ..
    } = *tuning;
    let mut lines = Vec::new();
    match knob {
        Knob::Goal => {
            let goals: Vec<_> = tuning.setup.goals.iter().map(ToString::to_string).collect();
            lines.push(format!("goals: [{}]", goals.join(", ")));
        }
        Knob::Moves | Knob::Seconds => lines.push(format!("{knob}: {figure}")),
    }
    if let Some(stars) = tuning.setup.stars {
        lines.push(format!("stars: {stars:?}"));
    }
    if let Some(rate) = stated_rate {
        lines.push(format!("win_rate: {rate:?}"));
    }

    let deals = match fixed_seed {
        Some(seed) => format!("by fresh players on its seed {seed}"),
        None => "on fresh seeds".to_owned(),
    };
    let wins = percent_with_interval(win_rate);
    lines.push(format!("wins {wins} of {} games {deals}", win_rate.games));
    if (win_rate.share() - wanted).abs() > Tuning::CLOSE {
        let reason = why_not_nearer(tuning);
        lines.push(format!(
            "That is the nearest to {:.0}%. {reason}",
            100.0 * wanted
        ));
    }
    let is_long = match knob {
        Knob::Moves => figure >= MANY_MOVES,
        Knob::Seconds => figure >= MANY_SECONDS,
        Knob::Goal => false,
    };
    if is_long {
        lines.push(format!(
            "{figure} {knob} make a very long level. An easier goal or board would shorten it."
        ));
    }
    lines.join("\n") + "\n"
}

fn why_not_nearer(tuning: &Tuning) -> String {
    let percent = 100.0 * tuning.win_rate.share();
    match tuning.next {
        Some((next_figure, next_rate)) => format!(
            "One step is too coarse: {} wins {percent:.1}%, and {next_figure} wins {:.1}%. \
             Try another `--vary`.",
            tuning.figure,
            100.0 * next_rate.share()
        ),
        None => format!(
            "The nearest wins {percent:.1}%, so something else decides this level; \
             `playtest` shows what."
        ),
    }
}
