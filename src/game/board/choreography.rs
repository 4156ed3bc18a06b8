//! Each event of the rules, as motion and sound.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Cast, GoalCounter, Layer,
    cast::{FuseCount, OnBoard, Stagehand},
    falling::Traffic,
    geometry::place,
    motion::Shake,
};
use crate::{
    art::Icon,
    game::{
        locale::figure,
        look::Viewport,
        messages::{BoardChange, Cue, Sound},
        schedule::{Screen, Step, Stepped},
        session::Session,
        tween::tween,
    },
    rules::{Blast, Cell, Color as Candy, Event, Goal, Mode, Piece, Style},
};

/// What the events of a round tell those that follow.
#[derive(Default)]
struct Round {
    number: u32,
    tap: Option<Vec2>,
    /// Seconds until each cell is reached.
    reached: HashMap<Cell, f32>,
    /// The matched cells that rush into a special, and its cell.
    gathered: HashMap<Cell, Cell>,
    /// Where the round's points appear.
    hits: Vec<Vec2>,
    delay: f32,
    shaken: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Cast>()
        .add_systems(OnExit(Screen::Level), clear);
    app.add_step(
        Step::AnimateChanges,
        (perform, count_fuses)
            .run_if(resource_exists::<Session>.and_then(on_message::<BoardChange>)),
    );
}

fn clear(mut commands: Commands, mut cast: ResMut<Cast>, everything: Query<Entity, With<OnBoard>>) {
    *cast = Cast::default();

    everything
        .iter()
        .for_each(|entity| commands.entity(entity).despawn());
}

fn perform(
    mut beats: MessageReader<BoardChange>,
    mut hand: Stagehand,
    (everything, shake): (Query<Entity, With<OnBoard>>, Single<Entity, With<Shake>>),
    (counters, viewport): (Query<(&GoalCounter, &UiGlobalTransform)>, Res<Viewport>),
    mut round: Local<Round>,
) {
    let progress = hand.session.shown.progress();
    let counters: Vec<_> = counters
        .iter()
        .filter_map(|(counter, at)| {
            Some((
                progress
                    .get(counter.0)
                    .filter(|goal| goal.missing > 0)?
                    .goal,
                hand.geometry.to_board(at.translation / viewport.density),
            ))
        })
        .collect();
    let beats: Vec<_> = beats.read().collect();
    // A reset shows the game as it is now, so it stands for every other beat of the frame.
    if let Some(BoardChange::Reset { dealt }) = beats
        .iter()
        .rfind(|beat| matches!(beat, BoardChange::Reset { .. }))
    {
        everything
            .iter()
            .for_each(|entity| hand.commands.entity(entity).despawn());
        return hand.deal(*dealt);
    }
    for beat in beats {
        match beat {
            BoardChange::Reset { .. } => {}
            BoardChange::Refused(mv, why) => hand.refuse(*mv, *why),
            BoardChange::Phase(events) => {
                round.delay = 0.0;
                round.gathered = events
                    .iter()
                    .filter_map(|event| {
                        if let Event::Made { cell, from, .. } = event {
                            Some(from.iter().map(|&from| (from, *cell)))
                        } else {
                            None
                        }
                    })
                    .flatten()
                    .collect();
                let mut traffic = Traffic::default();
                // Where pieces circled, the steps that are told do not lead to where they are.
                let has_circled = events
                    .iter()
                    .any(|event| matches!(event, Event::Circled(_)));
                for event in events {
                    let is_step = matches!(
                        event,
                        Event::Moved { .. } | Event::Entered { .. } | Event::Delivered(_)
                    );
                    if !(has_circled && is_step) {
                        hand.play(event, &mut round, &mut traffic, &counters);
                    }
                }
                traffic.show(&mut hand, round.delay);
            }
        }
    }
    if std::mem::take(&mut round.shaken) && !hand.profile.settings.reduced_motion {
        let reach = hand.theme.shake;
        hand.commands
            .entity(*shake)
            .insert(tween(0.0, 0.3, 1.0, move |t| {
                Shake(Vec2::new((t * 40.0).sin(), (t * 31.0).sin()) * reach * (1.0 - t))
            }));
    }
}

