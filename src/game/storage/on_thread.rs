//! Has the clerk work on a thread of its own, so that no frame waits for a disk.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    thread,
    time::Duration,
};

use super::{clerk::Clerk, outbox::Change};
use crate::game::runtime::lower_thread_priority;

const RETRY_AFTER: Duration = Duration::from_secs(2);

/// The way to the clerk.
pub struct Desk(Sender<Task>);

enum Task {
    Write(Change),
    /// It is answered when everything before it has been tried.
    Flush(Sender<()>),
}

impl Desk {
    pub fn new(clerk: Clerk) -> Self {
        let (tasks, inbox) = channel();
        thread::spawn(move || {
            lower_thread_priority();
            keep_writing(&inbox, clerk);
        });
        Self(tasks)
    }

    pub fn write(&self, change: Change) {
        self.send(Task::Write(change));
    }

    pub fn flush(&self) {
        let (answer, done) = channel();
        self.send(Task::Flush(answer));
        // It fails only if the thread has died, and then there is nothing to wait for.
        let _ = done.recv();
    }

    fn send(&self, task: Task) {
        self.0
            .send(task)
            .expect("the writer's thread lives as long as the game");
    }
}

fn keep_writing(inbox: &Receiver<Task>, mut clerk: Clerk) {
    let mut timeout = Duration::MAX;
    while let Some(tasks) = next_tasks(inbox, timeout) {
        let mut flushes = Vec::new();
        for task in tasks {
            match task {
                Task::Write(change) => clerk.add(change),
                Task::Flush(answer) => flushes.push(answer),
            }
        }
        timeout = if clerk.write_all() {
            Duration::MAX
        } else {
            RETRY_AFTER
        };
        for answer in flushes {
            let _ = answer.send(());
        }
    }
}

/// Waits for a task, and takes all that have come, so that a burst of saves is written as one.
/// There are none after the timeout. It is `None` once the [`Desk`] has gone.
fn next_tasks(inbox: &Receiver<Task>, timeout: Duration) -> Option<Vec<Task>> {
    let mut tasks = match inbox.recv_timeout(timeout) {
        Ok(first) => vec![first],
        Err(RecvTimeoutError::Timeout) => Vec::new(),
        Err(RecvTimeoutError::Disconnected) => return None,
    };
    tasks.extend(inbox.try_iter());
    Some(tasks)
}
