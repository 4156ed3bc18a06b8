// The game's background work, and its alarm.

import { showFault } from "./cover.js";
import { game } from "./program.js";

/** A worker, which answers jobs in the order that it was given them. */
class Helper {
  /** @type {((result: Uint8Array) => void)[]} */
  #waiting = [];
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  constructor() {
    this.#worker.addEventListener("message", (event) => this.#waiting.shift()?.(event.data));
    this.#worker.addEventListener("error", () => showFault("stopped"));
  }

  /**
   * Settles when the worker has started the program.
   * @param {WebAssembly.Module} program
   */
  load(program) {
    this.#worker.postMessage(program);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /**
   * @param {{runner: number, work: number, input: Uint8Array}} job
   * @param {(result: Uint8Array) => void} done
   */
  start(job, done) {
    this.#waiting.push(done);
    this.#worker.postMessage(job);
  }
}

/**
 * Short work, such as a hint, must not queue behind long work.
 * @type {{short: Helper, long: Helper}}
 */
let helpers;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let alarm;

/**
 * A worker cannot start while the page is busy, so they all do before the game does. They then draw
 * its pictures while it starts.
 * @param {Promise<WebAssembly.Module>} compiling
 */
export async function startWorkers(compiling) {
  helpers = { long: new Helper(), short: new Helper() };
  const program = await compiling;
  await Promise.all([helpers.long.load(program), helpers.short.load(program)]);
}

/**
 * @param {boolean} isShort
 * @param {number} runner
 * @param {number} work
 * @param {Uint8Array} input
 * @param {(result: Uint8Array) => void} done
 */
export function startJob(isShort, runner, work, input, done) {
  (isShort ? helpers.short : helpers.long).start({ runner, work, input }, done);
}

/** @param {number | undefined} milliseconds With none, the alarm is off. */
export function setAlarm(milliseconds) {
  clearTimeout(alarm);
  if (milliseconds !== undefined) {
    alarm = setTimeout(() => game().wake(), milliseconds);
  }
}
