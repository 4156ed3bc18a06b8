// Where the player is in the game. It stands on the body, as `data-screen`, `data-dialog` and
// `data-turn`.

import { followPlace } from "./back.js";

/** @type {(value?: unknown) => void} */
let reachFirstScreen;

/** Settles once the game has something to show. */
export const firstScreen = new Promise((resolve) => {
  reachFirstScreen = resolve;
});

/**
 * @param {string} screen
 * @param {string} dialog
 * @param {string} turn It is empty outside a level.
 */
export function showPlace(screen, dialog, turn) {
  Object.assign(document.body.dataset, { screen, dialog, turn });
  followPlace(screen, dialog);
  if (screen !== "loading") {
    reachFirstScreen();
  }
}
