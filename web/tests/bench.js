// Measures the site in `dist/web`, and prints the browser's rows of docs/performance.md.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { brotliCompressSync } from "node:zlib";

import { linkTo, positionAfter } from "./desktop.js";
import { Host, SITE } from "./host.js";
import { launch, PHONE, Tab } from "./tab.js";

const LAUNCHES = 15;
/** Chromium is busy with a new window of its own for a while, in milliseconds. */
const WINDOW_OPENING = 1500;
const MOVES = 20;
/** Nothing ends it early, and its four colours make long cascades. */
const BUSY_LEVEL = "(size: (9, 9), moves: 99, colors: [Red, Green, Blue, Yellow])";
/** Of each world, the level with this number is played here and on the desktop. */
const SAMPLED_LEVEL = "17";
const SAMPLED_MOVES = 3;
const LEVELS = new URL("../../levels/", import.meta.url);

/** @typedef {{name: string, pid: number, tid: number, ts: number, dur?: number, tdur?: number}} Span */

const browser = await launch();
const host = await Host.start();

/**
 * @param {number[]} values
 * @param {number} share
 */
function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
}

/**
 * @param {string} what
 * @param {string} figure
 */
function row(what, figure) {
  console.log(`| ${what} | ${figure} |`);
}

/**
 * Plays in a new profile, and throws it away.
 * @template T
 * @param {(tab: Tab) => Promise<T>} play
 */
async function inNewProfile(play) {
  const profile = await browser.newContext(PHONE);
  const result = await play(await Tab.blank(profile));
  await profile.close();
  return result;
}

function measureDownload() {
  const files = readdirSync(SITE, { recursive: true, encoding: "utf8" });
  const isOfGame = (/** @type {string} */ file) => /^(v-.*\.\w+|index\.html)$/.test(file);
  const sizes = { first: 0, later: 0 };
  for (const file of files.filter(isOfGame)) {
    const when = /music-|chinese/.test(file) ? "later" : "first";
    sizes[when] += brotliCompressSync(readFileSync(join(SITE, file))).length / 1e6;
  }
  row("Before the first move, with brotli", `${sizes.first.toFixed(2)} MB`);
  row("Music and the Chinese font, later", `${sizes.later.toFixed(2)} MB`);
}

async function measureLaunch() {
  const seconds = /** @type {number[]} */ ([]);
  for (let count = 0; count < LAUNCHES; count++) {
    const milliseconds = await inNewProfile(async (tab) => {
      await tab.page.addInitScript(`new MutationObserver(() => {
        if (document.querySelector("#cover.lifted")) window.uncovered ??= performance.now();
      }).observe(document, { subtree: true, attributeFilter: ["class"] })`);
      await setTimeout(WINDOW_OPENING);
      await tab.open(host.address);
      return Number(await tab.page.evaluate("uncovered"));
    });
    seconds.push(milliseconds / 1000);
  }
  const [least, median, most] = [0, 0.5, 1].map((share) => percentile(seconds, share).toFixed(2));
  row("The welcome screen, on a first visit", `${median} s (${least} to ${most})`);
}

/**
 * The milliseconds of all the main thread's tasks from one animation frame to the next.
 * @param {Span[]} trace
 * @param {"dur" | "tdur"} clock The wall's, or the thread's own.
 */
function frameTimes(trace, clock) {
  const frames = trace.filter((span) => span.name === "FireAnimationFrame");
  const { pid, tid } = frames[0];
  const spans = trace.filter((span) => span.pid === pid && span.tid === tid);
  const times = [];
  for (const span of spans.toSorted((a, b) => a.ts - b.ts)) {
    if (span.name === "FireAnimationFrame") {
      times.push(0);
    } else if (span.name === "RunTask" && times.length > 0) {
      times[times.length - 1] += (span[clock] ?? 0) / 1000;
    }
  }
  return times;
}

/** @param {Tab} tab */
async function measureFrames(tab) {
  await tab.open(linkTo(BUSY_LEVEL, host.address, 1));
  await tab.move();
  const hintButton = await tab.find("Level(Hint)");
  const categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"];
  await browser.startTracing(tab.page, { categories });
  for (let count = 0; count < MOVES; count++) {
    await tab.reach({ turn: "waiting" });
    await tab.touch(hintButton);
    await tab.move();
  }
  await tab.reach({ turn: "waiting" });
  const trace = JSON.parse(String(await browser.stopTracing())).traceEvents;
  for (const [clock, name] of /** @type {const} */ ([
    ["tdur", "CPU time"],
    ["dur", "wall time"],
  ])) {
    const times = frameTimes(trace, clock);
    const figures = [0.5, 0.95, 1].map((share) => percentile(times, share).toFixed(1));
    const what = `The main thread's ${name} in each of ${times.length} frames`;
    row(`${what}: median, 95th percentile, worst`, `${figures.join(", ")} ms`);
  }
}

async function compareWithDesktop() {
  const files = readdirSync(LEVELS, { recursive: true, encoding: "utf8" });
  const sample = files
    .filter((file) => file.includes(`/${SAMPLED_LEVEL}-`))
    .map((file) => ({ file, level: readFileSync(new URL(file, LEVELS), "utf8") }))
    // A clock would make moves of its own here.
    .filter(({ level }) => !level.includes("seconds:"));
  for (const { file, level } of sample) {
    await inNewProfile(async (tab) => {
      await tab.open(linkTo(level, host.address, 5));
      while (tab.heard("move").length < SAMPLED_MOVES && tab.heard("end").length === 0) {
        await tab.move();
      }
      const moves = tab.heard("move").map((event) => event.move);
      assert.equal((await tab.layout()).score, positionAfter(level, 5, moves).score, file);
    });
  }
  row("Seeded games that score as on the desktop", `${sample.length} of ${sample.length}`);
}

const wanted = process.argv.slice(2);
const MEASURES = {
  download: measureDownload,
  launch: measureLaunch,
  frames: () => inNewProfile(measureFrames),
  seeds: compareWithDesktop,
};
for (const [name, measure] of Object.entries(MEASURES)) {
  if (wanted.length === 0 || wanted.includes(name)) {
    await measure();
  }
}
await browser.close();
host.stop();
