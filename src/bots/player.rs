//! The four bots, and how each chooses a move.
//!
//! A bot decides on a blind copy of the position, which knows nothing that a player cannot see.

use serde::Serialize;
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::evaluator::Evaluator;
use crate::rules::{
    Game, Move, Phase, Status,
    action::Action,
    chance::Dice,
    cpu::accelerated,
    game::{GameOf, with_width},
    position::Position,
    set::Width,
};

/// The built-in bots, from the weakest to the strongest.
///
/// ```
/// use sugarfall::{bots::Bot, level::Level, rules::{Assist, Journal, Status}};
///
/// let level = Level::parse("demo", "(size: (8, 8), moves: 20, goals: [Collect(Red, 10)])")?;
/// let mut game = level.start(7, Assist::OFF);
/// while let Some(chosen) = Bot::Greedy.choose(&game, 0) {
///     game.play(chosen, &mut Journal::default())?;
/// }
/// assert_eq!(game.standing().status, Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Bot {
    /// Picks evenly from the legal moves.
    Random,
    /// Notices only some of the moves, and plays the best of those.
    Casual,
    /// Plays the move whose visible result does most for the goals.
    #[default]
    Greedy,
    /// Plays greedy's best moves onward, over several imagined refills.
    Expert,
}

/// The percentage of the legal moves that the casual bot notices.
const NOTICED_PERCENT: u32 = 35;
/// Low moves stir more of the board, so a move costs this for each row above the bottom.
const HEIGHT_COST: f32 = 0.03;

/// Each move's value gets a random number of units of noise, below this one.
const NOISE_UNITS: u32 = 1000;
/// A unit of noise that only breaks ties.
const TIE_BREAKING_NOISE: f32 = 2e-5;
/// A unit of noise that adds up to one wanted candy, so that two players of one deal part ways.
const VARYING_NOISE: f32 = 1e-3;

/// How many of greedy's best moves the expert looks into.
const EXPERT_CANDIDATES: usize = 5;

impl Bot {
    /// A legal move, or `None` if the game has ended or is in the middle of a turn.
    ///
    /// `seed` decides the bot's own random choices, so the same position and seed give the same
    /// move. A bot never uses a booster, and never waits.
    pub fn choose(self, game: &Game, seed: u64) -> Option<Move> {
        if game.phase() != Phase::Ready || game.standing().status != Status::Playing {
            return None;
        }
        Some(with_width!(&game.sized, game => self.choose_in(game, seed)))
    }

    fn choose_in<W: Width>(self, game: &GameOf<W>, seed: u64) -> Move {
        let layout = &game.dealer.layout;
        let evaluator = Evaluator::new(layout);
        let action = Player::new(self, &evaluator).choose(&game.position, &mut Dice::new(seed));
        action.to_move(layout)
    }
}

/// A good move, and a winning one if the player could foresee it.
///
/// It is `None` if the game has ended or is in the middle of a turn.
pub fn hint(game: &Game) -> Option<Move> {
    Bot::Greedy.choose(game, 0)
}

/// How the expert looks ahead.
struct Lookahead {
    /// How many times each candidate is played onward, each time with other refills.
    rollouts: u64,
    /// How many moves a rollout looks at after the candidate.
    depth: u32,
    /// The weight of a candidate's visible result, which is free of the noise of imagined refills.
    visible_weight: f32,
}

impl Lookahead {
    const WITH_CHANCE: Self = Self {
        rollouts: 10,
        depth: 2,
        visible_weight: 0.3,
    };
    const PUZZLE: Self = Self {
        rollouts: 1,
        depth: 60,
        visible_weight: 0.01,
    };
    /// On a large board, a puzzle's full depth would take minutes a game.
    const LARGE_PUZZLE: Self = Self {
        depth: 6,
        ..Self::PUZZLE
    };
}

#[derive(Clone, Copy)]
struct RatedAction<W: Width> {
    value: f32,
    action: Action<W>,
}

/// A bot at work on one level. It keeps its lists between turns, to save allocating them again.
pub(super) struct Player<'a, W: Width> {
    bot: Bot,
    noise_unit: f32,
    evaluator: &'a Evaluator<'a, W>,
    /// The legal moves of the position that was rated last.
    actions: Vec<Action<W>>,
    /// Those of them that the bot noticed.
    rated: Vec<RatedAction<W>>,
}

impl<'a, W: Width> Player<'a, W> {
    pub fn new(bot: Bot, evaluator: &'a Evaluator<'a, W>) -> Self {
        Self {
            bot,
            noise_unit: TIE_BREAKING_NOISE,
            evaluator,
            actions: Vec::new(),
            rated: Vec::new(),
        }
    }

