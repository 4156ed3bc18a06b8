//! Starts a level from a picture, plays it, and compares the result with another picture.
//!
//! A line break or `/` ends a row, and spaces divide its cells. Rows before a `~` wait `above`.
//! A cell is one or more marks, so `R=i2j` is a Red `StripedRow` under `Ice(2)` on `Jelly(1)`.
//! A number that is left out is 1. Exits, portals and belts are drawn only in the opening.
//!
//! ```text
//! R O Y G B P C M W T  colours    =  StripedRow      i  Ice          j  Jelly
//! .  a dealt candy                |  StripedColumn   l  Lock         x  Exit
//! -  an empty cell                @  Wrapped         f  Frosting     p  Portal
//! _  a hole                       %  Bee             h  Chocolate    o  PortalOut
//! s  Swirl                        *  Rainbow         u  Fountain     < > ^ v  Conveyor
//! c  Cherry                       !  Fuse            #  Stone
//! ```
//!
//! A level needs a legal move to start and to go on, which is all that a spare `T|` is for.

use sugarfall::{
    level::Level,
    rules::{Assist, Ending, Event, Game, IllegalMove, Journal, Move, Status},
};

const MARKS: [(char, &str); 34] = [
    ('R', "Red"),
    ('O', "Orange"),
    ('Y', "Yellow"),
    ('G', "Green"),
    ('B', "Blue"),
    ('P', "Purple"),
    ('C', "Cyan"),
    ('M', "Magenta"),
    ('W', "White"),
    ('T', "Toffee"),
    ('-', "Empty"),
    ('s', "Swirl"),
    ('c', "Cherry"),
    ('=', "StripedRow"),
    ('|', "StripedColumn"),
    ('@', "Wrapped"),
    ('%', "Bee"),
    ('*', "Rainbow"),
    ('!', "Fuse(1)"),
    ('i', "Ice(1)"),
    ('l', "Lock"),
    ('f', "Frosting(1)"),
    ('h', "Chocolate"),
    ('u', "Fountain"),
    ('#', "Stone"),
    ('j', "Jelly(1)"),
    ('x', "Exit"),
    ('p', "Portal(1)"),
    ('o', "PortalOut(1)"),
    ('<', "Conveyor(Left)"),
    ('>', "Conveyor(Right)"),
    ('^', "Conveyor(Up)"),
    ('v', "Conveyor(Down)"),
    ('_', "Hole"),
];

/// The legend words for the marks of one cell.
fn words(cell: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for mark in cell.chars() {
        if mark.is_ascii_digit() {
            let word = words.last_mut().unwrap();
            *word = word.replace('1', &mark.to_string());
        } else {
            let (_, word) = MARKS.iter().find(|(known, _)| *known == mark).unwrap();
            words.push(word.to_string());
        }
    }
    words
}

fn rows(picture: &str) -> impl Iterator<Item = Vec<&str>> {
    picture
        .split(['\n', '/'])
        .map(|row| row.split_whitespace().collect::<Vec<_>>())
        .filter(|row| !row.is_empty())
}

/// The picture's rows as a level file has them. Each cell that needs a legend entry gets its own.
fn level_rows(picture: &str, legend: &mut Vec<String>) -> Vec<String> {
    let mut written = Vec::new();
    for row in rows(picture) {
        let mut line = String::new();
        for cell in row {
            if matches!(cell, "." | "-" | "_") {
                line.push_str(cell);
            } else {
                let character = ('一'..).nth(legend.len()).unwrap();
                legend.push(format!("'{character}': [{}]", words(cell).join(", ")));
                line.push(character);
            }
        }
        written.push(line);
    }
    written
}

/// The text of a level with these fields. It neither refills nor reshuffles unless they say so.
pub fn level_text(fields: &str, picture: &str) -> String {
    let (above, board) = picture.split_once('~').unwrap_or(("", picture));
    let mut legend = Vec::new();
    let mut text = format!("(board: {:?}, ", level_rows(board, &mut legend));
    if !above.is_empty() {
        text += &format!("above: {:?}, ", level_rows(above, &mut legend));
    }
    if !fields.contains("refill:") {
        text += "refill: Off, ";
    }
    if !fields.contains("reshuffle:") {
        text += "reshuffle: false, ";
    }
    format!("{text}legend: {{{}}}, {fields})", legend.join(", "))
}

/// A game, and the events of the moves that were last played in it.
pub struct Case {
    pub game: Game,
    pub events: Vec<Event>,
}

