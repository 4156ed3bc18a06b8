//! `sugarfall show`.

use std::fmt::Write;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use super::{
    options::Deal,
    terminal::{print, print_json},
};
use crate::rules::{Blast, Cell, Event, Game, Journal, Move, Piece, Style, Tile, Word};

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
        for (number, mv) in (1..).zip(Move::parse_line(&self.moves)?) {
            let mut journal = Journal::default();
            game.play(mv, &mut journal)
                .with_context(|| format!("move {number}, `{mv}`, is not legal"))?;
            if self.trace {
                trace.push(format!("move {mv}"));
                trace.extend(
                    journal
                        .events
                        .iter()
                        .filter_map(describe)
                        .map(|line| format!("  {line}")),
                );
            }
        }
        let standing = game.standing();
        if self.json {
            let mut position = json!({
                "status": standing.status, "score": standing.score, "moves_left": standing.moves_left, "seconds_left": standing.seconds_left,
                "board": game.snapshot().board, "legal": game.legal_moves(),
            });
            if self.trace {
                position["trace"] = trace.into();
            }
            return Ok(print_json(&position)?);
        }
        let mut text: String = trace.into_iter().map(|line| line + "\n").collect();
        write_position(&mut text, &game)?;
        Ok(print(&text)?)
    }
}

fn write_position(out: &mut impl Write, game: &Game) -> Result<()> {
    let (setup, standing) = (game.setup(), game.standing());
    let mut symbols: Vec<Tile> = Vec::new();
    let symbol = |index: usize| {
        ('a'..='z')
            .chain('0'..='9')
            .chain('À'..)
            .nth(index)
            .unwrap_or('?')
    };
    writeln!(
        out,
        "   {}",
        ('a'..='z')
            .take(setup.width.into())
            .map(|letter| format!(" {letter}"))
            .collect::<String>()
    )?;
    for row in 0..setup.height {
        write!(out, "{:>2} ", row + 1)?;
        for column in 0..setup.width {
            let character = match game.tile(Cell::new(column, row)) {
                None => '_',
                Some(tile) if tile == Tile::default() => '-',
                Some(Tile {
                    piece: Some(Piece::Candy(color, Style::Plain)),
                    cover: None,
                    jelly: 0,
                    ..
                }) => color.letter(),
                Some(tile) => symbol(
                    symbols
                        .iter()
                        .position(|&known| known == tile)
                        .unwrap_or_else(|| {
                            symbols.push(tile);
                            symbols.len() - 1
                        }),
                ),
            };
            write!(out, " {character}")?;
        }
        writeln!(out)?;
    }
    for (index, tile) in symbols.iter().enumerate() {
        writeln!(out, "    {}: {}", symbol(index), words(&tile.words()))?;
    }
    write!(out, "\n{}, score {}", standing.status, standing.score)?;
    for (left, unit) in [
        (standing.moves_left, "moves"),
        (standing.seconds_left, "seconds"),
    ] {
        left.map_or(Ok(()), |left| write!(out, ", {left} {unit} left"))?;
    }
    writeln!(out)?;
    for progress in game.progress() {
        writeln!(
            out,
            "{}: {}",
            progress.goal,
            if progress.missing == 0 {
                "met".into()
            } else {
                format!("{} to go", progress.missing)
            }
        )?;
    }
    Ok(writeln!(out, "legal: {}", Move::line(&game.legal_moves()))?)
}

fn words(words: &[Word]) -> String {
    if words.is_empty() {
        "nothing".into()
    } else {
        joined(words.iter())
    }
}

fn joined(items: impl Iterator<Item = impl ToString>) -> String {
    items
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn describe(event: &Event) -> Option<String> {
    let piece = |piece: &Piece| {
        if matches!(piece, Piece::Ember { .. }) {
            "an ember".into()
        } else {
            words(&piece.words())
        }
    };
    let steps =
        |steps: &[(Cell, Cell)]| joined(steps.iter().map(|(from, to)| format!("{from}>{to}")));
    Some(match event {
        Event::Swapped(..) | Event::Tapped(_) | Event::Picked(_) => return None,
        Event::Missed(cell) => format!("miss at {cell}"),
        Event::Round(round) => format!("round {round}"),
        Event::Matched { cells, color } => format!("  match {color}: {}", joined(cells.iter())),
        Event::Combined { combo, at } => format!("  combo {combo:?} at {at}"),
        Event::Converted { cell, piece: new } => format!("  {cell} becomes {}", piece(new)),
        Event::Fired {
            from,
            blast: Blast::Flight { to },
            ..
        } => format!("  a Bee flies from {from} to {to}"),
        Event::Fired { from, blast, cells } => {
            format!("  blast {blast:?} from {from}: {}", joined(cells.iter()))
        }
        Event::Hit {
            cell,
            before,
            after,
        } => {
            format!(
                "  hit {cell}: {} > {}",
                words(&before.words()),
                words(&after.words())
            )
        }
        Event::Made {
            cell, piece: new, ..
        } => format!("  make {} at {cell}", piece(new)),
        Event::Moved { path, steps: moved } => {
            format!("  {}: {}", format!("{path:?}").to_lowercase(), steps(moved))
        }
        Event::Circled(_) => "  pieces go on through the portals, in too many steps to list".into(),
        Event::Entered { cell, piece: new } => format!("  {} enters, to {cell}", piece(new)),
        Event::Delivered(cell) => format!("  a Cherry leaves at {cell}"),
        Event::Scored { points, .. } => format!("  score {points:+}"),
        Event::Bonus(points) => format!("bonus {points:+}"),
        Event::Conveyed(moved) => format!("belts: {}", steps(moved)),
        Event::ChocolateGrew(cell) => format!("Chocolate grows at {cell}"),
        Event::FusesBurned { shortest } => format!("Fuses burn; the shortest has {shortest} left"),
        Event::Reshuffled(_) => "reshuffle".into(),
        Event::Finale => "finale".into(),
        Event::Ended { status, ending } => format!("{status}: {ending}"),
    })
}