    /// Lets the player pick any of the moves that are nearly the best.
    pub fn varied(self) -> Self {
        Self {
            noise_unit: VARYING_NOISE,
            ..self
        }
    }

    /// The position must have a legal move.
    #[inline(never)]
    pub fn choose(&mut self, position: &Position<W>, dice: &mut Dice) -> Action<W> {
        let seen = position.blind(0);
        if self.bot == Bot::Random {
            return seen.random_action(self.evaluator.layout, dice);
        }
        let best = self.rate_actions(&seen, dice);
        if self.bot == Bot::Expert && self.rated.len() > 1 {
            self.look_ahead(&seen, dice)
        } else {
            best
        }
    }

    /// Fills `rated` with the moves that the bot notices, and returns the best.
    #[inline(never)]
    fn rate_actions(&mut self, seen: &Position<W>, dice: &mut Dice) -> Action<W> {
        accelerated(
            #[inline(always)]
            || self.rate_actions_inline(seen, dice),
        )
    }

    #[inline(always)]
    fn rate_actions_inline(&mut self, seen: &Position<W>, dice: &mut Dice) -> Action<W> {
        self.actions.clear();
        seen.each_action(
            self.evaluator.layout,
            #[inline(always)]
            |action| self.actions.push(action),
        );
        let always_noticed = dice.below(self.actions.len() as u32) as usize;
        let mut best = RatedAction {
            value: f32::MIN,
            action: self.actions[always_noticed],
        };
        self.rated.clear();
        for (index, &action) in self.actions.iter().enumerate() {
            let may_be_missed = self.bot == Bot::Casual && index != always_noticed;
            if may_be_missed && dice.below(100) >= NOTICED_PERCENT {
                continue;
            }
            let value =
                self.visible_value(seen, action) + dice.below(NOISE_UNITS) as f32 * self.noise_unit;
            self.rated.push(RatedAction { value, action });
            if value > best.value {
                best = RatedAction { value, action };
            }
        }
        best.action
    }

    /// The value of as much of a move's result as a player can foresee.
    #[inline(always)]
    fn visible_value(&self, seen: &Position<W>, action: Action<W>) -> f32 {
        let mut after = seen.clone();
        after.foresee(self.evaluator.layout, action);
        let value = if W::IS_LARGE {
            self.evaluator.value_out_of_line(&after)
        } else {
            self.evaluator.value(&after)
        };
        value - HEIGHT_COST * action.height() as f32
    }

    /// The expert's choice: of the best moves in `rated`, the one whose rollouts end best.
    fn look_ahead(&mut self, seen: &Position<W>, dice: &mut Dice) -> Action<W> {
        self.rated.sort_by(|a, b| b.value.total_cmp(&a.value));
        self.rated.truncate(EXPERT_CANDIDATES);
        // The rollouts overwrite `rated`.
        let candidates = self.rated.clone();
        let lookahead = if !self.evaluator.is_puzzle {
            Lookahead::WITH_CHANCE
        } else if W::IS_LARGE {
            Lookahead::LARGE_PUZZLE
        } else {
            Lookahead::PUZZLE
        };

        // Every candidate gets the same seeds, so that luck favours none of them.
        let first_seed = dice.word();
        let mut best = RatedAction {
            value: f32::MIN,
            action: candidates[0].action,
        };
        for candidate in candidates {
            let mut total = 0.0;
            for index in 0..lookahead.rollouts {
                let imagined = seen.blind(first_seed.wrapping_add(index));
                total += self.rollout(imagined, candidate.action, lookahead.depth, dice);
            }
            let mean = total / lookahead.rollouts as f32;
            let value = mean + lookahead.visible_weight * candidate.value;
            if value > best.value {
                best = RatedAction { value, ..candidate };
            }
        }
        best.action
    }

    /// Plays `first`, goes on greedily for up to `depth` more moves, and returns the value reached.
    ///
    /// Each move that is played costs 1, so that of two wins the sooner is better even in a level
    /// with no limit.
    fn rollout(
        &mut self,
        mut position: Position<W>,
        first: Action<W>,
        depth: u32,
        dice: &mut Dice,
    ) -> f32 {
        let layout = self.evaluator.layout;
        position.play_out_of_line(layout, first);
        let mut played = 1;
        while position.standing.status == Status::Playing {
            let action = self.rate_actions(&position, dice);
            if played == depth {
                // The last move need not be played, since rating it has given its value.
                let values = self.rated.iter().map(|rated| rated.value);
                return values.fold(f32::MIN, f32::max) - played as f32;
            }
            position.play_out_of_line(layout, action);
            played += 1;
        }
        let value = self.evaluator.value_out_of_line(&position);
        if position.standing.status == Status::Won {
            value - played as f32
        } else {
            value
        }
    }
}
