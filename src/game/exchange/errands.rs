//! What the game asks of the courier, and what it makes of the answers.

use bevy::prelude::*;

use super::courier::{Answer, Exchange};
use crate::{
    game::{
        messages::{Done, Errand, Navigation, Notice, Trouble},
        player::Profile,
        runtime::{Waker, clock},
        session::InPlay,
        storage::{Contents, read_save, write_save},
    },
    level::{Link, LinkError},
};

/// A save is far smaller, even with a long game of every way in it.
const LARGEST_PROGRESS_FILE: u32 = 16 << 20;

pub fn send(
    mut navigations: MessageReader<Navigation>,
    exchange: Res<Exchange>,
    waker: Res<Waker>,
    profile: Res<Profile>,
    game: Option<InPlay>,
    mut notices: MessageWriter<Notice>,
) {
    for navigation in navigations.read() {
        let Navigation::Run(errand) = navigation else {
            continue;
        };
        let courier = &exchange.courier;
        let reply = exchange.reply(&waker);
        match errand {
            Errand::Export => {
                let name = format!("sugarfall-progress-{}.json", clock::today());
                courier.save_file(name, write_save(&profile), reply);
            }
            Errand::Import => courier.open_file(LARGEST_PROGRESS_FILE + 1, reply),
            Errand::Share => match address_of(game.as_ref(), &exchange) {
                Some(Ok(address)) => courier.share_link(address, reply),
                Some(Err(_)) => {
                    notices.write(Notice::Trouble(Trouble::TooLargeToShare));
                }
                None => {}
            },
        }
    }
}

/// A link to the same deal of the same level. It is `None` with no game or no site.
fn address_of(game: Option<&InPlay>, exchange: &Exchange) -> Option<Result<String, LinkError>> {
    let game = game?;
    let replay = &game.history.replay;
    let link = Link {
        level: game.session.level.clone(),
        seed: Some(replay.seed),
        assist: replay.assist,
    };
    Some(link.address(&exchange.courier.site()?))
}

pub fn receive(
    exchange: Res<Exchange>,
    mut profile: ResMut<Profile>,
    mut notices: MessageWriter<Notice>,
) {
    while let Some(answer) = exchange.next_answer() {
        notices.write(match answer {
            Answer::Copied => Notice::Done(Done::Copied),
            Answer::NotCopied => Notice::Trouble(Trouble::NotCopied),
            Answer::Saved => Notice::Done(Done::Exported),
            Answer::NotSaved => Notice::Trouble(Trouble::NotExported),
            Answer::NotOpened => Notice::Trouble(Trouble::NotProgress),
            Answer::Opened(bytes) => match progress_in(&bytes) {
                Ok(imported) => {
                    profile.import(&imported);
                    Notice::Done(Done::Imported)
                }
                Err(trouble) => Notice::Trouble(trouble),
            },
        });
    }
}

fn progress_in(file: &[u8]) -> Result<Profile, Trouble> {
    if file.len() > LARGEST_PROGRESS_FILE as usize {
        return Err(Trouble::NotProgress);
    }
    match read_save(file) {
        Contents::Whole(profile) => Ok(profile),
        Contents::Damaged(_) => Err(Trouble::NotProgress),
        Contents::Newer => Err(Trouble::NewerProgress),
    }
}
