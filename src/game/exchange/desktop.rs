//! A desktop's courier: the system's file dialogs and its clipboard.

use std::{
    env,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::{Mutex, PoisonError},
    thread::{self, JoinHandle},
};

use arboard::Clipboard;
use bevy::tasks::block_on;
use rfd::AsyncFileDialog;

use super::courier::{Answer, Courier, Reply};
use crate::level::{Output, OutputKind, Site};

#[derive(Default)]
pub struct Desktop {
    /// On Linux, what was copied can be pasted only for as long as this lives.
    clipboard: Mutex<Option<Clipboard>>,
    /// The thread that waits for the last file dialog.
    dialog: Mutex<Option<JoinHandle<()>>>,
}

impl Desktop {
    fn copy(&self, text: String) -> Result<(), arboard::Error> {
        let mut clipboard = Clipboard::new()?;
        clipboard.set_text(text)?;
        *self
            .clipboard
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = Some(clipboard);
        Ok(())
    }

    /// The game goes on behind a dialog, and a second click must not open another.
    fn show_dialog(&self, show: impl FnOnce() + Send + 'static) {
        let mut last = self.dialog.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(JoinHandle::is_finished) {
            *last = Some(thread::spawn(show));
        }
    }
}

impl Courier for Desktop {
    /// `SUGARFALL_SITE`, as it is now or else as it was when the game was built.
    fn site(&self) -> Option<Site> {
        match env::var("SUGARFALL_SITE") {
            Ok(site) => site.parse().ok(),
            Err(_) => option_env!("SUGARFALL_SITE")?.parse().ok(),
        }
    }

    fn share_link(&self, address: String, reply: Reply) {
        reply.send(match self.copy(address) {
            Ok(()) => Answer::Copied,
            Err(_) => Answer::NotCopied,
        });
    }

    fn save_file(&self, name: String, contents: String, reply: Reply) {
        self.show_dialog(move || {
            let Some(file) = block_on(dialog().set_file_name(name).save_file()) else {
                return;
            };
            let output = Output::new(file.path(), OutputKind::Progress);
            reply.send(match output.and_then(|output| output.write(contents)) {
                Ok(()) => Answer::Saved,
                Err(_) => Answer::NotSaved,
            });
        });
    }

    fn open_file(&self, most_bytes: u32, reply: Reply) {
        self.show_dialog(move || {
            if let Some(file) = block_on(dialog().pick_file()) {
                let bytes = read_start(file.path(), most_bytes);
                reply.send(bytes.map_or(Answer::NotOpened, Answer::Opened));
            }
        });
    }
}

fn dialog() -> AsyncFileDialog {
    AsyncFileDialog::new().add_filter("Sugarfall", &["json"])
}

fn read_start(path: &Path, most_bytes: u32) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(most_bytes.into())
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
