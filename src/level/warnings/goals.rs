//! Warns of goals that a count of the pieces rules out, and of stars that every win earns.

use std::ops::RangeInclusive;

use crate::{
    level::{
        draft::Draft,
        reader::Reader,
        supply::{self, CHERRY, has_color, is_dealt, refills},
    },
    rules::{Color, Goal, Mode, Pattern, Setup, Target},
};

/// Why a goal cannot be met, and what to do about it.
struct Shortfall {
    reason: String,
    help: &'static str,
}

pub(super) fn check(reader: &mut Reader, draft: &Draft) {
    let setup = &draft.setup;
    for (goal, span) in draft.goals() {
        if let Some(Shortfall { reason, help }) = shortfall(setup, goal) {
            reader
                .warn(span, format!("`{goal}` cannot be met: {reason}"))
                .help(help);
        }
    }
    if let Some([second_star, _]) = setup.stars
        && let Some(points) = setup.score_goal()
        && second_star < points
    {
        let message = format!("a star is below the goal `Score({points})`, so every win earns it");
        reader
            .warn(draft.span_of(&["stars"]), message)
            .help("raise `stars`, or let `tune` set them");
    }
}

fn shortfall(setup: &Setup, goal: Goal) -> Option<Shortfall> {
    match goal {
        Goal::Deliver(wanted) => too_few_cherries(setup, wanted as usize),
        Goal::Collect(color, wanted) => too_few_candies(setup, color, wanted as usize),
        // In Swap a special can take a lone candy, and in Cross one does not count.
        Goal::Leave(allowed) if setup.mode == Mode::Pop && !refills(setup) => {
            too_many_lone_candies(setup, allowed as usize)
        }
        Goal::Clear(target) if setup.mode == Mode::Cross => target_stuck_above(setup, target),
        _ => None,
    }
}

fn too_few_cherries(setup: &Setup, wanted: usize) -> Option<Shortfall> {
    let pieces = supply::on_board(setup).chain(arriving(setup));
    let cherries = pieces.filter(|&piece| piece == CHERRY).count();
    if cherries >= wanted || supply::dropped(setup).contains(&CHERRY) {
        return None;
    }
    Some(Shortfall {
        reason: format!("the level has {cherries}"),
        help: "draw more Cherries, or add `drops`",
    })
}

fn too_few_candies(setup: &Setup, color: Color, wanted: usize) -> Option<Shortfall> {
    let is_refilled = refills(setup) && setup.weights[color] > 0;
    let dropped = supply::dropped(setup);
    let is_dropped = dropped.iter().any(|&piece| has_color(piece, color));
    let most = *possible_count(setup, color).end();
    if is_refilled || is_dropped || most >= wanted {
        return None;
    }
    Some(Shortfall {
        reason: format!("the level has at most {most} {color}"),
        help: "lower the goal, or add candies",
    })
}

fn too_many_lone_candies(setup: &Setup, allowed: usize) -> Option<Shortfall> {
    let lone_colors: Vec<_> = Color::all()
        .filter(|&color| possible_count(setup, color) == (1..=1))
        .map(|color| color.to_string())
        .collect();
    if lone_colors.len() <= allowed {
        return None;
    }
    let names = lone_colors.join(" and one ");
    Some(Shortfall {
        reason: format!("a lone candy never pops, and there is only one {names}"),
        help: "give it a partner, or let the goal leave it",
    })
}

fn target_stuck_above(setup: &Setup, target: Target) -> Option<Shortfall> {
    if !supply::above(setup).any(|piece| target.is(piece)) {
        return None;
    }
    Some(Shortfall {
        reason: format!("a {target} waits `above` for ever"),
        help: "draw it on the board",
    })
}

/// The pieces of `above` that can enter the board. None can in Cross.
fn arriving(setup: &Setup) -> Vec<Pattern> {
    if setup.mode == Mode::Cross {
        return Vec::new();
    }
    supply::above(setup).collect()
}

/// From the fewest to the most candies of a colour that the opening and `above` can hold.
fn possible_count(setup: &Setup, color: Color) -> RangeInclusive<usize> {
    let arriving = arriving(setup);
    let pieces = supply::on_board(setup).chain(arriving.iter().copied());
    let drawn = pieces.filter(|&piece| has_color(piece, color)).count();
    let counted = supply::count_of(setup, color);
    let fewest = drawn + counted.unwrap_or(0);
    if setup.weights[color] == 0 {
        return fewest..=fewest;
    }
    let mut by_chance = arriving.iter().filter(|&&piece| is_dealt(piece)).count();
    if counted.is_none() && supply::deals_uncounted_colors(setup) {
        let dealt = supply::on_board(setup).filter(|&piece| is_dealt(piece));
        by_chance += dealt.count().saturating_sub(supply::total_counted(setup));
    }
    fewest..=fewest + by_chance
}
