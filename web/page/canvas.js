// The canvas: its size, its safe area, its input and its WebGL context.

import { element } from "./build.js";
import { showFault } from "./cover.js";
import { game } from "./program.js";

/** These would scroll the page or leave the canvas. Every other key stays the browser's. */
const GAME_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", " ", "Tab"];
/** A context that is lost this soon after loading would only be lost again, in milliseconds. */
const SOONEST_RELOAD = 10_000;

function canvas() {
  return element("game", HTMLCanvasElement);
}

/**
 * The longest side that WebGL2 can draw here, in pixels, or `null` if there is no WebGL2.
 * @returns {number | null}
 */
export function largestTexture() {
  // The engine asks for the same context, with the same option, and is given this one.
  const context = canvas().getContext("webgl2", { antialias: false });
  return context?.getParameter(context.MAX_TEXTURE_SIZE) ?? null;
}

/**
 * Follows the window. On a screen with more pixels than the GPU can draw, the canvas is made
 * smaller and stretched.
 * @param {number} textureLimit
 */
export function fitCanvas(textureLimit) {
  const safeArea = element("safe-area", HTMLElement);
  const fit = () => {
    // The margin is for the browser's rounding.
    const pixels = Math.max(innerWidth, innerHeight) * devicePixelRatio + 2;
    const stretch = Math.max(1, pixels / textureLimit);
    canvas().style.setProperty("--stretch", String(stretch));

    const style = getComputedStyle(safeArea);
    const margins = [style.paddingLeft, style.paddingTop, style.paddingRight, style.paddingBottom];
    const [left, top, right, bottom] = margins.map(
      (margin) => (parseFloat(margin) * devicePixelRatio) / stretch,
    );
    game().setSafeArea(left, top, right, bottom);
  };
  fit();
  addEventListener("resize", fit);
  // A phone that is turned upside down moves its notch, and keeps its size.
  screen.orientation?.addEventListener("change", fit);
  new ResizeObserver(fit).observe(safeArea, { box: "border-box" });
}

export function keepInput() {
  canvas().addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey || event.shiftKey;
    if (GAME_KEYS.includes(event.key) && !isShortcut) {
      event.preventDefault();
    }
  });
  canvas().addEventListener("contextmenu", (event) => event.preventDefault());
  // A finger that drags is no click, and so would not bring the keyboard's focus.
  canvas().addEventListener("pointerdown", () => canvas().focus({ preventScroll: true }));
}

/** The engine cannot rebuild what a lost context held. Every move is saved, so the page reloads. */
export function watchContext() {
  canvas().addEventListener("webglcontextlost", () => {
    if (document.hidden) {
      document.addEventListener("visibilitychange", () => location.reload());
    } else if (performance.now() > SOONEST_RELOAD) {
      location.reload();
    } else {
      showFault("stopped");
    }
  });
}
