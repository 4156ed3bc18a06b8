//! `show --trace`: a line of text for each event of a move.

use super::words::{piece_words, spaced, tile_words};
use crate::rules::{Blast, Cell, Event, Journal, Move};

/// A heading for the move, and its events indented below it.
pub fn trace_move(played: Move, journal: &Journal) -> Vec<String> {
    let mut lines = vec![format!("move {played}")];
    for event in &journal.events {
        if let Some(line) = describe(event) {
            lines.push(format!("  {line}"));
        }
    }
    lines
}

/// What happens within a round is indented. It is `None` for an event that only repeats the move.
fn describe(event: &Event) -> Option<String> {
    let line = match event {
        Event::Swapped(..) | Event::Tapped(_) | Event::Picked(_) => return None,
        Event::Missed(cell) => format!("miss at {cell}"),
        Event::Round(round) => format!("round {round}"),
        Event::Matched { cells, color } => format!("  match {color}: {}", spaced(cells)),
        Event::Combined { combo, at } => format!("  combo {combo:?} at {at}"),
        Event::Converted { cell, piece } => format!("  {cell} becomes {}", piece_words(piece)),
        Event::Fired { from, blast, cells } => match blast {
            Blast::Flight { to } => format!("  a Bee flies from {from} to {to}"),
            _ => format!("  blast {blast:?} from {from}: {}", spaced(cells)),
        },
        Event::Hit {
            cell,
            before,
            after,
        } => {
            let before = tile_words(before);
            let after = tile_words(after);
            format!("  hit {cell}: {before} > {after}")
        }
        Event::Made { cell, piece, .. } => format!("  make {} at {cell}", piece_words(piece)),
        Event::Moved { path, steps } => {
            let path = format!("{path:?}").to_lowercase();
            format!("  {path}: {}", describe_steps(steps))
        }
        Event::Circled(_) => "  pieces go on through the portals, in too many steps to list".into(),
        Event::Entered { cell, piece } => format!("  {} enters, to {cell}", piece_words(piece)),
        Event::Delivered(cell) => format!("  a Cherry leaves at {cell}"),
        Event::Scored { points, .. } => format!("  score {points:+}"),
        Event::Bonus(points) => format!("bonus {points:+}"),
        Event::Conveyed(steps) => format!("belts: {}", describe_steps(steps)),
        Event::ChocolateGrew(cell) => format!("Chocolate grows at {cell}"),
        Event::FusesBurned { shortest } => format!("Fuses burn; the shortest has {shortest} left"),
        Event::Reshuffled(_) => "reshuffle".into(),
        Event::Finale => "finale".into(),
        Event::Ended { status, ending } => format!("{status}: {ending}"),
    };
    Some(line)
}

fn describe_steps(steps: &[(Cell, Cell)]) -> String {
    spaced(steps.iter().map(|(from, to)| format!("{from}>{to}")))
}
