//! Plays a level's tutorial, and warns of the first thing that goes wrong.

use std::ops::RangeInclusive;

use crate::{
    level::{diagnostic::Span, draft::Draft, reader::Reader},
    rules::{Game, Journal, Move, Status},
};

/// The deals that are tried for a level that has no `seed` of its own.
const SAMPLE_SEEDS: RangeInclusive<u64> = 0..=7;

pub(super) fn check(reader: &mut Reader, draft: &Draft, opening: &Game) {
    let steps = taught_moves(reader, draft);
    if steps.is_empty() {
        return;
    }
    let seeds = draft.seed.map_or(SAMPLE_SEEDS, |seed| seed..=seed);
    for seed in seeds {
        let mut game = opening.redeal(seed);
        for (taught, span) in &steps {
            if let Err(error) = game.play(*taught, &mut Journal::default()) {
                let message = format!("the tutorial's move `{taught}` cannot be played: {error}");
                reader
                    .warn(span.clone(), message)
                    .help(help_for_illegal_move(draft));
                return;
            }
            if game.standing().status == Status::Lost {
                let message = format!("the tutorial's move `{taught}` loses the level");
                reader
                    .warn(span.clone(), message)
                    .help("the player has to make it; teach another, or give more moves");
                return;
            }
        }
    }
}

/// The moves that the player has to make. A move that no player can make gets a warning.
fn taught_moves(reader: &mut Reader, draft: &Draft) -> Vec<(Move, Span)> {
    let mut steps = Vec::new();
    for (lesson, span) in &draft.tutorial {
        if let Some(taught) = lesson.move_to_make() {
            steps.push((taught, span.clone()));
        } else if let Some(typed) = lesson.mv {
            let message =
                format!("`{typed}` is not a move that a player makes, so this step only speaks");
            reader.warn(span.clone(), message).help("remove its `move`");
        }
    }
    steps
}

fn help_for_illegal_move(draft: &Draft) -> &'static str {
    if draft.seed.is_some() {
        "`show --moves` prints the board at that point"
    } else {
        "fix the deal with `seed`, or draw the candies that it needs"
    }
}
