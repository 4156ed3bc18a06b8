use std::{
    fs,
    io::{Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use super::{
    common::{Bots, Found, games, load_levels, percent_with_interval, progress_bar},
    report,
};
use crate::{
    bots::{Bot, CUT_OFF, Playtest, Summary},
    level::write_atomically,
    rules::{Assist, Ending},
};

/// How many lost games `--save-losses` keeps of each level.
const LOSSES_SAVED: usize = 20;

/// Have bots play levels, and report how hard they are
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall playtest old.ron new.ron --games 5000 --html report.html")]
pub struct PlaytestCommand {
    /// Level files, or folders of them. Two levels are also compared
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Games of each level
    #[arg(long, default_value_t = Playtest::default().games, value_parser = games())]
    games: u64,
    #[command(flatten)]
    bots: Bots,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also write a page of charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Keep replays of each level's first 20 losses
    #[arg(long, value_name = "DIR")]
    save_losses: Option<PathBuf>,
}

pub struct Tested {
    pub found: Found,
    pub test: Playtest,
    pub summary: Summary,
}

impl PlaytestCommand {
    pub fn run(self) -> Result<()> {
        self.bots.threads.apply()?;
        let levels = load_levels(&self.paths)?;
        let bar = progress_bar(Some(self.games * levels.len() as u64), "games");
        let play = |found: Found| {
            let test = self.bots.playtest(&found.level, self.games);
            Tested { summary: test.run(&found.level, &|games| bar.inc(games)), test, found }
        };
        let tested: Vec<_> = levels.into_iter().map(play).collect();
        drop(bar);

        let mut out = stdout().lock();
        if self.json {
            writeln!(out, "{}", serde_json::Value::from_iter(tested.iter().map(Tested::json)))?;
        } else {
            print_table(&mut out, &tested)?;
        }
        if let Some(folder) = &self.save_losses {
            tested
                .iter()
                .try_for_each(|tested| tested.save_losses(folder))
                .with_context(|| format!("cannot write to {}", folder.display()))?;
        }
        if let Some(file) = &self.html {
            write_atomically(file, report::page(&tested)?)
                .with_context(|| format!("cannot write {}", file.display()))?;
        }
        Ok(())
    }
}

pub const COLUMNS: [&str; 8] =
    ["level", "win rate (95%)", "stars 1/2/3", "moves", "to spare", "score", "reshuffles", "notes"];

impl Tested {
    /// The level's `win_rate`, if this test measures it and it is off.
    fn missed_intent(&self) -> Option<f64> {
        let comparable = self.test.bot == Bot::Greedy && self.test.assist == Assist::OFF;
        self.found.level.win_rate.filter(|&intended| comparable && self.summary.win_rate().is_off(intended))
    }

    fn json(&self) -> serde_json::Value {
        let (summary, level) = (&self.summary, &self.found.level);
        let missing = level.setup().goals.iter().zip(&summary.missing);
        let missing = missing.map(|(goal, &(losses, total))| json!({"goal": goal.to_string(), "losses": losses, "mean_missing": total as f64 / losses.max(1) as f64}));
        json!({
            "level": self.found.path.display().to_string(), "id": level.id, "mode": level.setup().mode, "bot": self.test.bot,
            "games": summary.games, "wins": summary.wins, "losses": summary.losses, "cut_off": summary.cut_off,
            "win_rate": summary.win_rate().share(), "interval": summary.win_rate().interval(),
            "intended_win_rate": level.win_rate, "off_intent": self.missed_intent().is_some(),
            "moves": summary.moves, "mean_score": summary.mean_score(), "stars": summary.stars,
            "mean_moves_to_spare": summary.per_win(summary.moves_to_spare), "mean_seconds_to_spare": summary.per_win(summary.seconds_to_spare),
            "reshuffles": summary.reshuffles, "lost_by": summary.lost_by, "missing": missing.collect::<Vec<_>>(),
        })
    }

    /// One cell for each of [`COLUMNS`].
    pub fn row(&self) -> [String; 8] {
        let (summary, setup) = (&self.summary, self.found.level.setup());
        let number = self.found.in_campaign.as_ref().map(|(number, _)| format!("{number} ")).unwrap_or_default();
        let if_won = |text: String| if summary.wins > 0 { text } else { "-".into() };
        [
            format!("{number}{}", self.found.path.display()),
            if setup.goals.is_empty() { "no goals".into() } else { percent_with_interval(summary.win_rate()) },
            if_won(summary.stars.map(|wins| format!("{:.0}", 100.0 * summary.per_win(wins))).join("/") + "%"),
            format!("{:.1}", summary.per_game(summary.moves)),
            if_won(match (setup.moves, setup.seconds) {
                (Some(_), _) => format!("{:.1}", summary.per_win(summary.moves_to_spare)),
                (None, Some(_)) => format!("{:.0} s", summary.per_win(summary.seconds_to_spare)),
                (None, None) => "-".into(),
            }),
            format!("{:.0}", summary.mean_score()),
            format!("{:.2}", summary.per_game(summary.reshuffles)),
            self.notes().join("; "),
        ]
    }

    fn notes(&self) -> Vec<String> {
        let summary = &self.summary;
        let of_losses = |count: u64| 100.0 * count as f64 / summary.losses.max(1) as f64;
        let mut notes = Vec::from_iter(
            self.missed_intent().map(|intended| format!("OFF its win_rate of {:.0}%", 100.0 * intended)),
        );
        if summary.cut_off > 0 {
            notes.push(format!("{} cut off after {CUT_OFF} moves", summary.cut_off));
        }
        for (goal, &(losses, total)) in
            self.found.level.setup().goals.iter().zip(&summary.missing).filter(|(_, (losses, _))| *losses > 0)
        {
            notes.push(format!(
                "{goal} short by {:.1} in {:.0}% of losses",
                total as f64 / losses as f64,
                of_losses(losses)
            ));
        }
        for (ending, cause) in [(Ending::Fuse, "a Fuse"), (Ending::NoMove, "having no move")] {
            notes.extend(
                summary.lost_by.get(&ending).map(|&count| format!("{:.0}% of losses by {cause}", of_losses(count))),
            );
        }
        notes
    }

    fn save_losses(&self, folder: &Path) -> std::io::Result<()> {
        fs::create_dir_all(folder)?;
        let stem = self.found.path.file_stem().unwrap_or_default().to_string_lossy();
        for game in self.summary.sample.iter().filter(|game| !game.won && self.summary.losses > 0).take(LOSSES_SAVED) {
            self.test.replay(&self.found.level, game.seed).save(&folder.join(format!("{stem}-{}.json", game.seed)))?;
        }
        Ok(())
    }
}

/// For two levels with goals: whether their win rates really differ.
pub fn verdict(tested: &[Tested]) -> Option<String> {
    let [first, second] = tested else { return None };
    let (before, after) = (first.summary.win_rate(), second.summary.win_rate());
    let gap = 100.0 * (after.share() - before.share());
    let verdict = match after.differs_from(before) {
        true => format!(
            "The second is really {}: {gap:+.1} points (95% confidence).",
            if gap > 0.0 { "easier" } else { "harder" }
        ),
        false => format!("The gap of {gap:+.1} points may be chance; more --games would tell."),
    };
    tested.iter().all(|tested| !tested.found.level.setup().goals.is_empty()).then_some(verdict)
}

fn print_table(out: &mut impl Write, tested: &[Tested]) -> Result<()> {
    let rows: Vec<_> = [COLUMNS.map(String::from)].into_iter().chain(tested.iter().map(Tested::row)).collect();
    let widths: Vec<_> = (0..COLUMNS.len())
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    for row in &rows {
        let line: String = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(verdict(tested).map_or(Ok(()), |verdict| writeln!(out, "\n{verdict}"))?)
}
