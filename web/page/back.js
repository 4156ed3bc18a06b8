// The browser's Back, and changes of the address.
//
// While the game has somewhere to go back to, the history has one more entry, for Back to take off.

import { isFramed } from "./build.js";
import { game } from "./program.js";

const EXTRA_ENTRY = "in-game";

let isBackTheGames = false;
/** Whether the page is itself taking the extra entry off. */
let isRemovingEntry = false;
/** The fragment that the game was started on. */
let fragment = "";

export function watchBack() {
  fragment = location.hash;
  addEventListener("popstate", () => {
    if (location.hash !== fragment) {
      // Another link was opened in this tab or frame.
      location.reload();
      return;
    }
    if (isBackTheGames && !isRemovingEntry && history.state !== EXTRA_ENTRY) {
      game().goBack();
    }
    isRemovingEntry = false;
    updateHistory();
  });
}

/**
 * Back leaves the page from the welcome screen, and from the pause or the result of a link.
 * @param {string} screen
 * @param {string} dialog
 */
export function followPlace(screen, dialog) {
  if (screen === "loading") {
    return;
  }
  if (screen === "welcome" && fragment) {
    // It was no link, or a damaged one, of which the game has told the player.
    fragment = "";
    history.replaceState(history.state, "", addressWithoutFragment());
  }
  const isAtTop = fragment
    ? dialog === "pause" || dialog === "result"
    : screen === "welcome" && dialog === "none";
  // A frame's history is its page's too.
  isBackTheGames = !isAtTop && !isFramed();
  updateHistory();
}

export function leaveLink() {
  location.replace(addressWithoutFragment());
}

function addressWithoutFragment() {
  return location.href.split("#")[0];
}

function updateHistory() {
  const hasEntry = history.state === EXTRA_ENTRY;
  if (isRemovingEntry || hasEntry === isBackTheGames) {
    return;
  }
  if (isBackTheGames) {
    history.pushState(EXTRA_ENTRY, "");
  } else {
    isRemovingEntry = true;
    history.back();
  }
}
