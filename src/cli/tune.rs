//! `sugarfall tune`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use super::{
    options::{Bots, games, words},
    terminal::{percent_with_interval, print, progress_bar},
};
use crate::{
    bots::{Knob, Playtest, Tuning, tune},
    level::{Level, Output, OutputKind, printable_path, read_text},
};

/// Limits beyond these make a long sitting, and get a remark.
const MANY_MOVES: i64 = 60;
const MANY_SECONDS: i64 = 300;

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
    let share = text.strip_suffix('%').map_or(text.parse(), |percent| {
        percent.parse().map(|percent: f64| percent / 100.0)
    });
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a share from 0 to 1, such as 0.4 or 40%")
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
        let file = self
            .write
            .then(|| Output::new(&self.level, OutputKind::Level))
            .transpose()?;
        let knob = self.vary.unwrap_or(Knob::natural(level.setup()));
        let test = self.bots.playtest(self.games);
        let bar = progress_bar(None, "games played");
        let tuning = tune(&level, wanted, knob, test, &|games| bar.inc(games))
            .map_err(|why| anyhow!(why))?;
        ensure!(
            tuning.is_near(),
            "no figure for `{knob}` comes near {:.0}%, so nothing is changed. {}",
            100.0 * wanted,
            why_not_nearer(&tuning)
        );
        // A `win_rate` that is left as it was would describe the old level.
        let stated_rate = level.win_rate.map(|_| {
            if test.measures_win_rate_of(&level) && !tuning.is_off() {
                return (wanted * 1e4).round() / 1e4;
            }
            let usual =
                Playtest::default().run_variation(&level, &tuning.setup, &|games| bar.inc(games));
            (usual.win_rate().share() * 100.0).round() / 100.0
        });
        let stated_rate = stated_rate.filter(|&rate| Some(rate) != level.win_rate);
        drop(bar);

        let written = file.map(|file| self.write(&file, &level, &tuning, stated_rate));
        let mut text = describe(&tuning, stated_rate, test.fixed_seed(&level));
        if let Some(Ok(())) = written {
            text += &format!("written to {}\n", printable_path(&self.level));
        }
        print(&text)?;
        written.unwrap_or(Ok(()))
    }

    fn write(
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
        Ok(file.write(text)?)
    }
}

fn describe(tuning: &Tuning, stated_rate: Option<f64>, fixed_seed: Option<u64>) -> String {
    let Tuning {
        knob,
        figure,
        setup,
        wanted,
        win_rate,
        ..
    } = tuning;
    let mut lines = vec![match knob {
        Knob::Goal => format!("goals: {:?}", setup.goals),
        limit => format!("{limit}: {figure}"),
    }];
    lines.extend(setup.stars.map(|stars| format!("stars: {stars:?}")));
    lines.extend(stated_rate.map(|rate| format!("win_rate: {rate:?}")));
    let deals = fixed_seed.map_or("on fresh seeds".into(), |seed| {
        format!("by fresh players on its seed {seed}")
    });
    lines.push(format!(
        "wins {} of {} games {deals}",
        percent_with_interval(*win_rate),
        win_rate.games
    ));
    if (win_rate.share() - wanted).abs() > Tuning::CLOSE {
        lines.push(format!(
            "That is the nearest to {:.0}%. {}",
            100.0 * wanted,
            why_not_nearer(tuning)
        ));
    }
    if matches!(
        (knob, *figure),
        (Knob::Moves, MANY_MOVES..) | (Knob::Seconds, MANY_SECONDS..)
    ) {
        lines.push(format!(
            "{figure} {knob} make a very long level. An easier goal or board would shorten it."
        ));
    }
    lines.join("\n") + "\n"
}

fn why_not_nearer(tuning: &Tuning) -> String {
    let percent = 100.0 * tuning.win_rate.share();
    match tuning.next {
        Some((other, rate)) => format!(
            "One step is too coarse: {} wins {percent:.1}%, and {other} wins {:.1}%. Try another `--vary`.",
            tuning.figure,
            100.0 * rate.share()
        ),
        None => format!(
            "The nearest wins {percent:.1}%, so something else decides this level; `playtest` shows what."
        ),
    }
}
