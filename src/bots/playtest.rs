//! Playing many games of one level on every core, with a result that is the same on any number.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use rayon::prelude::*;

use super::{
    evaluator::Evaluator,
    player::{Bot, Player},
    summary::Summary,
    win_rate::WinRate,
};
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

/// A game that is still going after this many moves is stopped, and is neither won nor lost.
pub const CUT_OFF: u32 = 1000;
/// Scores and uncleared cells are kept for this many games.
const SAMPLED_GAMES: u64 = 5000;

/// A test is split into at least this many batches, if it has the games, to keep every core busy.
const MIN_BATCHES: u64 = 64;
/// The most games in a batch. Progress is reported after each.
const MAX_BATCH: u64 = 64;
/// The same for the random bot, whose games are far quicker.
const MAX_RANDOM_BATCH: u64 = 4096;

/// How long [`Playtest::estimate_win_rate`] goes on starting rounds of games.
const ESTIMATE_TIME: Duration = Duration::from_millis(500);
/// The games in its first round. Each later round doubles the total, until rounds are full.
const ESTIMATE_FIRST_ROUND: u64 = 2;
const ESTIMATE_FULL_ROUND: u64 = 120;

/// Which deals the bots get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deals {
    /// What a player gets: the level's own deal if it has a `seed`, or else a new one each game.
    AsPlayed,
    /// A new one each game, whatever the level says.
    Many,
    /// This seed's, every game.
    Only(u64),
}

/// The settings for having a bot play a level many times.
///
/// The default measures the game that a player gets, with the level's own deal and its tutorial's
/// moves, over 1,000 games of the greedy bot. The same settings always give the same result.
///
/// ```
/// use sugarfall::{bots::{Bot, Playtest}, level::Level, rules::Status};
///
/// let level = Level::parse("demo", "(size: (7, 7), moves: 10, goals: [Collect(Red, 20)])")?;
/// let greedy = Playtest { games: 200, ..Playtest::default() };
/// let random = Playtest { bot: Bot::Random, ..greedy };
///
/// let summary = random.run(&level, &|_games_done| {});
/// assert!(summary.wins < greedy.run(&level, &|_| {}).wins);
///
/// // Any sampled game can be played again, to see what went wrong.
/// let lost = summary.sample.iter().find(|game| !game.won).unwrap();
/// let replay = random.replay(&level, lost.seed);
/// assert_eq!(replay.outcome().unwrap().standing().status, Status::Lost);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playtest {
    /// Who plays.
    pub bot: Bot,
    /// How many games to play.
    pub games: u64,
    /// The bot's random choices in each game, and the deal unless that is fixed, follow from this.
    pub seed: u64,
    /// Whether the games share one deal.
    pub deals: Deals,
    /// Whether each game begins with the moves that the level's tutorial teaches.
    pub follows_tutorial: bool,
    /// Seconds that a move takes, in a level with a clock.
    pub pace: f64,
    /// The assist that every game is played with.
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
    tutorial_moves: Vec<Move>,
}

impl Playtest {
    /// Plays the games. `on_progress` is told, from any thread, how many more of them are done.
    pub fn run(&self, level: &Level, on_progress: &(dyn Fn(u64) + Sync)) -> Summary {
        self.play_all(level, &level.start(0, self.assist), on_progress)
    }

    /// A quick estimate of the win rate, from about as many games as half a second allows.
    ///
    /// It stops sooner once it has played [`games`](Self::games), and does not use
    /// [`seed`](Self::seed).
    pub fn estimate_win_rate(&self, level: &Level) -> WinRate {
        let began = Instant::now();
        let mut total = WinRate { wins: 0, games: 0 };
        while total.games < self.games && began.elapsed() < ESTIMATE_TIME {
            let round = Self {
                games: total.games.clamp(ESTIMATE_FIRST_ROUND, ESTIMATE_FULL_ROUND),
                seed: total.games,
                ..*self
            };
            let summary = round.run(level, &|_| {});
            total.wins += summary.wins;
            total.games += summary.games;
        }
        total
    }

    /// Like [`run`](Self::run), with a `setup` that differs from the level's in limits and goals.
    ///
    /// If that setup cannot be dealt, the summary has no games.
    pub fn run_variation(
        &self,
        level: &Level,
        setup: &Setup,
        on_progress: &(dyn Fn(u64) + Sync),
    ) -> Summary {
        match Game::new(setup, 0, self.assist) {
            Ok(game) => self.play_all(level, &game, on_progress),
            Err(_) => Summary::default(),
        }
    }

    /// The seed of the one deal that every game gets, if there is one.
    pub fn fixed_seed(&self, level: &Level) -> Option<u64> {
        match self.deals {
            Deals::AsPlayed => level.seed,
            Deals::Many => None,
            Deals::Only(seed) => Some(seed),
        }
    }

    /// Whether this measures what a level's `win_rate` states: the default bot's rate in the game
    /// that a player gets.
    pub fn measures_win_rate_of(&self, level: &Level) -> bool {
        let usual = Self::default();
        self.bot == usual.bot
            && self.assist == usual.assist
            && self.fixed_seed(level) == level.seed
            && (self.follows_tutorial || level.taught_moves().is_empty())
            && (self.pace == usual.pace || level.setup().seconds.is_none())
    }

