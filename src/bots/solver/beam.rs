//! One beam search, from a position to the end of the game.
//!
//! Positions are sorted into layers by how far along they are. The search takes the earliest
//! layer, keeps its best few positions, and puts the result of each of their moves in a later one.

use std::{
    collections::BTreeMap,
    rc::Rc,
    time::{Duration, Instant},
};

use rustc_hash::FxHashSet;

use super::{fingerprint::Fingerprinter, sweep::Sweep};
use crate::{
    bots::{evaluator::Evaluator, playtest::CUT_OFF},
    rules::{Standing, Status, action::Action, cpu::accelerated, position::Position, set::Width},
};

/// This long past its deadline a beam stops comparing moves, since even one line of a huge,
/// endless level can take minutes.
const GRACE: Duration = Duration::from_millis(300);
/// The clock is read once for this many positions of a layer.
const POSITIONS_PER_CLOCK_CHECK: usize = 16;

/// Which moves a beam tries, and how it values their results.
#[derive(Clone, Copy, Debug)]
pub(super) enum Strategy {
    /// Every move, valued as the bots do, plus `per_point` for each point of score.
    Goals { per_point: f32 },
    /// Saving one colour of a Pop board for the end.
    Sweep(Sweep),
}

/// A game played to its end.
#[derive(Clone)]
pub(super) struct Line<W: Width> {
    pub actions: Vec<Action<W>>,
    pub status: Status,
    pub score: i64,
}

impl<W: Width> Line<W> {
    /// Higher is better: a win first, then score.
    pub fn rank(&self) -> (bool, i64) {
        rank(self.status, self.score)
    }
}

fn rank(status: Status, score: i64) -> (bool, i64) {
    (status == Status::Won, score)
}

/// The moves that led to a position, as a linked list that lines with the same start share.
struct History<W: Width> {
    last: Action<W>,
    earlier: Option<Rc<History<W>>>,
}

/// A position that the beam has kept.
struct Node<W: Width> {
    position: Position<W>,
    history: Option<Rc<History<W>>>,
}

/// A move that may be kept. Its position is not stored, and is played again if it is.
struct Candidate<W: Width> {
    value: f32,
    score: i64,
    fingerprint: u64,
    parent: Rc<Node<W>>,
    action: Action<W>,
}

/// The candidates that are equally far along, and so compete with each other.
struct Layer<W: Width> {
    candidates: Vec<Candidate<W>>,
    /// Only a candidate with a higher value than this can still be kept.
    floor: f32,
}

impl<W: Width> Layer<W> {
    const EMPTY: Self = Self {
        candidates: Vec::new(),
        floor: f32::MIN,
    };

    /// Keeps the best distinct candidates. Returns whether it dropped any that was distinct.
    fn trim(&mut self, width: usize) -> bool {
        // Candidates with one fingerprint differ only in score, and a value never falls as the
        // score rises, so the best of them comes first and is the one that stays.
        self.candidates
            .sort_unstable_by(|a, b| b.value.total_cmp(&a.value).then(b.score.cmp(&a.score)));
        let mut seen =
            FxHashSet::with_capacity_and_hasher(self.candidates.len(), Default::default());
        self.candidates
            .retain(|candidate| seen.insert(candidate.fingerprint));
        if self.candidates.len() <= width {
            return false;
        }
        self.candidates.truncate(width);
        self.floor = self.candidates[width - 1].value;
        true
    }
}

pub(super) struct Beam<'a, W: Width> {
    evaluator: &'a Evaluator<'a, W>,
    fingerprinter: Fingerprinter,
    strategy: Strategy,
    /// How many positions of each layer are kept.
    width: usize,
    layers: BTreeMap<u32, Layer<W>>,
    best: Option<Line<W>>,
    /// Empty between positions; kept for its allocation.
    actions: Vec<Action<W>>,
    /// Whether any position was passed over. If not, the line found is the best there is.
    pub pruned: bool,
}

impl<'a, W: Width> Beam<'a, W> {
    pub fn new(evaluator: &'a Evaluator<'a, W>, strategy: Strategy, width: usize) -> Self {
        Self {
            evaluator,
            fingerprinter: Fingerprinter::new(evaluator.layout),
            strategy,
            width,
            layers: BTreeMap::new(),
            best: None,
            actions: Vec::new(),
            pruned: false,
        }
    }

