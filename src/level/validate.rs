//! Finds the errors that lie between fields, in a level that reads well but cannot be played.

use super::{
    draft::Draft,
    reader::Reader,
    supply::{self, CHERRY, refills},
};
use crate::rules::{
    Assist, Block, Cell, Color, Cover, Game, Goal, Mode, OpeningError, Pattern, Plot, Power, Setup,
    Style, Target,
};

/// With fewer colours, a refill in Swap would make matches for ever.
const FEWEST_REFILL_COLORS: usize = 3;
/// The most cells of a drawn match that its error names.
const MOST_CELLS_NAMED: usize = 12;

/// Reports every such error, and gives the level's game at seed 0 if it can be dealt.
pub(super) fn check(reader: &mut Reader, draft: &Draft) -> Option<Game> {
    // A misread field leaves its default, which could make a good level look endless or stuck.
    let was_read_cleanly = !reader.has_errors();

    let colors_are_dealable = check_colors(reader, draft);
    let counts_are_dealable = check_counts(reader, draft);
    check_goals(reader, draft);
    if was_read_cleanly {
        check_it_can_end(reader, draft);
    }
    check_conveyors(reader, draft);
    if !colors_are_dealable || !counts_are_dealable {
        return None;
    }
    match Game::new(&draft.setup, 0, Assist::OFF) {
        Ok(game) => return Some(game),
        Err(OpeningError::DrawnMatch(cells)) => report_drawn_matches(reader, draft, cells),
        Err(OpeningError::NoMove) if was_read_cleanly => report_no_move(reader, draft),
        Err(OpeningError::NoMove) => {}
    }
    None
}

/// Says whether the level has enough colours to be dealt.
fn check_colors(reader: &mut Reader, draft: &Draft) -> bool {
    let setup = &draft.setup;
    let color_count = setup.weights.present().count();
    if color_count == 0 {
        // Reading `colors` has already reported why.
        return false;
    }
    if setup.mode == Mode::Swap && refills(setup) && color_count < FEWEST_REFILL_COLORS {
        let message = "a Swap level that refills needs at least three colours";
        reader
            .error(draft.span_of(&["colors", "counts"]), message)
            .help("with fewer, the cascades never stop; add a colour or set `refill: Off`");
        return false;
    }
    true
}

/// Says whether `counts` fits the board.
fn check_counts(reader: &mut Reader, draft: &Draft) -> bool {
    let Some(fault) = counts_fault(&draft.setup) else {
        return true;
    };
    let message = format!("the `counts` do not fit: {fault}");
    reader.error(draft.span_of(&["counts"]), message);
    false
}

fn counts_fault(setup: &Setup) -> Option<String> {
    if setup.counts.is_empty() {
        return None;
    }
    let candies = supply::total_counted(setup);
    let plots = setup.cells().map(|(_, plot)| plot);
    let dealt: Vec<_> = plots
        .filter(|plot| plot.piece.is_some_and(supply::is_dealt))
        .collect();
    let cells = dealt.len();
    if candies > cells {
        return Some(format!(
            "they add up to {candies}, but only {cells} cells are dealt"
        ));
    }
    match setup.mode {
        Mode::Cross => {
            let must_fill = dealt.iter().filter(|plot| needs_a_candy(plot)).count();
            if candies < must_fill {
                return Some(format!(
                    "they add up to {candies}, but {must_fill} covers and Fuses each need a candy"
                ));
            }
        }
        Mode::Swap | Mode::Pop => {
            let mut colors = setup.weights.present();
            if candies < cells && colors.all(|color| supply::count_of(setup, color).is_some()) {
                return Some(format!(
                    "they add up to {candies}, and `colors` has no other colour for the rest of \
                     the {cells} dealt cells"
                ));
            }
        }
    }
    None
}

/// Whether a dealt cell of a Cross board may not be left empty.
fn needs_a_candy(plot: &Plot) -> bool {
    plot.cover.is_some() || plot.piece != Some(Pattern::Dealt(Style::Plain))
}

fn check_goals(reader: &mut Reader, draft: &Draft) {
    for (goal, span) in draft.goals() {
        if let Some(missing) = missing_subject(&draft.setup, goal) {
            let message = format!("the goal `{goal}` names {missing}, which this level never has");
            reader
                .error(span, message)
                .help("add it to the level, or change the goal");
        }
    }
}

