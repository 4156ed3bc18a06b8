//! The four bots. Each decides on a blind copy of the position.

use serde::Serialize;
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::judge::Judge;
use crate::rules::{
    Game, Move, Phase, Status, chance::Dice, cpu::accelerated, game::with_width, modes::Action,
    position::Position, set::Width,
};

/// From the weakest to the strongest.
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

/// Of a hundred moves, how many the casual bot notices.
const NOTICED: u32 = 35;
/// A move's worth gets up to a thousand times this at random: enough to break ties, or, at one wanted candy, enough
/// that two players of one deal part ways.
const TIE_BREAKING: f32 = 2e-5;
const VARIED: f32 = 1e-3;
const EXPERT_CANDIDATES: usize = 5;
const EXPERT_FUTURES: u64 = 10;
/// Moves after the first that the expert plays: few under chance, many in a puzzle.
const EXPERT_DEPTH: u32 = 2;
const EXPERT_PUZZLE_DEPTH: u32 = 60;
/// On a large board that would take minutes a game.
const EXPERT_LARGE_PUZZLE_DEPTH: u32 = 6;

impl Bot {
    /// `None` unless the game is waiting for a move. `seed` is the bot's own luck.
    pub fn choose(self, game: &Game, seed: u64) -> Option<Move> {
        (game.phase() == Phase::Ready && game.standing().status == Status::Playing).then(|| {
            with_width!(&game.sized, game => {
                let layout = &game.table.layout;
                Player::new(self, &Judge::new(layout)).choose(&game.position, &mut Dice::new(seed)).to_move(layout)
            })
        })
    }
}

/// A good move, and a winning one if the player could foresee it.
pub fn hint(game: &Game) -> Option<Move> {
    Bot::Greedy.choose(game, 0)
}

pub struct Player<'a, W: Width> {
    bot: Bot,
    whim: f32,
    judge: &'a Judge<'a, W>,
    actions: Vec<Action<W>>,
    ranked: Vec<(f32, Action<W>)>,
}

impl<'a, W: Width> Player<'a, W> {
    pub fn new(bot: Bot, judge: &'a Judge<'a, W>) -> Self {
        Self {
            bot,
            whim: TIE_BREAKING,
            judge,
            actions: Vec::new(),
            ranked: Vec::new(),
        }
    }

    /// One who may pick any of the moves that are nearly the best.
    pub fn varied(self) -> Self {
        Self {
            whim: VARIED,
            ..self
        }
    }

    /// The position has a legal move.
    #[inline(never)]
    pub fn choose(&mut self, position: &Position<W>, dice: &mut Dice) -> Action<W> {
        let seen = position.blind(0);
        if self.bot == Bot::Random {
            return seen.random_action(self.judge.layout, dice);
        }
        let best = self.rank(&seen, dice);
        if self.bot == Bot::Expert && self.ranked.len() > 1 {
            self.search(&seen, dice)
        } else {
            best
        }
    }

    /// Fills `ranked` with the moves that are noticed, and returns the best.
    #[inline(never)]
    fn rank(&mut self, seen: &Position<W>, dice: &mut Dice) -> Action<W> {
        accelerated(
            #[inline(always)]
            || {
                let layout = self.judge.layout;
                self.actions.clear();
                seen.each_action(
                    layout,
                    #[inline(always)]
                    |action| self.actions.push(action),
                );
                let sure = dice.below(self.actions.len() as u32) as usize;
                let mut best = (f32::MIN, self.actions[sure]);
                self.ranked.clear();
                for (index, &action) in self.actions.iter().enumerate() {
                    if self.bot == Bot::Casual && index != sure && dice.below(100) >= NOTICED {
                        continue;
                    }
                    let mut after = seen.clone();
                    after.foresee(layout, action);
                    // Low moves stir more of the board, and the dice break what ties are left.
                    let worth = if W::IS_LARGE {
                        self.judge.value_out_of_line(&after)
                    } else {
                        self.judge.value(&after)
                    };
                    let value =
                        worth - 0.03 * action.height() as f32 + dice.below(1000) as f32 * self.whim;
                    self.ranked.push((value, action));
                    if value > best.0 {
                        best = (value, action);
                    }
                }
                best.1
            },
        )
    }

    fn search(&mut self, seen: &Position<W>, dice: &mut Dice) -> Action<W> {
        self.ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let candidates: Vec<_> = self
            .ranked
            .iter()
            .take(EXPERT_CANDIDATES)
            .copied()
            .collect();
        let (futures, depth) = match self.judge.is_puzzle {
            true if W::IS_LARGE => (1, EXPERT_LARGE_PUZZLE_DEPTH),
            true => (1, EXPERT_PUZZLE_DEPTH),
            false => (EXPERT_FUTURES, EXPERT_DEPTH),
        };
        // What is plain to see is free of the noise of imagined refills, so it keeps a say.
        let trust_in_sight = if self.judge.is_puzzle { 0.01 } else { 0.3 };
        let first_future = dice.word();
        let mut best = (f32::MIN, candidates[0].1);
        for (at_sight, action) in candidates {
            let total: f32 = (0..futures)
                .map(|future| {
                    self.imagine(
                        seen.blind(first_future.wrapping_add(future)),
                        action,
                        depth,
                        dice,
                    )
                })
                .sum();
            let value = total / futures as f32 + trust_in_sight * at_sight;
            if value > best.0 {
                best = (value, action);
            }
        }
        best.1
    }

    fn imagine(
        &mut self,
        mut position: Position<W>,
        first: Action<W>,
        depth: u32,
        dice: &mut Dice,
    ) -> f32 {
        let layout = self.judge.layout;
        position.play_out_of_line(layout, first);
        let mut played = 1;
        while position.standing.status == Status::Playing {
            let action = self.rank(&position, dice);
            if played == depth {
                return self
                    .ranked
                    .iter()
                    .map(|&(value, _)| value)
                    .fold(f32::MIN, f32::max)
                    - played as f32;
            }
            position.play_out_of_line(layout, action);
            played += 1;
        }
        // Of two wins, the sooner is better even with no limit to spare.
        self.judge.value_out_of_line(&position)
            - if position.standing.status == Status::Won {
                played as f32
            } else {
                0.0
            }
    }
}