    /// The game that the bot played from one of [`Summary::sample`]'s seeds.
    pub fn replay(&self, level: &Level, seed: u64) -> Replay {
        let opening = self.opening(level);
        let game = level.start(0, self.assist);
        let moves = with_width!(&game.sized, game => self.record_game(game, &opening, seed));
        let deal_seed = opening.fixed_seed.unwrap_or(seed);
        Replay::of_moves(level, deal_seed, self.assist, &moves)
    }

    fn opening(&self, level: &Level) -> Opening {
        let tutorial_moves = if self.follows_tutorial {
            level.taught_moves()
        } else {
            Vec::new()
        };
        Opening {
            fixed_seed: self.fixed_seed(level),
            tutorial_moves,
        }
    }

    fn player<'a, W: Width>(
        &self,
        evaluator: &'a Evaluator<'a, W>,
        opening: &Opening,
    ) -> Player<'a, W> {
        let player = Player::new(self.bot, evaluator);
        // On one deal, players who all judged alike would all play the same game.
        if opening.fixed_seed.is_some() {
            player.varied()
        } else {
            player
        }
    }

    /// Plays the batches in parallel. `game` gives the rules, and is dealt again for each game.
    fn play_all(&self, level: &Level, game: &Game, on_progress: &(dyn Fn(u64) + Sync)) -> Summary {
        let opening = self.opening(level);
        let max_batch = match self.bot {
            Bot::Random => MAX_RANDOM_BATCH,
            _ => MAX_BATCH,
        };
        let batch_size = (self.games / MIN_BATCHES).clamp(1, max_batch);
        let run_batch = |index: u64| {
            let first = index * batch_size;
            let games = first..(first + batch_size).min(self.games);
            let summary = with_width!(&game.sized, game => self.play_batch(game, &opening, games));
            on_progress(summary.games);
            summary
        };
        (0..self.games.div_ceil(batch_size))
            .into_par_iter()
            .map(run_batch)
            .reduce(Summary::default, Summary::merged)
    }

    fn play_batch<W: Width>(
        &self,
        game: &GameOf<W>,
        opening: &Opening,
        games: Range<u64>,
    ) -> Summary {
        let layout = &game.dealer.layout;
        let evaluator = Evaluator::new(layout);
        let mut player = self.player(&evaluator, opening);
        let mut summary = Summary::empty(&layout.setup);
        // The test's seed is scrambled, so that tests with seeds 1 and 2 share no games.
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

    /// Every move of one game, the tutorial's first.
    fn record_game<W: Width>(&self, game: &GameOf<W>, opening: &Opening, seed: u64) -> Vec<Move> {
        let evaluator = Evaluator::new(&game.dealer.layout);
        let mut player = self.player(&evaluator, opening);
        let mut moves = opening.tutorial_moves.clone();
        self.play_game(game, opening, &mut player, seed, Some(&mut moves));
        moves
    }

    /// Plays one game and returns its last position. The bot's moves and waits go to `record`.
    #[inline(never)]
    fn play_game<W: Width>(
        &self,
        game: &GameOf<W>,
        opening: &Opening,
        player: &mut Player<W>,
        seed: u64,
        record: Option<&mut Vec<Move>>,
    ) -> Position<W> {
        accelerated(
            #[inline(always)]
            || self.play_game_inline(game, opening, player, seed, record),
        )
    }

    #[inline(always)]
    fn play_game_inline<W: Width>(
        &self,
        game: &GameOf<W>,
        opening: &Opening,
        player: &mut Player<W>,
        seed: u64,
        mut record: Option<&mut Vec<Move>>,
    ) -> Position<W> {
        let layout = &game.dealer.layout;
        let mut dice = Dice::new(!seed);
        let mut position = game.dealer.deal(opening.fixed_seed.unwrap_or(seed));
        if !opening.tutorial_moves.is_empty() {
            // As for a player, the clock stands still during the tutorial.
            position = game.after(position, &opening.tutorial_moves);
            // A tutorial that teaches the shuffle says nothing of how cramped the board is.
            position.standing.tally.reshuffles = 0;
        }
        while position.standing.status == Status::Playing && position.standing.tally.turns < CUT_OFF
        {
            if layout.setup.seconds.is_some() {
                let seconds = self.seconds_for_turn(position.standing.tally.turns);
                position.wait(layout, seconds);
                if let Some(moves) = &mut record {
                    moves.push(Move::Wait(seconds));
                }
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
            if let Some(moves) = &mut record {
                moves.push(action.to_move(layout));
            }
            if W::IS_LARGE {
                position.play_out_of_line(layout, action);
            } else {
                position.play(layout, action);
            }
        }
        position
    }

    /// The whole seconds that the next turn takes. At a pace of 1.5 they run 1, 2, 1, 2 and so on.
    #[inline(always)]
    fn seconds_for_turn(&self, turns_played: u32) -> u32 {
        let elapsed_after = |turns: u32| (f64::from(turns) * self.pace) as u32;
        elapsed_after(turns_played + 1) - elapsed_after(turns_played)
    }
}
