//! Warnings of goals that cannot be met, stars that mean nothing, and pieces that never arrive.

use super::{fields::Draft, reader::Reader};
use crate::rules::{Color, Goal, Mode, Pattern, Piece, Refill, Setup};

pub fn look(reader: &mut Reader, draft: &Draft) {
    let setup = &draft.setup;
    if setup.mode == Mode::Cross && setup.above.iter().any(|queue| !queue.is_empty()) {
        reader
            .warn(
                draft.place(&["above"]),
                "nothing enters a Cross board, so `above` never arrives",
            )
            .help("remove it");
    }
    if setup.mode == Mode::Cross && setup.refill != Refill::Off {
        reader
            .warn(
                draft.place(&["refill"]),
                "nothing enters a Cross board, so `refill` does nothing",
            )
            .help("remove it");
    }
    if !setup.drops.is_empty() && !refills(setup) {
        reader
            .warn(
                draft.place(&["drops"]),
                "`drops` enter with the refill, and this level has none",
            )
            .help("remove them, or draw the pieces on the board");
    }
    for (&goal, place) in setup.goals.iter().zip(&draft.goal_places) {
        if let Some((reason, help)) = why_never_met(setup, goal) {
            reader
                .warn(place.clone(), format!("`{goal}` cannot be met: {reason}"))
                .help(help);
        }
    }
    if let Some([second, _]) = setup.stars
        && let Some(points) = setup.score_goal().filter(|&points| second < points)
    {
        reader
            .warn(
                draft.place(&["stars"]),
                format!("a star is below the goal `Score({points})`, so every win earns it"),
            )
            .help("raise `stars`, or let `tune` set them");
    }
}

fn refills(setup: &Setup) -> bool {
    setup.refill != Refill::Off && setup.mode != Mode::Cross
}

/// The reason and the help, where counting the pieces is enough to tell.
fn why_never_met(setup: &Setup, goal: Goal) -> Option<(String, &'static str)> {
    match goal {
        Goal::Deliver(wanted) => {
            let is_cherry = |pattern: Pattern| pattern == Pattern::Exact(Piece::Cherry);
            let more_drop = refills(setup) && setup.drops.iter().any(|drop| is_cherry(drop.piece));
            let cherries = drawn(setup)
                .chain(arriving(setup))
                .filter(|&pattern| is_cherry(pattern))
                .count();
            (!more_drop && cherries < wanted as usize).then(|| {
                (
                    format!("the level has {cherries}"),
                    "draw more Cherries, or add `drops`",
                )
            })
        }
        Goal::Collect(color, wanted) => {
            let drops_it = setup
                .drops
                .iter()
                .any(|drop| color_of(drop.piece) == Some(color));
            let is_endless = refills(setup) && (setup.weights[color] > 0 || drops_it);
            let (_, most) = supply(setup, color);
            (!is_endless && most < wanted as usize).then(|| {
                (
                    format!("the level has at most {most} {color}"),
                    "lower the goal, or add candies",
                )
            })
        }
        // In Swap a special can take a lone candy, and in Cross one does not count.
        Goal::Leave(allowed) if setup.mode == Mode::Pop && !refills(setup) => {
            let lone = Color::all().filter(|&color| supply(setup, color) == (1, 1));
            let lone: Vec<_> = lone.map(|color| color.to_string()).collect();
            (lone.len() > allowed as usize).then(|| {
                let reason = format!(
                    "a lone candy never pops, and there is only one {}",
                    lone.join(" and one ")
                );
                (reason, "give it a partner, or let the goal leave it")
            })
        }
        Goal::Clear(target) if setup.mode == Mode::Cross => {
            let waits = setup
                .above
                .iter()
                .flatten()
                .any(|&pattern| target.is(pattern));
            waits.then(|| {
                (
                    format!("a {target} waits `above` for ever"),
                    "draw it on the board",
                )
            })
        }
        _ => None,
    }
}

fn drawn(setup: &Setup) -> impl Iterator<Item = Pattern> {
    setup.cells().filter_map(|(_, plot)| plot.piece)
}

fn arriving(setup: &Setup) -> impl Iterator<Item = Pattern> {
    setup
        .above
        .iter()
        .flatten()
        .copied()
        .filter(|_| setup.mode != Mode::Cross)
}

fn color_of(pattern: Pattern) -> Option<Color> {
    match pattern {
        Pattern::Exact(piece) => piece.color(),
        Pattern::Dealt(_) => None,
    }
}

/// The fewest and the most candies of a colour that the opening and `above` can hold.
fn supply(setup: &Setup, color: Color) -> (usize, usize) {
    let is_dealt = |pattern: &Pattern| matches!(pattern, Pattern::Dealt(_));
    let exact = drawn(setup)
        .chain(arriving(setup))
        .filter(|&pattern| color_of(pattern) == Some(color))
        .count();
    let counted = setup
        .counts
        .iter()
        .find(|&&(counted, _)| counted == color)
        .map(|&(_, count)| count as usize);
    let fewest = exact + counted.unwrap_or(0);
    if setup.weights[color] == 0 {
        return (fewest, fewest);
    }
    let all_counted: usize = setup.counts.iter().map(|&(_, count)| count as usize).sum();
    let leaves_gaps = setup.mode == Mode::Cross && !setup.counts.is_empty();
    let by_weight = if counted.is_some() || leaves_gaps {
        0
    } else {
        drawn(setup)
            .filter(is_dealt)
            .count()
            .saturating_sub(all_counted)
    };
    (
        fewest,
        fewest + by_weight + arriving(setup).filter(is_dealt).count(),
    )
}