/// The name of what a goal is about, if the level never has it.
fn missing_subject(setup: &Setup, goal: Goal) -> Option<String> {
    match goal {
        Goal::Collect(color, _) if !has_color(setup, color) => Some(color.to_string()),
        Goal::Clear(target) if !has_target(setup, target) => Some(target.to_string()),
        Goal::Deliver(_) if !has_piece(setup, |piece| piece == CHERRY) => Some("a Cherry".into()),
        Goal::Fire(Power::Bee, _) if has_bees(setup) => None,
        Goal::Fire(Power::Bee, _) => Some("a Bee (see `squares`)".into()),
        Goal::Fire(..) if setup.mode != Mode::Swap => Some("a special".into()),
        _ => None,
    }
}

/// Whether any piece that is on the board, waits above it or drops in passes the test.
fn has_piece(setup: &Setup, test: impl Fn(Pattern) -> bool) -> bool {
    supply::on_board(setup)
        .chain(supply::above(setup))
        .chain(supply::dropped(setup))
        .any(test)
}

fn has_bees(setup: &Setup) -> bool {
    setup.squares || has_piece(setup, |piece| piece.style() == Some(Style::Bee))
}

fn has_color(setup: &Setup, color: Color) -> bool {
    let may_be_dealt = match supply::count_of(setup, color) {
        Some(count) => count > 0,
        None => supply::deals_uncounted_colors(setup),
    };
    let is_dealt = may_be_dealt && has_piece(setup, supply::is_dealt);
    let comes_by_chance = setup.weights[color] > 0 && (refills(setup) || is_dealt);
    comes_by_chance || has_piece(setup, |piece| supply::has_color(piece, color))
}

fn has_target(setup: &Setup, target: Target) -> bool {
    let is_in_a_cell = setup.cells().any(|(_, plot)| match target {
        Target::Jelly => plot.jelly > 0,
        Target::Ice => matches!(plot.cover, Some(Cover::Ice(_))),
        Target::Lock => plot.cover == Some(Cover::Lock),
        Target::Frosting => matches!(plot.block, Some(Block::Frosting(_))),
        Target::Chocolate => matches!(plot.block, Some(Block::Chocolate | Block::Fountain)),
        Target::Swirl | Target::Fuse => false,
    });
    is_in_a_cell || has_piece(setup, |piece| target.is(piece))
}

/// A `Score` goal is judged when the game ends, so something else has to end it.
fn check_it_can_end(reader: &mut Reader, draft: &Draft) {
    let setup = &draft.setup;
    let is_score = |goal: &Goal| matches!(goal, Goal::Score(_));
    let has_only_score_goals = !setup.goals.is_empty() && setup.goals.iter().all(is_score);
    let has_limit = setup.moves.is_some() || setup.seconds.is_some();
    if refills(setup) && has_only_score_goals && !has_limit {
        let message = "a level that refills, with only `Score` goals and no limit, never ends";
        reader
            .error(draft.span_of(&["goals"]), message)
            .help("give it `moves` or `seconds`");
    }
}

fn check_conveyors(reader: &mut Reader, draft: &Draft) {
    let setup = &draft.setup;
    for (cell, plot) in setup.cells() {
        let runs_into_cell = |&neighbor: &Cell| setup.next_on_belt(neighbor) == Some(cell);
        if plot.conveyor.is_some() && cell.neighbors().filter(runs_into_cell).count() > 1 {
            let message = format!("two conveyors run into {cell}");
            reader
                .error(draft.picture.span_of(cell), message)
                .help("a belt cannot merge with another");
        }
    }
}

/// Reports one error for each group of matched cells that touch.
fn report_drawn_matches(reader: &mut Reader, draft: &Draft, mut cells: Vec<Cell>) {
    while !cells.is_empty() {
        let group = take_first_group(&mut cells);
        let named = group.iter().take(MOST_CELLS_NAMED);
        let names: Vec<_> = named.map(Cell::to_string).collect();
        let message = format!("a match is drawn into the opening, at {}", names.join(" "));
        reader
            .error(draft.picture.span_of(group[0]), message)
            .help("a Swap level starts with no match; change one of these candies");
    }
}

/// Removes the first cell, and every cell that is joined to it through neighbours.
fn take_first_group(cells: &mut Vec<Cell>) -> Vec<Cell> {
    let mut group = vec![cells.remove(0)];
    while let Some(index) = cells
        .iter()
        .position(|&cell| group.iter().any(|member| member.is_next_to(cell)))
    {
        group.push(cells.remove(index));
    }
    group
}

fn report_no_move(reader: &mut Reader, draft: &Draft) {
    let help = if draft.setup.mode == Mode::Cross {
        "Cross needs empty cells: draw `-`, or give `counts` that leave room"
    } else {
        "leave more loose candies side by side, or change the colours"
    };
    reader
        .error(draft.board_span(), OpeningError::NoMove.to_string())
        .help(help);
}
