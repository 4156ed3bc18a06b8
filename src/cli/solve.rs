use std::{
    io::{Write, stdout},
    time::Duration,
};

use anyhow::Result;
use clap::Args;
use indicatif::ProgressStyle;

use super::common::{Deal, Threads, progress_bar, seconds};
use crate::{bots::solve, rules::Move};

/// Find the best line for one seed: a win first, then score
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall solve my-level.ron --seed 7 --seconds 10")]
pub struct Solve {
    #[command(flatten)]
    deal: Deal,
    /// How long to search
    #[arg(long, default_value_t = 5.0, value_parser = seconds)]
    seconds: f64,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        self.threads.apply()?;
        let (_, game) = self.deal.start()?;
        let bar = progress_bar(None, &format!("{} s", self.seconds))
            .with_style(ProgressStyle::with_template("{spinner} searching: {elapsed} of {msg}")?);
        bar.enable_steady_tick(Duration::from_millis(200));
        let solution = solve(&game, Duration::from_secs_f64(self.seconds));
        drop(bar);
        let (status, score, moves) = (solution.status, solution.score, Move::line(&solution.moves));
        if self.json {
            Ok(writeln!(stdout(), "{}", serde_json::json!({"status": status, "score": score, "moves": moves}))?)
        } else {
            Ok(writeln!(stdout(), "{status}, score {score}, in {} moves:\n{moves}", solution.moves.len())?)
        }
    }
}
