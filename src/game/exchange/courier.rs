//! All that the game needs of a platform, to pass files and links in and out.

use std::sync::{
    Mutex,
    mpsc::{Receiver, Sender, channel},
};

use bevy::prelude::Resource;

use crate::{game::runtime::Waker, level::Site};

/// Every call returns at once. If the player cancels, or the platform has itself shown what
/// happened, there is no reply.
pub trait Courier: Send + Sync {
    /// Where links lead. With `None`, the game offers none.
    fn site(&self) -> Option<Site>;

    fn share_link(&self, address: String, reply: Reply);

    /// Lets the player keep a file, and suggests this name for it.
    fn save_file(&self, name: String, contents: String, reply: Reply);

    /// Lets the player choose a file, and reads no more of it than this.
    fn open_file(&self, most_bytes: u32, reply: Reply);
}

/// What came of a call of a [`Courier`].
pub enum Answer {
    Copied,
    NotCopied,
    Saved,
    NotSaved,
    Opened(Vec<u8>),
    NotOpened,
}

/// Takes an answer to the game, from anywhere.
pub struct Reply {
    answers: Sender<Answer>,
    waker: Waker,
}

impl Reply {
    pub fn send(self, answer: Answer) {
        // It fails only once the game has closed.
        let _ = self.answers.send(answer);
        self.waker.wake();
    }
}

/// The courier in use, and its answers. A platform that has none has no such resource.
#[derive(Resource)]
pub struct Exchange {
    pub courier: Box<dyn Courier>,
    sender: Sender<Answer>,
    answers: Mutex<Receiver<Answer>>,
}

impl Exchange {
    pub fn new(courier: impl Courier + 'static) -> Self {
        let (sender, answers) = channel();
        Self {
            courier: Box::new(courier),
            sender,
            answers: Mutex::new(answers),
        }
    }

    pub(super) fn reply(&self, waker: &Waker) -> Reply {
        Reply {
            answers: self.sender.clone(),
            waker: waker.clone(),
        }
    }

    pub(super) fn next_answer(&self) -> Option<Answer> {
        self.answers.lock().ok()?.try_recv().ok()
    }
}
