//! A browser's courier: a download, its file chooser, and its share sheet or clipboard.

use wasm_bindgen::closure::Closure;

use super::courier::{Answer, Courier, Reply};
use crate::{game::runtime::page, level::Site};

pub struct Browser;

impl Courier for Browser {
    fn site(&self) -> Option<Site> {
        page::site_address().parse().ok()
    }

    fn share_link(&self, address: String, reply: Reply) {
        let copied = Closure::once_into_js(move || reply.send(Answer::Copied));
        page::share_link(&address, copied);
    }

    /// The browser shows the download itself, and does not tell the page how it went.
    fn save_file(&self, name: String, contents: String, _: Reply) {
        page::download_file(&name, contents.into_bytes());
    }

    fn open_file(&self, most_bytes: u32, reply: Reply) {
        let opened = Closure::once_into_js(move |bytes: Option<Vec<u8>>| {
            reply.send(bytes.map_or(Answer::NotOpened, Answer::Opened));
        });
        page::choose_file(most_bytes, opened);
    }
}
