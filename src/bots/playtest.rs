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
        Assist, Game, Move, Setup, Status,
        chance::Dice,
        cpu::accelerated,
        game::{GameOf, with_width},
        position::Position,
        set::Width,
    },
};

/// A game that is still going after this many moves is no win.
pub const CUT_OFF: u32 = 1000;
/// Scores and leftovers are kept for this many games.
const SAMPLED_GAMES: u64 = 5000;

/// Which deals the bots get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deals {
    /// What a player gets: the level's own deal if it has a `seed`, and otherwise a new one each game.
    AsPlayed,
    /// A new one each game, whatever the level says.
    Many,
    /// This seed's, every game.
    Only(u64),
}

/// By default it measures the game that a player gets: the level's deal, and its tutorial's moves first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playtest {
    pub bot: Bot,
    pub games: u64,
    /// Each game's player, and its deal unless that is fixed, follow from this.
    pub seed: u64,
    pub deals: Deals,
    pub follows_tutorial: bool,
    /// Seconds that a move takes, in a level with a clock.
    pub pace: f64,
    pub assist: Assist,
}

impl Default for Playtest {
    fn default() -> Self {
        Self {
            bot: Bot::Greedy,
            games: 1000,
            seed: 0,
            deals: Deals::AsPlayed,
            follows_tutorial: true,
            pace: 2.0,
            assist: Assist::OFF,
        }
    }
}

/// How every game of a test begins.
struct Opening {
    fixed_seed: Option<u64>,
    taught: Vec<Move>,
}

impl Playtest {
    /// `played` hears how many more games are done, from any thread.
    pub fn run(&self, level: &Level, played: &(dyn Fn(u64) + Sync)) -> Summary {
        self.run_game(level, &level.start(0, self.assist), played)
    }

    /// The win rate over this test's games, or as many of them as half a second allows.
    pub fn at_a_glance(&self, level: &Level) -> WinRate {
        let began = Instant::now();
        let mut total = WinRate { wins: 0, games: 0 };
        while total.games < self.games && began.elapsed() < Duration::from_millis(500) {
            let batch = Self {
                games: total.games.clamp(2, 120),
                seed: total.games,
                ..*self
            }
            .run(level, &|_| {});
            total = WinRate {
                wins: total.wins + batch.wins,
                games: total.games + batch.games,
            };
        }
        total
    }

    /// Plays a variation of a level that differs only in its limits and goals.
    pub fn run_variation(
        &self,
        level: &Level,
        setup: &Setup,
        played: &(dyn Fn(u64) + Sync),
    ) -> Summary {
        Game::new(setup, 0, self.assist)
            .map(|game| self.run_game(level, &game, played))
            .unwrap_or_default()
    }

    /// The seed of the one deal that every game gets, if there is one.
    pub fn fixed_seed(&self, level: &Level) -> Option<u64> {
        match self.deals {
            Deals::AsPlayed => level.seed,
            Deals::Many => None,
            Deals::Only(seed) => Some(seed),
        }
    }

    /// Whether this measures what a level's `win_rate` states: the default bot, in the game that a player gets.
    pub fn measures_win_rate_of(&self, level: &Level) -> bool {
        let usual = Self::default();
        (self.bot, self.assist) == (usual.bot, usual.assist)
            && self.fixed_seed(level) == level.seed
            && (self.follows_tutorial || level.taught_moves().is_empty())
            && (self.pace == usual.pace || level.setup().seconds.is_none())
    }

    /// The game that the bot played from one of [`Summary::sample`]'s seeds.
    pub fn replay(&self, level: &Level, seed: u64) -> Replay {
        let opening = self.opening(level);
        let mut moves = opening.taught.clone();
        with_width!(&level.start(0, self.assist).sized, game => {
            let judge = Judge::new(&game.table.layout);
            self.play_game(game, &opening, &mut self.player(&judge, &opening), seed, Some(&mut moves));
        });
        Replay::of_moves(
            level,
            opening.fixed_seed.unwrap_or(seed),
            self.assist,
            &moves,
        )
    }

    fn opening(&self, level: &Level) -> Opening {
        let taught = if self.follows_tutorial {
            level.taught_moves()
        } else {
            Vec::new()
        };
        Opening {
            fixed_seed: self.fixed_seed(level),
            taught,
        }
    }

    /// On one deal, players who all judged alike would all play the same game.
    fn player<'a, W: Width>(&self, judge: &'a Judge<'a, W>, opening: &Opening) -> Player<'a, W> {
        let player = Player::new(self.bot, judge);
        if opening.fixed_seed.is_some() {
            player.varied()
        } else {
            player
        }
    }

    fn run_game(&self, level: &Level, game: &Game, played: &(dyn Fn(u64) + Sync)) -> Summary {
        let opening = self.opening(level);
        let batch = (self.games / 64).clamp(1, if self.bot == Bot::Random { 4096 } else { 64 });
        let play = |games: Range<u64>| with_width!(&game.sized, game => self.play_batch(game, &opening, games));
        let batches = (0..self.games.div_ceil(batch))
            .into_par_iter()
            .map(|index| play(index * batch..((index + 1) * batch).min(self.games)));
        batches
            .inspect(|summary| played(summary.games))
            .reduce(Summary::default, Summary::merged)
    }

    fn play_batch<W: Width>(
        &self,
        game: &GameOf<W>,
        opening: &Opening,
        games: Range<u64>,
    ) -> Summary {
        let layout = &game.table.layout;
        let judge = Judge::new(layout);
        let mut player = self.player(&judge, opening);
        let mut summary = Summary {
            missing: vec![(0, 0); layout.setup.goals.len()],
            uncleared: vec![0; layout.setup.plots.len()],
            ..Summary::default()
        };
        // Seeds 1 and 2 must not share games.
        let first_seed = Dice::new(self.seed).word() >> 16;
        for index in games {
            let seed = first_seed + index;
            let end = self.play_game(game, opening, &mut player, seed, None);
            summary.add(layout, &end);
            if index < SAMPLED_GAMES {
                summary.add_sample(layout, &end, seed);
            }
        }
        summary
    }

    /// `moves` gets those that the bot chose. As for a player, the clock stands still during the tutorial.
    #[inline(never)]
    fn play_game<W: Width>(
        &self,
        game: &GameOf<W>,
        opening: &Opening,
        player: &mut Player<W>,
        seed: u64,
        mut moves: Option<&mut Vec<Move>>,
    ) -> Position<W> {
        accelerated(
            #[inline(always)]
            || {
                let layout = &game.table.layout;
                let mut dice = Dice::new(!seed);
                let mut position = game.table.deal(opening.fixed_seed.unwrap_or(seed));
                if !opening.taught.is_empty() {
                    position = game.after(position, &opening.taught);
                    // A tutorial that teaches the shuffle says nothing of how cramped the board is.
                    position.standing.tally.reshuffles = 0;
                }
                while position.standing.status == Status::Playing
                    && position.standing.tally.turns < CUT_OFF
                {
                    if layout.setup.seconds.is_some() {
                        let clock = |turns: u32| (f64::from(turns) * self.pace) as u32;
                        let seconds = clock(position.standing.tally.turns + 1)
                            - clock(position.standing.tally.turns);
                        position.wait(layout, seconds);
                        moves
                            .iter_mut()
                            .for_each(|moves| moves.push(Move::Wait(seconds)));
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
                    if W::IS_LARGE {
                        position.play_out_of_line(layout, action)
                    } else {
                        position.play(layout, action)
                    }
                }
                position
            },
        )
    }
}
