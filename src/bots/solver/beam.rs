//! One beam search, from a position to the end of the game.

use std::{
    collections::BTreeMap,
    rc::Rc,
    time::{Duration, Instant},
};

use rustc_hash::FxHashSet;

use super::{fingerprint::Fingerprinter, hoard::Hoard};
use crate::{
    bots::{CUT_OFF, judge::Judge},
    rules::{Status, cpu::accelerated, modes::Action, position::Position, set::Width},
};

/// This long past its deadline, a beam stops comparing moves: one line of a huge, endless level can take minutes.
const GRACE: Duration = Duration::from_millis(300);

/// What a beam steers by.
#[derive(Clone, Copy, Debug)]
pub enum Plan {
    /// The bots' view of the goals, plus this much for each point.
    Goals(f32),
    Save(Hoard),
}

/// A game played to its end.
#[derive(Clone)]
pub struct Line<W: Width> {
    pub actions: Vec<Action<W>>,
    pub status: Status,
    pub score: i64,
}

impl<W: Width> Line<W> {
    /// A win first, then score.
    pub fn rank(&self) -> (bool, i64) {
        (self.status == Status::Won, self.score)
    }
}

struct Trail<W: Width>(Action<W>, Option<Rc<Trail<W>>>);

struct Node<W: Width> {
    position: Position<W>,
    trail: Option<Rc<Trail<W>>>,
}

/// A move not yet kept: it is played again if it makes the cut.
struct Candidate<W: Width> {
    value: f32,
    score: i64,
    fingerprint: u64,
    parent: Rc<Node<W>>,
    action: Action<W>,
}

struct Layer<W: Width> {
    candidates: Vec<Candidate<W>>,
    /// Nothing worse than this can make the cut.
    floor: f32,
}

impl<W: Width> Layer<W> {
    /// Keeps the best distinct candidates. Returns whether it dropped any that was distinct.
    ///
    /// Twins differ only in score, and a value never falls as the score rises, so the better twin comes first.
    fn trim(&mut self, width: usize) -> bool {
        self.candidates
            .sort_unstable_by(|a, b| b.value.total_cmp(&a.value).then(b.score.cmp(&a.score)));
        let mut seen =
            FxHashSet::with_capacity_and_hasher(self.candidates.len(), Default::default());
        self.candidates
            .retain(|candidate| seen.insert(candidate.fingerprint));
        let full = self.candidates.len() > width;
        if full {
            self.candidates.truncate(width);
            self.floor = self.candidates[width - 1].value;
        }
        full
    }
}

pub struct Beam<'a, W: Width> {
    judge: &'a Judge<'a, W>,
    fingerprinter: Fingerprinter,
    plan: Plan,
    width: usize,
    layers: BTreeMap<u32, Layer<W>>,
    best: Option<Line<W>>,
    /// Empty between positions; kept for its allocation.
    actions: Vec<Action<W>>,
    /// Whether any position was passed over; if not, the line found is the best there is.
    pub pruned: bool,
}

impl<'a, W: Width> Beam<'a, W> {
    pub fn new(judge: &'a Judge<'a, W>, plan: Plan, width: usize) -> Self {
        let fingerprinter = Fingerprinter::new(judge.layout);
        Self {
            judge,
            fingerprinter,
            plan,
            width,
            layers: BTreeMap::new(),
            best: None,
            actions: Vec::new(),
            pruned: false,
        }
    }

    /// `start` is still being played. Past the deadline the beam narrows to one line, and runs to its end.
    pub fn run(&mut self, start: Position<W>, deadline: Instant) -> Option<Line<W>> {
        self.expand(
            Rc::new(Node {
                position: start,
                trail: None,
            }),
            deadline,
        );
        while let Some((_, mut layer)) = self.layers.pop_first() {
            self.pruned |= layer.trim(self.width);
            for (index, Candidate { parent, action, .. }) in
                layer.candidates.into_iter().enumerate()
            {
                if index % 16 == 1 && Instant::now() > deadline {
                    (self.width, self.pruned) = (1, true);
                    break;
                }
                let mut position = parent.position.clone();
                position.play_out_of_line(self.judge.layout, action);
                let trail = Some(Rc::new(Trail(action, parent.trail.clone())));
                self.expand(Rc::new(Node { position, trail }), deadline);
            }
        }
        self.best.take()
    }

    fn expand(&mut self, node: Rc<Node<W>>, deadline: Instant) {
        let layout = self.judge.layout;
        accelerated(
            #[inline(always)]
            || {
                let mut actions = std::mem::take(&mut self.actions);
                match &self.plan {
                    Plan::Goals(_) => node.position.each_action(
                        layout,
                        #[inline(always)]
                        |action| {
                            actions.push(action);
                            // Two specials go off where the drag ends, so the other way round is another move.
                            let special = &node.position.board.special;
                            if let Action::Swap { from, to } = action
                                && special.has(from)
                                && special.has(to)
                            {
                                actions.push(Action::Swap { from: to, to: from });
                            }
                        },
                    ),
                    Plan::Save(hoard) => {
                        self.pruned |= !hoard.list_actions(&node.position, &mut actions)
                    }
                }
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
                    if standing.status != Status::Playing || standing.tally.turns >= CUT_OFF {
                        self.pruned |= standing.status == Status::Playing;
                        self.consider(
                            &node,
                            Line {
                                actions: vec![action],
                                status: standing.status,
                                score: standing.score,
                            },
                        );
                        continue;
                    }
                    // Positions compete with those that are as far along.
                    let (depth, value) = match &self.plan {
                        Plan::Goals(per_point) => (
                            standing.tally.turns,
                            self.judge.value_out_of_line(&child)
                                + per_point * standing.score as f32,
                        ),
                        Plan::Save(hoard) => (standing.tally.cleared, hoard.value(layout, &child)),
                    };
                    let layer = self.layers.entry(depth).or_insert(Layer {
                        candidates: Vec::new(),
                        floor: f32::MIN,
                    });
                    if value > layer.floor {
                        layer.candidates.push(Candidate {
                            value,
                            score: standing.score,
                            fingerprint: self.fingerprinter.of(&child),
                            parent: node.clone(),
                            action,
                        });
                        if layer.candidates.len() > 2 * self.width {
                            self.pruned |= layer.trim(self.width);
                        }
                    }
                }
                self.actions = actions;
            },
        );
    }

    /// `line` holds only its last move, which followed `parent`.
    fn consider(&mut self, parent: &Node<W>, mut line: Line<W>) {
        if self
            .best
            .as_ref()
            .is_none_or(|best| line.rank() > best.rank())
        {
            line.actions.extend(
                std::iter::successors(parent.trail.as_deref(), |trail| trail.1.as_deref())
                    .map(|trail| trail.0),
            );
            line.actions.reverse();
            self.best = Some(line);
        }
    }
}
