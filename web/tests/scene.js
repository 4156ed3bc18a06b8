// What every test starts from: a host of its own, and a browser profile that has never seen it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Host } from "./host.js";
import { launch, Tab } from "./tab.js";

export const CONTINUE = "Navigate(Continue)";
export const SETTINGS = "Navigate(Open(Settings))";
/** It is won in a few moves. */
export const SHORT_LEVEL = `(name: "<img src=x>", size: (6, 6), moves: 9,
  colors: [Red, Green, Blue, Yellow], goals: [Collect(Red, 12)])`;

const LONGEST_TEST = 240_000;

const browser = await launch();
after(() => browser.close());

/**
 * @typedef {object} Scene
 * @property {Host} host
 * @property {Tab} tab It is blank.
 * @property {import("playwright-core").BrowserContext} profile
 */

/**
 * A test, which also fails if the page has an error or asks another host for anything.
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} device
 * @param {(scene: Scene) => Promise<void>} play
 */
export function scene(name, device, play) {
  test(name, { timeout: LONGEST_TEST }, async () => {
    const host = await Host.start();
    const profile = await browser.newContext({ locale: "en-GB", ...device });
    try {
      const tab = await Tab.blank(profile);
      await play({ host, tab, profile });
      assert.deepEqual(tab.faults, []);
    } finally {
      await profile.close();
      host.stop();
    }
  });
}

/**
 * From the welcome screen through the first level's tutorial.
 * @param {Tab} tab
 */
export async function beginFirstLevel(tab) {
  await tab.press(CONTINUE);
  await tab.play("c3-c4");
  await tab.play("f4-e4");
}