fn count_fuses(
    session: Res<Session>,
    cast: Res<Cast>,
    children: Query<&Children>,
    mut counts: Query<&mut Text2d, With<FuseCount>>,
) {
    for (cell, tile) in session
        .shown
        .tiles()
        .take(if counts.is_empty() { 0 } else { usize::MAX })
    {
        let Some((Piece::Candy(_, Style::Fuse(turns)), &entity)) =
            tile.piece.zip(cast.get(&(cell, Layer::Piece)))
        else {
            continue;
        };
        let mut texts = counts.iter_many_mut(children.relationship_sources::<Children>(entity));
        while let Some(mut text) = texts.fetch_next() {
            text.0 = turns.to_string();
        }
    }
}

impl Stagehand<'_, '_> {
    fn play(
        &mut self,
        event: &Event,
        round: &mut Round,
        traffic: &mut Traffic,
        counters: &[(Goal, Vec2)],
    ) {
        let mode = self.session.level.setup().mode;
        match *event {
            Event::Swapped(from, to) => {
                self.glide(
                    Layer::Piece,
                    &[(from, to), (to, from)],
                    (0.0, self.theme.swap),
                    0.0,
                );
                self.cue(Sound::Swap, 0.0);
            }
            Event::Tapped(cell) => round.tap = Some(place(cell)),
            Event::Missed(cell) => {
                self.miss(cell);
                if let Some(seconds) = self
                    .session
                    .level
                    .setup()
                    .seconds
                    .map(|_| self.session.level.setup().miss_seconds)
                {
                    self.float(
                        format!("-{seconds}"),
                        place(cell),
                        Color::srgb(1.0, 0.4, 0.4),
                        0.0,
                    );
                }
            }
            Event::Round(number) => {
                round.number = number;
                round.reached.clear();
            }
            Event::Matched { ref cells, color } => self.matched(cells, color, round),
            Event::Combined { at, .. } => {
                self.ring(place(at), 4.0, (0.0, self.theme.ring * 2.0));
                self.cue(Sound::Combo, 0.0);
                (round.delay, round.shaken) = (self.theme.ring, true);
            }
            Event::Converted { cell, piece } => {
                let (delay, old) = (round.delay, self.rest(cell, Layer::Piece));
                self.retire(cell, Layer::Piece)
                    .into_iter()
                    .for_each(|entity| {
                        self.animate(entity, true, (delay, 0.05), move |t| old.scaled(1.0 - t))
                    });
                let entity = self.show_piece(cell, piece);
                self.appear(entity, old, delay, true);
                self.shards(old.at, Color::WHITE, delay, 4);
                self.cue(Sound::SpecialMade, delay);
                round.delay += 0.05 / (1.0 + 4.0 * delay);
            }
            Event::Fired {
                from,
                blast,
                ref cells,
            } => {
                let delay = round
                    .reached
                    .get(&from)
                    .map_or(round.delay, |reached| (reached + 0.05).min(2.0));
                round.shaken |=
                    matches!(blast, Blast::Square(_) | Blast::Everything | Blast::Hammer);
                let times = self.blast(from, blast, cells, delay);
                for (&cell, time) in cells.iter().zip(times) {
                    round
                        .reached
                        .entry(cell)
                        .and_modify(|earlier| *earlier = earlier.min(time))
                        .or_insert(time);
                }
            }
            Event::Hit {
                cell,
                before,
                after,
            } => {
                let brushed = || {
                    cell.neighbors()
                        .filter_map(|next| round.reached.get(&next).copied())
                        .reduce(f32::min)
                };
                let delay = round
                    .reached
                    .get(&cell)
                    .copied()
                    .or_else(brushed)
                    .unwrap_or(0.0);
                round.hits.push(place(cell));
                self.strip(cell, &before, &after, delay, counters);
                if let Some(piece) = before.piece.filter(|_| after.piece.is_none()) {
                    self.remove(
                        cell,
                        piece,
                        delay,
                        round.gathered.get(&cell).copied(),
                        counters,
                    );
                }
            }
            Event::Made {
                cell,
                piece,
                ref from,
            } => {
                let (entity, rest) = (self.show_piece(cell, piece), self.rest(cell, Layer::Piece));
                let delay = round.reached.get(&cell).copied().unwrap_or(0.0) + self.theme.gather;
                self.appear(entity, rest, delay, true);
                if !from.is_empty() {
                    self.ring(rest.at, 2.2, (delay, self.theme.ring * 2.0));
                    self.cue(Sound::SpecialMade, delay);
                }
            }
            Event::Moved { path, ref steps } => traffic.moved(self, path, steps),
            Event::Circled(ref pieces) => self.circle(pieces, round.delay),
            Event::Entered { cell, piece } => traffic.entered(self, cell, piece),
            Event::Delivered(cell) => {
                round.hits.push(place(cell));
                traffic.delivered(self, cell);
            }
            Event::Scored { points, .. } => {
                let hits = std::mem::take(&mut round.hits);
                if points != 0 && !hits.is_empty() {
                    self.float(
                        figure(points),
                        round
                            .tap
                            .take()
                            .unwrap_or(hits.iter().sum::<Vec2>() / hits.len() as f32),
                        Color::WHITE,
                        0.0,
                    );
                }
            }
            Event::Bonus(points) if points != 0 => self.float(
                format!("{points:+}"),
                self.geometry.middle(),
                Color::srgb(1.0, 0.87, 0.2),
                0.0,
            ),
            Event::Conveyed(ref steps) => {
                [Layer::Piece, Layer::Over]
                    .into_iter()
                    .for_each(|layer| self.glide(layer, steps, (0.0, self.theme.belt), 0.0));
                self.cue(Sound::Conveyor, 0.0);
                round.delay = self.theme.belt;
            }
            Event::ChocolateGrew(cell) => {
                let (eaten, rest) = (self.rest(cell, Layer::Piece), self.rest(cell, Layer::Over));
                self.retire(cell, Layer::Piece)
                    .into_iter()
                    .for_each(|entity| {
                        self.animate(entity, true, (0.0, self.theme.clear), move |t| {
                            eaten.scaled(1.0 - t * t)
                        })
                    });
                let entity = self.show(cell, Layer::Over, Icon::Chocolate.into());
                self.appear(entity, rest, 0.0, true);
                self.cue(Sound::ChocolateGrow, 0.0);
            }
            Event::FusesBurned { shortest: ..=3 } => self.cue(Sound::Fuse, 0.0),
            Event::Reshuffled(ref colors) => self.reshuffle(colors, mode),
            Event::Finale => round.delay = self.theme.banner,
            Event::Ended { .. } => self.hold_turn((0.0, self.theme.float)),
            Event::Picked(_) | Event::Bonus(_) | Event::FusesBurned { .. } => {}
        }
    }

    fn matched(&mut self, cells: &[Cell], candy: Candy, round: &mut Round) {
        let mode = self.session.level.setup().mode;
        for &cell in cells {
            let tap = round.tap.unwrap_or(place(cell));
            round.reached.insert(
                cell,
                if mode == Mode::Pop {
                    tap.distance(place(cell)) * self.theme.ripple
                } else {
                    0.0
                },
            );
            if mode == Mode::Cross {
                self.ribbon(tap, place(cell), candy);
            }
        }
        let sound = match (mode, cells.len()) {
            (Mode::Swap, ..4) => Sound::Match,
            (Mode::Swap, _) => Sound::MatchBig,
            (Mode::Pop, ..7) => Sound::Pop,
            (Mode::Pop, _) => Sound::PopBig,
            (Mode::Cross, _) => Sound::Cross,
        };
        let step = if mode == Mode::Swap {
            round.number.saturating_sub(1)
        } else {
            (cells.len() as u32).saturating_sub(2) % 5
        };
        self.cues.write(Cue {
            step,
            ..sound.into()
        });
    }
}
