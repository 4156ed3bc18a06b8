// What the game tells a page that frames it, or an app whose web view shows it.

import { isFramed } from "./build.js";

/** @param {string} json One of the `--events` messages. */
export function announce(json) {
  const event = JSON.parse(json);
  dispatchEvent(new CustomEvent("sugarfall", { detail: event }));
  if (isFramed()) {
    // Any page may embed the game, and hears only of what is played in its own frame.
    parent.postMessage({ sugarfall: event }, "*");
  }
}

/** @param {string} json The answer to the game's `inspect`. */
export function reportLayout(json) {
  dispatchEvent(new CustomEvent("sugarfall-layout", { detail: JSON.parse(json) }));
}
