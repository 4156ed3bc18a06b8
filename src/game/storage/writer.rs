//! Empties the outbox on a thread of its own, so that no frame waits for storage. Nothing else
//! knows that there is a thread.

use std::{
    sync::{
        Mutex,
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread,
    time::Duration,
};

use bevy::prelude::Resource;

use super::{
    outbox::{Change, Outbox},
    replays::Record,
};
use crate::{
    game::{
        messages::{Happened, Trouble},
        player::Profile,
        runtime::{Waker, lower_thread_priority},
    },
    level::Replay,
};

const RETRY_AFTER: Duration = Duration::from_secs(2);

/// Takes what is to be stored, and returns at once. What storage refuses is tried again until it
/// is written.
#[derive(Resource)]
pub struct Writer {
    tasks: Sender<Task>,
    troubles: Mutex<Receiver<Trouble>>,
}

enum Task {
    Write(Change),
    /// It is answered when everything before it has been tried.
    Flush(Sender<()>),
}

impl Writer {
    pub(super) fn start(outbox: Outbox, trouble_at_launch: Option<Trouble>, waker: Waker) -> Self {
        let (tasks, inbox) = channel();
        let (sender, troubles) = channel();
        let mut reporter = TroubleReporter {
            sender,
            reported: Vec::new(),
            waker,
        };
        if let Some(trouble) = trouble_at_launch {
            reporter.report(trouble);
        }
        thread::spawn(move || {
            lower_thread_priority();
            keep_writing(&inbox, outbox, reporter);
        });
        Self {
            tasks,
            troubles: Mutex::new(troubles),
        }
    }

    pub(super) fn save(&self, profile: Profile) {
        self.write(Change::Profile(profile.into()));
    }

    pub fn save_recent_replay(&self, replay: &Replay) {
        self.write(Change::RecentReplay(replay.clone().into()));
    }

    pub fn save_best_replay(&self, record: Record, replay: &Replay) {
        self.write(Change::BestReplay(record, replay.clone().into()));
    }

    /// Writes an entry of the storage, or with no contents removes it.
    pub fn put_entry(&self, name: String, contents: Option<String>) {
        self.write(Change::Entry(name, contents));
    }

    pub(super) fn log(&self, event: &Happened) {
        self.write(Change::Event(event.clone()));
    }

    /// Waits until all that was sent, and all that failed before, has been tried.
    pub fn flush(&self) {
        let (answer, done) = channel();
        self.send(Task::Flush(answer));
        // It fails only if the thread has died, and then there is nothing to wait for.
        let _ = done.recv();
    }

    /// Each kind of trouble comes once.
    pub(super) fn next_trouble(&self) -> Option<Trouble> {
        self.troubles.lock().ok()?.try_recv().ok()
    }

    fn write(&self, change: Change) {
        self.send(Task::Write(change));
    }

    fn send(&self, task: Task) {
        self.tasks
            .send(task)
            .expect("the writer's thread lives as long as the game");
    }
}

/// Some exits run no last frame: the system's own Quit, or a lost GPU.
impl Drop for Writer {
    fn drop(&mut self) {
        self.flush();
    }
}

/// Tells the game of each kind of trouble, once.
struct TroubleReporter {
    sender: Sender<Trouble>,
    reported: Vec<Trouble>,
    waker: Waker,
}

impl TroubleReporter {
    fn report(&mut self, trouble: Trouble) {
        if self.reported.contains(&trouble) {
            return;
        }
        self.reported.push(trouble);
        // It fails only once the game has closed.
        let _ = self.sender.send(trouble);
        self.waker.wake();
    }
}

fn keep_writing(inbox: &Receiver<Task>, mut outbox: Outbox, mut reporter: TroubleReporter) {
    let mut timeout = Duration::MAX;
    while let Some(tasks) = next_tasks(inbox, timeout) {
        let mut flushes = Vec::new();
        for task in tasks {
            match task {
                Task::Write(change) => outbox.add(change),
                Task::Flush(answer) => flushes.push(answer),
            }
        }
        timeout = Duration::MAX;
        if let Err(trouble) = outbox.write_to_store() {
            reporter.report(trouble);
            timeout = RETRY_AFTER;
        }
        if let Err(trouble) = outbox.write_to_event_log() {
            reporter.report(trouble);
        }
        for answer in flushes {
            let _ = answer.send(());
        }
    }
}

/// Waits for a task, and takes all that have come, so that a burst of saves is written as one.
/// There are none after the timeout. It is `None` once the [`Writer`] has gone.
fn next_tasks(inbox: &Receiver<Task>, timeout: Duration) -> Option<Vec<Task>> {
    let mut tasks = match inbox.recv_timeout(timeout) {
        Ok(first) => vec![first],
        Err(RecvTimeoutError::Timeout) => Vec::new(),
        Err(RecvTimeoutError::Disconnected) => return None,
    };
    tasks.extend(inbox.try_iter());
    Some(tasks)
}
