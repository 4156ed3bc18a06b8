// All that the game asks of its page, as `src/game/runtime/browser/page.rs` declares it.
//
// Workers load this too, so none of these modules may touch the document until it is called.

export { leaveLink } from "./back.js";
export { announce, reportLayout } from "./embedder.js";
export { chooseFile, downloadFile, shareLink, siteAddress } from "./exchange.js";
export { setAlarm, startJob } from "./jobs.js";
export { showPlace } from "./place.js";
export { playEffect, setMusic, vibrate } from "./sound.js";
export { entryNames, readEntry, removeEntry, writeEntry } from "./storage.js";
