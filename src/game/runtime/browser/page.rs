//! What the game asks of the page that holds it. `web/page/host.js` says where each is answered.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Has a worker call `run_job`, and calls `done` with the result.
    #[wasm_bindgen(js_name = startJob)]
    pub fn start_job(is_short: bool, runner: usize, work: usize, input: Vec<u8>, done: JsValue);
    #[wasm_bindgen(js_name = setAlarm)]
    pub fn set_alarm(milliseconds: Option<f64>);

    #[wasm_bindgen(catch, js_name = readEntry)]
    pub fn read_entry(name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = writeEntry)]
    pub fn write_entry(name: &str, contents: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = removeEntry)]
    pub fn remove_entry(name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = entryNames)]
    pub fn entry_names() -> Result<Vec<String>, JsValue>;

    #[wasm_bindgen(js_name = playEffect)]
    pub fn play_effect(name: &str, speed: f32, gain: f32);
    #[wasm_bindgen(js_name = setMusic)]
    pub fn set_music(name: Option<String>, gain: f32);
    /// Shakes the phone or the gamepads. `strength` is from 0 to 1.
    pub fn vibrate(strength: f32);

    /// The page's own address, with no fragment.
    #[wasm_bindgen(js_name = siteAddress)]
    pub fn site_address() -> String;
    /// Calls `copied` if the link went to the clipboard, and not to a sheet that shows itself.
    #[wasm_bindgen(js_name = shareLink)]
    pub fn share_link(address: &str, copied: JsValue);
    #[wasm_bindgen(js_name = downloadFile)]
    pub fn download_file(name: &str, contents: Vec<u8>);
    /// Calls `opened` with the start of the chosen file, or with nothing if that cannot be read.
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file(most_bytes: u32, opened: JsValue);

    /// Tells whoever embeds the page of an event, given as JSON.
    pub fn announce(event: &str);
    /// Says where the player is.
    #[wasm_bindgen(js_name = showPlace)]
    pub fn show_place(screen: &str, dialog: &str, turn: &str);
    /// Leaves a link's level for the whole game.
    #[wasm_bindgen(js_name = leaveLink)]
    pub fn leave_link();
    /// Answers the page's call of `inspect`.
    #[wasm_bindgen(js_name = reportLayout)]
    pub fn report_layout(json: &str);
}
