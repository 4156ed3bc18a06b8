//! Many games of one level, on every core, with a result that does not depend on how many there are.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use rayon::prelude::*;

use super::{Bot, Summary, WinRate, judge::Judge, player::Player};
use crate::{
    level::{Level, Replay},
    rules::{
        Assist, Game, Move, Setup, Status, chance::Dice, cpu::accelerated, deal::Table, game::with_width,
        position::Position, set::Width,
    },
};

/// A game that is still going after this many moves is no win.
pub const CUT_OFF: u32 = 1000;
/// Scores and leftovers are kept for this many games.
const SAMPLED_GAMES: u64 = 5000;

#[derive(Clone, Copy, Debug)]
pub struct Playtest {
    pub bot: Bot,
    pub games: u64,
    /// Each game's seed follows from this one.
    pub seed: u64,
    /// Seconds that a move takes, in a level with a clock.
    pub pace: f64,
    pub assist: Assist,
}

impl Default for Playtest {
    fn default() -> Self {
        Self { bot: Bot::Greedy, games: 1000, seed: 0, pace: 2.0, assist: Assist::OFF }
    }
}

impl Playtest {
    /// `played` hears how many more games are done, from any thread.
    pub fn run(&self, level: &Level, played: &(dyn Fn(u64) + Sync)) -> Summary {
        self.run_game(&level.start(0, self.assist), played)
    }

    /// The greedy bot's win rate over a thousand games, or as many as half a second allows.
    pub fn at_a_glance(level: &Level) -> WinRate {
        let (began, mut total) = (Instant::now(), WinRate { wins: 0, games: 0 });
        while total.games < Self::default().games && began.elapsed() < Duration::from_millis(500) {
            let batch =
                Self { games: total.games.clamp(10, 120), seed: total.games, ..Self::default() }.run(level, &|_| {});
            total = WinRate { wins: total.wins + batch.wins, games: total.games + batch.games };
        }
        total
    }

    /// Plays a variation of a level that differs only in its limits and goals.
    pub fn run_variation(&self, setup: &Setup, played: &(dyn Fn(u64) + Sync)) -> Summary {
        Game::new(setup, 0, self.assist).map(|game| self.run_game(&game, played)).unwrap_or_default()
    }

    fn run_game(&self, game: &Game, played: &(dyn Fn(u64) + Sync)) -> Summary {
        let batch = (self.games / 64).clamp(1, if self.bot == Bot::Random { 4096 } else { 64 });
        let play = |games: Range<u64>| with_width!(&game.sized, game => self.play_batch(&game.table, games));
        let batches = (0..self.games.div_ceil(batch))
            .into_par_iter()
            .map(|index| play(index * batch..((index + 1) * batch).min(self.games)));
        batches.inspect(|summary| played(summary.games)).reduce(Summary::default, Summary::merged)
    }

    /// The game that the bot played from one of [`Summary::sample`]'s seeds.
    pub fn replay(&self, level: &Level, seed: u64) -> Replay {
        let mut moves = Vec::new();
        with_width!(&level.start(0, self.assist).sized, game => {
            self.play_game(&game.table, &mut Player::new(self.bot, &Judge::new(&game.table.layout)), seed, Some(&mut moves));
        });
        Replay::of_moves(level, seed, self.assist, &moves)
    }

    fn play_batch<W: Width>(&self, table: &Table<W>, games: Range<u64>) -> Summary {
        let judge = Judge::new(&table.layout);
        let mut player = Player::new(self.bot, &judge);
        let setup = &table.layout.setup;
        let mut summary = Summary {
            missing: vec![(0, 0); setup.goals.len()],
            uncleared: vec![0; setup.plots.len()],
            ..Summary::default()
        };
        // Seeds 1 and 2 must not share games.
        let first_seed = Dice::new(self.seed).word() >> 16;
        for index in games {
            let seed = first_seed + index;
            let end = self.play_game(table, &mut player, seed, None);
            summary.add(&table.layout, &end);
            if index < SAMPLED_GAMES {
                summary.add_sample(&table.layout, &end, seed);
            }
        }
        summary
    }

    #[inline(never)]
    fn play_game<W: Width>(
        &self,
        table: &Table<W>,
        player: &mut Player<W>,
        seed: u64,
        mut moves: Option<&mut Vec<Move>>,
    ) -> Position<W> {
        accelerated(
            #[inline(always)]
            || {
                let layout = &table.layout;
                let (mut position, mut dice) = (table.deal(seed), Dice::new(!seed));
                while position.standing.status == Status::Playing && position.standing.tally.turns < CUT_OFF {
                    if layout.setup.seconds.is_some() {
                        let clock = |turns: u32| (f64::from(turns) * self.pace) as u32;
                        let seconds = clock(position.standing.tally.turns + 1) - clock(position.standing.tally.turns);
                        position.wait(layout, seconds);
                        moves.iter_mut().for_each(|moves| moves.push(Move::Wait(seconds)));
                        if position.standing.status != Status::Playing {
                            break;
                        }
                    }
                    // The random bot reads only the legal moves, so it needs no blind copy.
                    let action = if self.bot == Bot::Random {
                        position.random_action(layout, &mut dice)
                    } else {
                        player.choose(&position, &mut dice)
                    };
                    if let Some(moves) = &mut moves {
                        moves.push(action.to_move(layout));
                    }
                    if W::IS_LARGE { position.play_out_of_line(layout, action) } else { position.play(layout, action) }
                }
                position
            },
        )
    }
}
