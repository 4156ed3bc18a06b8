//! Pop: groups of one colour.

use crate::rules::{
    action::Action,
    board::Board,
    chance::Dice,
    legal_moves::LegalMoves,
    set::{Set, Spot, Width},
};

/// The joins between neighbours of one colour, and the corners of the groups that they make.
#[inline(always)]
pub fn legal_moves<W: Width>(board: &Board<W>) -> LegalMoves<W> {
    let right = board.same(1, 0);
    let up = board.same(0, 1);
    LegalMoves {
        right,
        up,
        taps: (right | up) - right.at(-1, 0) - up.at(0, -1),
    }
}

/// Visits each group once, with its first spot and its cells.
#[inline(always)]
pub fn each<W: Width>(legal_moves: &LegalMoves<W>, mut visit: impl FnMut(Spot, Set<W>)) {
    let mut corners = legal_moves.taps;
    while let Some(at) = corners.first() {
        let cells = legal_moves.group_at(at);
        corners -= cells;
        visit(at, cells);
    }
}

/// The sum of what each group is worth, given its size.
///
/// Nine groups in ten are a path of two, three or four, and those are counted all at once, without
/// a flood. An end `E` has one join, and a link `L` has two:
///
/// ```text
/// E-E        two ends side by side
/// E-L-E      a link joined to nothing but ends
/// E-L-L-E    two links side by side, each beside an end
/// ```
#[inline(always)]
pub fn sum_over_groups<W: Width>(legal_moves: &LegalMoves<W>, of_size: impl Fn(u32) -> i64) -> i64 {
    let LegalMoves { right, up, .. } = *legal_moves;
    let left = right.at(-1, 0);
    let down = up.at(0, -1);
    let odd_joins = right ^ up ^ left ^ down;
    let three_or_more = (right & left & (up | down)) | (up & down & (right | left));
    let ends = odd_joins - three_or_more;
    let links = legal_moves.grouped() - odd_joins - three_or_more;
    let beside_ends = joined_to(legal_moves, ends);

    let pairs = ends & beside_ends;
    let middles_of_three = links - joined_to(legal_moves, legal_moves.grouped() - ends);
    let middles_of_four = links & beside_ends & joined_to(legal_moves, links & beside_ends);
    let mut sum = of_size(2) * i64::from(pairs.count() / 2)
        + of_size(3) * i64::from(middles_of_three.count())
        + of_size(4) * i64::from(middles_of_four.count() / 2);

    // The other groups are flooded one by one.
    let middles = middles_of_three | middles_of_four;
    let taps = legal_moves.taps - pairs - middles - joined_to(legal_moves, middles);
    each(
        &LegalMoves {
            taps,
            ..*legal_moves
        },
        #[inline(always)]
        |_, cells| sum += of_size(cells.count()),
    );
    sum
}

/// The cells that share a join with one of `cells`.
#[inline(always)]
fn joined_to<W: Width>(legal_moves: &LegalMoves<W>, cells: Set<W>) -> Set<W> {
    (cells & legal_moves.right).at(-1, 0)
        | (cells.at(1, 0) & legal_moves.right)
        | (cells & legal_moves.up).at(0, -1)
        | (cells.at(0, 1) & legal_moves.up)
}

/// An even pick from the groups, without listing them. A group may have several corners, so this
/// draws corners until it gets one that is the first spot of its group.
#[inline(always)]
pub fn pick<W: Width>(legal_moves: &LegalMoves<W>, dice: &mut Dice) -> Action<W> {
    loop {
        let at = legal_moves.taps.nth(dice.below(legal_moves.taps.count()));
        let cells = legal_moves.group_at(at);
        if (cells & Set::before(at)).is_empty() {
            return Action::Clear { at, cells };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{color::Color, set::W16x16};

    #[test]
    fn counting_small_groups_at_once_agrees_with_flooding_each() {
        let mut dice = Dice::new(1);
        for colors in (2..7).cycle().take(200) {
            let mut board = Board::<W16x16>::default();
            for spot in Set::<W16x16>::row(15).and_below().spots() {
                board.paint(spot, Color::from_code(dice.below(colors + 1) as usize));
            }
            let legal_moves = legal_moves(&board);
            let mut flooded = 0;
            each(&legal_moves, |_, cells| {
                flooded += i64::from(cells.count()).pow(3)
            });
            assert_eq!(
                sum_over_groups(&legal_moves, |size| i64::from(size).pow(3)),
                flooded
            );
        }
    }
}