pub fn start(fields: &str, picture: &str) -> Case {
    Case::new(&crate::level(&level_text(fields, picture)), 0, Assist::OFF)
}

/// The same level from many seeds, for a rule that leaves something to chance.
pub fn start_many(fields: &str, picture: &str) -> Vec<Case> {
    let level = crate::level(&level_text(fields, picture));
    (0..30)
        .map(|seed| Case::new(&level, seed, Assist::OFF))
        .collect()
}

impl Case {
    pub fn new(level: &Level, seed: u64, assist: Assist) -> Self {
        Self {
            game: level.start(seed, assist),
            events: Vec::new(),
        }
    }

    #[track_caller]
    pub fn play(&mut self, moves: &str) -> &mut Self {
        let mut journal = Journal::default();
        for next in Move::parse_line(moves).unwrap() {
            assert_eq!(self.game.play(next, &mut journal), Ok(()), "{next}");
        }
        self.events = journal.events;
        self
    }

    /// The move is illegal for this reason, and changes nothing.
    #[track_caller]
    pub fn refuses(&mut self, illegal: &str, reason: IllegalMove) -> &mut Self {
        let before = self.game.snapshot();
        let result = self
            .game
            .play(illegal.parse().unwrap(), &mut Journal::default());
        assert_eq!(result, Err(reason));
        assert_eq!(self.game.snapshot(), before);
        self
    }

    #[track_caller]
    pub fn shows(&mut self, picture: &str) -> &mut Self {
        let expected: Vec<Vec<_>> = rows(picture)
            .map(|row| row.into_iter().map(|cell| sorted(words(cell))).collect())
            .collect();
        assert_eq!(self.board(), expected);
        self
    }

    #[track_caller]
    pub fn scores(&mut self, points: i64) -> &mut Self {
        assert_eq!(self.game.standing().score, points);
        self
    }

    #[track_caller]
    pub fn has_moves(&mut self, moves: u32) -> &mut Self {
        assert_eq!(self.game.standing().moves_left, Some(moves));
        self
    }

    #[track_caller]
    pub fn has_seconds(&mut self, seconds: u32) -> &mut Self {
        assert_eq!(self.game.standing().seconds_left, Some(seconds));
        self
    }

    /// What each goal still lacks, in the level's order.
    #[track_caller]
    pub fn lacks(&mut self, expected: &[i64]) -> &mut Self {
        let progress = self.game.progress();
        let missing: Vec<_> = progress.iter().map(|goal| goal.missing).collect();
        assert_eq!(missing, expected);
        self
    }

    #[track_caller]
    pub fn goes_on(&mut self) -> &mut Self {
        assert_eq!(self.game.standing().ending, None);
        assert_eq!(self.game.standing().status, Status::Playing);
        self
    }

    #[track_caller]
    pub fn ends(&mut self, status: Status, ending: Ending) -> &mut Self {
        assert_eq!(self.game.standing().ending, Some(ending));
        assert_eq!(self.game.standing().status, status);
        self
    }

    /// The names of the cells that have all of these marks, in reading order.
    pub fn cells_with(&self, marks: &str) -> Vec<String> {
        let wanted = words(marks);
        let mut cells = Vec::new();
        for (row, number) in self.board().iter().zip(1..) {
            for (cell, letter) in row.iter().zip('a'..) {
                if wanted
                    .iter()
                    .all(|word| cell.split(' ').any(|has| has == word))
                {
                    cells.push(format!("{letter}{number}"));
                }
            }
        }
        cells
    }

    pub fn count(&self, marks: &str) -> usize {
        self.cells_with(marks).len()
    }

    /// Each cell's words, in the form that [`Self::shows`] compares.
    fn board(&self) -> Vec<Vec<String>> {
        let setup = self.game.setup();
        let mut cells = Vec::new();
        for cell in setup.places() {
            let Some(tile) = self.game.tile(cell) else {
                cells.push("Hole".into());
                continue;
            };
            let mut words: Vec<_> = tile.words().iter().map(ToString::to_string).collect();
            if tile.piece.is_none() && tile.block.is_none() {
                words.push("Empty".into());
            }
            cells.push(sorted(words));
        }
        cells.chunks(setup.width.into()).map(Vec::from).collect()
    }
}

fn sorted(mut words: Vec<String>) -> String {
    words.sort();
    words.join(" ")
}
