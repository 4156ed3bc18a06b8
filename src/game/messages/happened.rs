//! What the game tells the world outside it.

use bevy::prelude::*;
use serde::Serialize;

use crate::rules::{Assist, Cell, Color, Event, Mode, Move, Piece, Power, Status};

/// A message for an app that embeds the game. `--events` writes each as a line of JSON.
#[derive(Message, Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Happened {
    /// A game was dealt or resumed.
    Start {
        /// The level's id.
        level: String,
        /// The level's mode.
        mode: Mode,
        /// The seed of the deal.
        seed: u64,
        /// How much the refills favour the player.
        assist: Assist,
    },
    /// The player made a move, or used a booster.
    Move {
        /// The level's id.
        level: String,
        /// The move.
        #[serde(rename = "move")]
        mv: Move,
        /// The score once the turn is over.
        score: i64,
        /// `None` in a level with no limit on moves.
        moves_left: Option<u32>,
    },
    /// A move, or the cascade after it, made a match. It follows its `Move` at once.
    Match {
        /// The level's id.
        level: String,
        /// The round of the turn, counted from 1.
        round: u32,
        /// The candies' colour.
        color: Color,
        /// Their cells, in reading order.
        cells: Vec<Cell>,
    },
    /// A special fired. It follows its `Move` at once, among the matches.
    Fire {
        /// The level's id.
        level: String,
        /// The round of the turn, counted from 1.
        round: u32,
        /// Which kind of special.
        special: Power,
        /// Where it stood.
        cell: Cell,
    },
    /// The player took a move back.
    Undo {
        /// The level's id.
        level: String,
        /// The score that the game is back at.
        score: i64,
    },
    /// The game was won or lost. A lost game that is played on ends again.
    End {
        /// The level's id.
        level: String,
        /// Won or lost.
        status: Status,
        /// The final score.
        score: i64,
        /// From 1 to 3 for a win, and 0 for a loss.
        stars: u8,
    },
}

impl Happened {
    /// The matches and the specials among the events of a whole turn.
    pub(crate) fn in_turn(level: &str, events: &[Event]) -> Vec<Self> {
        let mut happened = Vec::new();
        let mut round = 0;
        for event in events {
            match event {
                Event::Round(number) => round = *number,
                Event::Matched { cells, color } => happened.push(Self::Match {
                    level: level.into(),
                    round,
                    color: *color,
                    cells: cells.clone(),
                }),
                // A special makes any number of blasts, but leaves the board once.
                Event::Hit {
                    cell,
                    before,
                    after,
                } if before.piece != after.piece => {
                    if let Some(special) = before.piece.and_then(Piece::power) {
                        happened.push(Self::Fire {
                            level: level.into(),
                            round,
                            special,
                            cell: *cell,
                        });
                    }
                }
                _ => {}
            }
        }
        happened
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        bots::Bot,
        level::{Level, Library},
        rules::Journal,
    };

    #[test]
    fn a_match_and_the_special_in_it_are_each_told_once() {
        let text = r#"(legend: {'s': [Red, StripedRow]},
                       board: ["R s B R", "G B G Y"])"#;
        let mut game = Level::parse("a.ron", text).unwrap().start(0, Assist::OFF);
        let mut journal = Journal::default();
        game.play("c1-d1".parse().unwrap(), &mut journal).unwrap();
        let lines: Vec<_> = Happened::in_turn("a", &journal.events)
            .iter()
            .map(|event| serde_json::to_string(event).unwrap())
            .collect();
        let expected = [
            r#"{"event":"match","level":"a","round":1,"color":"Red","cells":["a1","b1","c1"]}"#,
            r#"{"event":"fire","level":"a","round":1,"special":"Striped","cell":"b1"}"#,
        ];
        assert_eq!(lines[..2], expected);
        assert!(lines[2].contains(r#""round":2"#), "{lines:?}");
    }

    #[test]
    fn the_specials_that_are_told_are_those_that_the_rules_count() {
        for entry in Library::built_in().unwrap().entries {
            let level = entry.level.unwrap();
            let mut game = level.start(1, Assist::OFF);
            let mut told = [0; 4];
            for turn in 0..40 {
                let Some(mv) = Bot::Greedy.choose(&game, turn) else {
                    break;
                };
                let mut journal = Journal::default();
                game.play(mv, &mut journal).unwrap();
                for event in Happened::in_turn(&level.id, &journal.events) {
                    if let Happened::Fire { special, .. } = event {
                        told[special as usize] += 1;
                    }
                }
            }
            assert_eq!(told, game.standing().tally.fired, "{}", level.id);
        }
    }
}
