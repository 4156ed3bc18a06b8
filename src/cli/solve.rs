//! `sugarfall solve`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::ProgressStyle;

use super::{
    options::{Deal, Threads, seconds},
    terminal::{counted, print, print_json, progress_bar},
};
use crate::{
    bots::solve,
    rules::{Journal, Move, Status},
};

/// Find the best line for one seed: a win first, then score
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall solve my-level.ron --seed 7 --seconds 10")]
pub struct Solve {
    #[command(flatten)]
    deal: Deal,
    /// How long to search
    #[arg(long, default_value_t = 5.0, value_parser = seconds)]
    seconds: f64,
    /// Leave out the tutorial's moves, as a player's second try does
    #[arg(long)]
    skip_tutorial: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        self.threads.apply()?;
        let (level, mut game) = self.deal.start()?;
        let mut line = Vec::new();
        for mv in if self.skip_tutorial {
            Vec::new()
        } else {
            level.taught_moves()
        } {
            if game.standing().status == Status::Playing
                && game.play(mv, &mut Journal::default()).is_ok()
            {
                line.push(mv);
            }
        }
        let after_tutorial = if line.is_empty() {
            ""
        } else {
            " after the tutorial's moves"
        };
        let bar = progress_bar(None, &format!("{} s", self.seconds)).with_style(
            ProgressStyle::with_template("{spinner} searching: {elapsed} of {msg}")?,
        );
        bar.enable_steady_tick(Duration::from_millis(200));
        let solution = solve(&game, Duration::from_secs_f64(self.seconds));
        drop(bar);
        line.extend(solution.moves);
        let (status, score, moves) = (solution.status, solution.score, Move::line(&line));
        if self.json {
            let is_proven = solution.is_proven;
            print_json(
                &serde_json::json!({"status": status, "score": score, "moves": moves, "proven": is_proven}),
            )?;
        } else {
            let claim = if solution.is_proven {
                "the best there is"
            } else {
                "the best found in the time"
            };
            let length = counted(line.len(), "move");
            print(&format!(
                "{status}, score {score}, in {length}, {claim}{after_tutorial}:\n{moves}\n"
            ))?;
        }
        Ok(())
    }
}
