//! `sugarfall solve`: the best line for one deal of a level.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{
    options::{Deal, Threads, parse_seconds},
    terminal::{counted, print, print_json, search_spinner},
};
use crate::{
    bots::{Solution, solve},
    rules::Move,
};

/// Find the best line for one seed: a win first, then score
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall solve my-level.ron --seed 7 --seconds 10")]
pub struct Solve {
    #[command(flatten)]
    deal: Deal,
    /// How long to search
    #[arg(long, default_value_t = 5.0, value_parser = parse_seconds)]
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
        let tutorial_moves = if self.skip_tutorial {
            Vec::new()
        } else {
            game.play_allowed(&level.taught_moves())
        };

        let spinner = search_spinner(self.seconds);
        let solution = solve(&game, Duration::from_secs_f64(self.seconds));
        drop(spinner);

        let moves = [tutorial_moves.as_slice(), &solution.moves].concat();
        if self.json {
            print_json(&json!({
                "status": solution.status,
                "score": solution.score,
                "moves": Move::line(&moves),
                "proven": solution.is_proven,
            }))?;
        } else {
            print(&describe(&solution, &moves, !tutorial_moves.is_empty()))?;
        }
        Ok(())
    }
}

/// `moves` are those of the whole game, the tutorial's included.
fn describe(solution: &Solution, moves: &[Move], followed_tutorial: bool) -> String {
    let Solution { status, score, .. } = solution;
    let length = counted(moves.len(), "move");
    let claim = if solution.is_proven {
        "the best there is"
    } else {
        "the best found in the time"
    };
    let proviso = if followed_tutorial {
        " after the tutorial's moves"
    } else {
        ""
    };
    let line = Move::line(moves);
    format!("{status}, score {score}, in {length}, {claim}{proviso}:\n{line}\n")
}
