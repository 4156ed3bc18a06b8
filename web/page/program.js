// The way from the page's modules to the game, which itself imports them.

/** @typedef {typeof import("./sugarfall.js")} Game */

/** @type {Game | undefined} */
let connected;

/** @param {Game} exported */
export function connect(exported) {
  connected = exported;
}

export function game() {
  if (!connected) {
    throw new Error("The game is not loaded yet.");
  }
  return connected;
}
