//! Errors that lie between fields: a level that reads well but cannot be played.

use super::{fields::Draft, reader::Reader};
use crate::rules::{
    Assist, Block, Cover, Game, Goal, Mode, OpeningError, Pattern, Piece, Power, Refill, Setup,
    Style, Target,
};

/// The level's game at seed 0, if it can be dealt.
pub fn check(reader: &mut Reader, draft: &Draft) -> Option<Game> {
    let setup = &draft.setup;
    // A misread field leaves a default, which could make a good opening look hopeless.
    let read_cleanly = !reader.has_errors();
    let refills = setup.refill != Refill::Off && setup.mode != Mode::Cross;
    let mut dealable = setup.weights.total() > 0;
    if setup.mode == Mode::Swap && refills && dealable && setup.weights.present().count() < 3 {
        reader
            .error(
                draft.place(&["colors", "counts"]),
                "a Swap level that refills needs at least three colours",
            )
            .help("with fewer, the cascades never stop; add a colour or set `refill: Off`");
        dealable = false;
    }
    if let Some(fault) = counts_fault(setup) {
        reader.error(
            draft.place(&["counts"]),
            format!("the `counts` do not fit: {fault}"),
        );
        dealable = false;
    }
    for (&goal, place) in setup.goals.iter().zip(&draft.goal_places) {
        if let Some(lack) = lacks(setup, goal, refills) {
            reader
                .error(
                    place.clone(),
                    format!("the goal `{goal}` names {lack}, which this level never has"),
                )
                .help("add it to the level, or change the goal");
        }
    }
    let only_score = !setup.goals.is_empty()
        && setup
            .goals
            .iter()
            .all(|goal| matches!(goal, Goal::Score(_)));
    if refills && only_score && setup.moves.or(setup.seconds).is_none() && read_cleanly {
        reader
            .error(
                draft.place(&["goals"]),
                "a level that refills, with only `Score` goals and no limit, never ends",
            )
            .help("give it `moves` or `seconds`");
    }
    for (cell, _) in setup.cells().filter(|(cell, plot)| {
        plot.conveyor.is_some()
            && cell
                .neighbors()
                .filter(|&feeder| setup.next_on_belt(feeder) == Some(*cell))
                .count()
                > 1
    }) {
        reader
            .error(
                draft.picture.place(cell),
                format!("two conveyors run into {cell}"),
            )
            .help("a belt cannot merge with another");
    }
    match dealable.then(|| Game::new(setup, 0, Assist::OFF))? {
        Ok(game) => return Some(game),
        Err(OpeningError::DrawnMatch(mut cells)) => {
            while let Some(&first) = cells.first() {
                let mut cluster = vec![cells.remove(0)];
                while let Some(index) = cells
                    .iter()
                    .position(|cell| cluster.iter().any(|known| known.is_next_to(*cell)))
                {
                    cluster.push(cells.remove(index));
                }
                let names: Vec<_> = cluster.iter().take(12).map(ToString::to_string).collect();
                reader
                    .error(
                        draft.picture.place(first),
                        format!("a match is drawn into the opening, at {}", names.join(" ")),
                    )
                    .help("a Swap level starts with no match; change one of these candies");
            }
        }
        Err(OpeningError::NoMove) if read_cleanly => {
            let help = if setup.mode == Mode::Cross {
                "Cross needs empty cells: draw `-`, or give `counts` that leave room"
            } else {
                "leave more loose candies side by side, or change the colours"
            };
            reader
                .error(draft.place(&[]), OpeningError::NoMove.to_string())
                .help(help);
        }
        Err(OpeningError::NoMove) => {}
    }
    None
}

fn counts_fault(setup: &Setup) -> Option<String> {
    let dealt = || {
        setup
            .cells()
            .filter(|(_, plot)| matches!(plot.piece, Some(Pattern::Dealt(_))))
    };
    let (cells, candies) = (
        dealt().count(),
        setup
            .counts
            .iter()
            .map(|&(_, count)| count as usize)
            .sum::<usize>(),
    );
    let must_fill = dealt()
        .filter(|(_, plot)| {
            plot.cover.is_some() || plot.piece != Some(Pattern::Dealt(Style::Plain))
        })
        .count();
    let all_counted = setup
        .weights
        .present()
        .all(|color| setup.counts.iter().any(|&(counted, _)| counted == color));
    match setup.mode {
        _ if setup.counts.is_empty() => None,
        _ if candies > cells => Some(format!("they add up to {candies}, but only {cells} cells are dealt")),
        Mode::Cross => (candies < must_fill)
            .then(|| format!("they add up to {candies}, but {must_fill} covers and Fuses each need a candy")),
        Mode::Swap | Mode::Pop => (candies < cells && all_counted).then(|| {
            format!(
                "they add up to {candies}, and `colors` has no other colour for the rest of the {cells} dealt cells"
            )
        }),
    }
}

fn lacks(setup: &Setup, goal: Goal, refills: bool) -> Option<String> {
    let drawn = || setup.cells().filter_map(|(_, plot)| plot.piece);
    let entering = || {
        setup.above.iter().flatten().copied().chain(
            setup
                .drops
                .iter()
                .filter(|_| refills)
                .map(|drop| drop.piece),
        )
    };
    let has = |test: &dyn Fn(Pattern) -> bool| drawn().chain(entering()).any(test);
    let (present, name) = match goal {
        Goal::Score(_) | Goal::Leave(_) => return None,
        Goal::Collect(color, _) => {
            let counted = setup
                .counts
                .iter()
                .find(|&&(counted, _)| counted == color)
                .map(|&(_, count)| count > 0);
            let dealt = counted.unwrap_or(setup.mode != Mode::Cross || setup.counts.is_empty())
                && has(&|pattern| matches!(pattern, Pattern::Dealt(_)));
            let by_chance = setup.weights[color] > 0 && (refills || dealt);
            (
                by_chance
                    || has(
                        &|pattern| matches!(pattern, Pattern::Exact(piece) if piece.color() == Some(color)),
                    ),
                color.to_string(),
            )
        }
        Goal::Clear(target) => {
            let in_a_cell = setup.cells().any(|(_, plot)| match target {
                Target::Jelly => plot.jelly > 0,
                Target::Ice => matches!(plot.cover, Some(Cover::Ice(_))),
                Target::Lock => plot.cover == Some(Cover::Lock),
                Target::Frosting => matches!(plot.block, Some(Block::Frosting(_))),
                Target::Chocolate => matches!(plot.block, Some(Block::Chocolate | Block::Fountain)),
                Target::Swirl | Target::Fuse => false,
            });
            (
                in_a_cell || has(&|pattern| target.is(pattern)),
                target.to_string(),
            )
        }
        Goal::Deliver(_) => (
            has(&|pattern| pattern == Pattern::Exact(Piece::Cherry)),
            "a Cherry".into(),
        ),
        Goal::Fire(Power::Bee, _) => (
            setup.squares || has(&|pattern| pattern.style() == Some(Style::Bee)),
            "a Bee (see `squares`)".into(),
        ),
        Goal::Fire(..) => (setup.mode == Mode::Swap, "a special".into()),
    };
    (!present).then_some(name)
}
