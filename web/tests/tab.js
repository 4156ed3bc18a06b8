// One tab of the game in Chromium, played as a person would play it.
//
// With no GPU the browser draws only a few frames a second, so this waits for what the game says
// and never for a time.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PATIENCE = 60_000;

/**
 * @typedef {[number, number]} Point
 * @typedef {{event: string} & Record<string, any>} GameEvent
 * @typedef {object} Layout
 * @property {Record<string, Point>} buttons
 * @property {Record<string, Point>} cells
 * @property {string[]} texts
 * @property {number | null} score
 * @property {string | null} hint
 */

/** @param {string[]} flags */
export function launch(flags = []) {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath().trim(),
    // Even with no window, it has no WebGL if this names a display that is not there.
    env: { ...process.env, DISPLAY: undefined },
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      // Debian turns this on, which with no GPU makes the page itself slow to draw.
      "--disable-gpu-rasterization",
      "--disable-background-networking",
      "--disable-quic",
      ...flags,
    ],
  });
}

/**
 * Asks until the answer is not false, and returns it.
 * @template T
 * @param {string} what
 * @param {() => Promise<T> | T} ask
 * @returns {Promise<NonNullable<T>>}
 */
export async function eventually(what, ask) {
  const deadline = Date.now() + PATIENCE;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  assert.fail(`${what} never happened`);
}

export class Tab {
  /** Every message of the game's, through any reloads. @type {GameEvent[]} */
  events = [];
  /** What went wrong on the page, and each request for another host. @type {string[]} */
  faults = [];

  /**
   * @param {import("playwright-core").Page} page
   * @param {import("playwright-core").CDPSession} protocol
   */
  constructor(page, protocol) {
    this.page = page;
    this.protocol = protocol;
    /** The frame that holds the game. */
    this.frame = page.mainFrame();
  }

  /** @param {import("playwright-core").BrowserContext} profile */
  static async blank(profile) {
    const page = await profile.newPage();
    page.setDefaultTimeout(PATIENCE);
    const tab = new Tab(page, await profile.newCDPSession(page));
    page.on("pageerror", (error) => tab.faults.push(String(error)));
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/(127\.0\.0\.1|localhost):/.test(request.url())) {
        tab.faults.push(request.url());
      }
    });
    await page.exposeFunction("heard", (/** @type {GameEvent} */ event) => tab.events.push(event));
    await page.addInitScript("addEventListener('sugarfall', (event) => heard(event.detail))");
    return tab;
  }

  /** @param {string} address */
  async open(address) {
    await this.page.goto(address);
    await this.started();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async started() {
    await this.frame.waitForSelector("#cover.lifted, #fault:not(:empty)", { state: "attached" });
    assert.equal(await this.frame.textContent("#fault"), "");
  }

  /** @param {{screen?: string, dialog?: string, turn?: string}} place */
  async reach(place) {
    const tests = Object.entries(place).map(([name, value]) => `[data-${name}="${value}"]`);
    await this.frame.waitForSelector(`body${tests.join("")}`, { state: "attached" });
  }

  /** @returns {Promise<Layout>} */
  layout() {
    return this.frame.evaluate(async () => {
      const { version } = JSON.parse(document.getElementById("build")?.textContent ?? "");
      const game = await import(`./${version}/sugarfall.js`);
      return new Promise((resolve) => {
        const answer = (/** @type {any} */ event) => resolve(event.detail);
        addEventListener("sugarfall-layout", answer, { once: true });
        game.inspect();
      });
    });
  }

  /** @param {string} words */
  async read(words) {
    const shows = async () => (await this.layout()).texts.some((text) => text.includes(words));
    await eventually(`"${words}"`, shows);
  }

  /** @param {string} name */
  heard(name) {
    return this.events.filter((event) => event.event === name);
  }

  /**
   * Puts a finger down on the first of the canvas's points, draws it through the rest, and lifts it.
   * @param {Point[]} points
   */
  async touch(...points) {
    const canvas = this.frame.locator("#game");
    const box = await canvas.boundingBox();
    assert(box);
    const stretch = box.width / (await canvas.evaluate((element) => element.clientWidth));
    for (const [index, [x, y]] of points.entries()) {
      await this.protocol.send("Input.dispatchTouchEvent", {
        type: index === 0 ? "touchStart" : "touchMove",
        touchPoints: [{ x: box.x + x * stretch, y: box.y + y * stretch }],
      });
    }
    await this.protocol.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /**
   * Where a button is, once it has stopped moving.
   * @param {string} action Its name in the game's source, such as `Navigate(Continue)`.
   */
  async find(action) {
    let last = "";
    return eventually(`a button for ${action}`, async () => {
      const point = (await this.layout()).buttons[action];
      const isStill = String(point) === last;
      last = String(point);
      return isStill ? point : null;
    });
  }

  /** @param {string} action */
  async press(action) {
    await this.touch(await this.find(action));
  }

  /** Plays the move that a hint would show, by touch. It returns as soon as the move has begun. */
  async move() {
    await this.reach({ dialog: "none", turn: "waiting" });
    const { hint, cells } = await this.layout();
    assert(hint);
    await this.play(hint, cells);
  }

  /**
   * @param {string} move
   * @param {Record<string, Point>} [cells]
   */
  async play(move, cells) {
    await this.reach({ dialog: "none", turn: "waiting" });
    const places = cells ?? (await this.layout()).cells;
    const points = move.split("-").map((cell) => places[cell]);
    const before = this.heard("move").length;
    await this.touch(...points);
    if (points.length === 1 && this.heard("start").at(-1)?.mode === "Swap") {
      // The first tap on a special only selects it.
      await this.touch(...points);
    }
    await eventually(`the move ${move}`, () => this.heard("move").length > before);
    // The page hears where the turn has got to a frame after it hears of the move.
    await this.layout();
    await this.layout();
  }

  /** Plays to the result, and returns the `end` event. */
  async playOut() {
    const ends = this.heard("end").length;
    while (this.heard("end").length === ends) {
      await this.move();
    }
    await this.reach({ dialog: "result" });
    return this.heard("end")[ends];
  }

  /** The player's progress, as it is stored. */
  async saved() {
    const text = await this.frame.evaluate(() => localStorage.getItem("sugarfall/save.json"));
    return text === null ? null : JSON.parse(text).profile;
  }
}
