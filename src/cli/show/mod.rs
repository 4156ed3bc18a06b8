//! `sugarfall show`: the position after some moves, and what happened on the way.

mod position;
mod trace;
mod words;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use self::{position::write_position, trace::trace_move};
use super::{
    options::Deal,
    terminal::{print, print_json},
};
use crate::rules::{Game, Journal, Move};

/// Print the position after some moves
#[derive(Args)]
#[command(
    after_help = "Example:\n  sugarfall show my-level.ron --seed 7 --moves \"c4-d4 e2\" --trace"
)]
pub struct Show {
    #[command(flatten)]
    deal: Deal,
    /// Swaps (c4-d4), taps (e2), wait:12 and boosters, divided by spaces
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// List every match, blast and fall
    #[arg(long)]
    trace: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let (_, mut game) = self.deal.start()?;
        let mut trace = Vec::new();
        for (index, played) in Move::parse_line(&self.moves)?.into_iter().enumerate() {
            let mut journal = Journal::default();
            game.play(played, &mut journal)
                .with_context(|| format!("move {}, `{played}`, is not legal", index + 1))?;
            if self.trace {
                trace.extend(trace_move(played, &journal));
            }
        }

        if self.json {
            let mut position = position_json(&game);
            if self.trace {
                position["trace"] = trace.into();
            }
            print_json(&position)?;
        } else {
            let mut text: String = trace.into_iter().map(|line| line + "\n").collect();
            write_position(&mut text, &game)?;
            print(&text)?;
        }
        Ok(())
    }
}

fn position_json(game: &Game) -> serde_json::Value {
    let standing = game.standing();
    json!({
        "status": standing.status,
        "score": standing.score,
        "moves_left": standing.moves_left,
        "seconds_left": standing.seconds_left,
        "board": game.snapshot().board,
        "legal": game.legal_moves(),
    })
}
