// What lies over the canvas: the logo with a progress bar, or with the reason that there is no game.

import { element, isFramed, say } from "./build.js";

/** The rest of the bar stands for starting the program. */
const SHARE_OF_DOWNLOAD = 0.9;

let hasFault = false;

/** @param {number} downloaded From 0 to 1. */
export function showProgress(downloaded) {
  element("progress", HTMLProgressElement).value = downloaded * SHARE_OF_DOWNLOAD;
}

export function liftCover() {
  if (hasFault) {
    return;
  }
  element("progress", HTMLProgressElement).value = 1;
  element("cover", HTMLElement).classList.add("lifted");
  // A frame does not take the keyboard from its page until it is clicked.
  if (!isFramed()) {
    element("game", HTMLCanvasElement).focus();
  }
}

/**
 * Only the first is shown, since it causes any others.
 * @param {"no-webgl" | "not-loaded" | "stopped"} fault
 */
export function showFault(fault) {
  if (hasFault) {
    return;
  }
  hasFault = true;
  element("cover", HTMLElement).classList.remove("lifted");
  element("progress", HTMLProgressElement).hidden = true;
  element("fault", HTMLElement).textContent = say(fault);
  const reload = element("reload", HTMLButtonElement);
  reload.textContent = say("reload");
  reload.hidden = fault === "no-webgl";
  reload.addEventListener("click", () => location.reload());
}