    /// The best line found from `start`, which must still be in play.
    ///
    /// Past the deadline the beam narrows to one line, and follows that to its end.
    pub fn run(&mut self, start: Position<W>, deadline: Instant) -> Option<Line<W>> {
        let root = Node {
            position: start,
            history: None,
        };
        self.expand(Rc::new(root), deadline);
        while let Some((_, mut layer)) = self.layers.pop_first() {
            self.pruned |= layer.trim(self.width);
            for (index, candidate) in layer.candidates.into_iter().enumerate() {
                // The first check comes after the best candidate, so that one line always goes on.
                if index % POSITIONS_PER_CLOCK_CHECK == 1 && Instant::now() > deadline {
                    self.width = 1;
                    self.pruned = true;
                    break;
                }
                let mut position = candidate.parent.position.clone();
                position.play_out_of_line(self.evaluator.layout, candidate.action);
                let history = Some(Rc::new(History {
                    last: candidate.action,
                    earlier: candidate.parent.history.clone(),
                }));
                self.expand(Rc::new(Node { position, history }), deadline);
            }
        }
        self.best.take()
    }

    /// Plays each of the strategy's moves from `node`.
    fn expand(&mut self, node: Rc<Node<W>>, deadline: Instant) {
        accelerated(
            #[inline(always)]
            || self.expand_inline(&node, deadline),
        );
    }

    #[inline(always)]
    fn expand_inline(&mut self, node: &Rc<Node<W>>, deadline: Instant) {
        let layout = self.evaluator.layout;
        let mut actions = std::mem::take(&mut self.actions);
        self.list_actions(&node.position, &mut actions);
        // Reading the clock costs too much to do for every move, unless the moves are slow.
        let are_moves_slow = W::IS_LARGE || !layout.portals.is_empty() || self.width == 1;
        for (index, action) in actions.drain(..).enumerate() {
            if index > 0 && are_moves_slow && Instant::now() > deadline + GRACE {
                self.pruned = true;
                break;
            }
            let mut child = node.position.clone();
            child.play_out_of_line(layout, action);
            let standing = &child.standing;
            let is_playing = standing.status == Status::Playing;
            if is_playing && standing.tally.turns < CUT_OFF {
                self.add_candidate(node, action, &child);
            } else {
                // A game that is cut off might have gone on to do better.
                self.pruned |= is_playing;
                self.finish_line(node, action, standing);
            }
        }
        self.actions = actions;
    }

    #[inline(always)]
    fn list_actions(&mut self, position: &Position<W>, actions: &mut Vec<Action<W>>) {
        if let Strategy::Sweep(sweep) = &self.strategy {
            let is_complete = sweep.list_actions(position, actions);
            self.pruned |= !is_complete;
            return;
        }
        let specials = position.board.specials();
        position.each_action(
            self.evaluator.layout,
            #[inline(always)]
            |action| {
                actions.push(action);
                // Two specials go off where the drag ends, so the other way round is another move.
                if let Action::Swap { from, to } = action
                    && specials.has(from)
                    && specials.has(to)
                {
                    actions.push(Action::Swap { from: to, to: from });
                }
            },
        );
    }

    /// Offers `child`, which `action` made of `parent`, to its layer.
    #[inline(always)]
    fn add_candidate(&mut self, parent: &Rc<Node<W>>, action: Action<W>, child: &Position<W>) {
        let standing = &child.standing;
        let (depth, value) = match &self.strategy {
            Strategy::Goals { per_point } => {
                let for_goals = self.evaluator.value_out_of_line(child);
                let value = for_goals + per_point * standing.score as f32;
                (standing.tally.turns, value)
            }
            Strategy::Sweep(sweep) => {
                let value = sweep.value(self.evaluator.layout, child);
                (standing.tally.cleared, value)
            }
        };
        let layer = self.layers.entry(depth).or_insert(Layer::EMPTY);
        if value > layer.floor {
            layer.candidates.push(Candidate {
                value,
                score: standing.score,
                fingerprint: self.fingerprinter.of(child),
                parent: parent.clone(),
                action,
            });
            // Trimming as the layer fills bounds its memory, and raises its floor.
            if layer.candidates.len() > 2 * self.width {
                self.pruned |= layer.trim(self.width);
            }
        }
    }

    /// Keeps the line that ends with `last` from `parent`, if it is the best so far.
    fn finish_line(&mut self, parent: &Node<W>, last: Action<W>, end: &Standing) {
        if let Some(best) = &self.best
            && best.rank() >= rank(end.status, end.score)
        {
            return;
        }
        let mut actions = vec![last];
        let mut history = &parent.history;
        while let Some(step) = history {
            actions.push(step.last);
            history = &step.earlier;
        }
        actions.reverse();
        self.best = Some(Line {
            actions,
            status: end.status,
            score: end.score,
        });
    }
}
