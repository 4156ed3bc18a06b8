// The desktop's program, which makes links and says what a seeded game must come to.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = join(process.env.CARGO_TARGET_DIR ?? join(PROJECT, "target"), "debug/sugarfall");

/**
 * Runs a command on a level, and returns what it prints.
 * @param {string} command
 * @param {string} level Its text.
 * @param {string[]} options
 */
function run(command, level, options) {
  const folder = mkdtempSync(join(tmpdir(), "sugarfall-"));
  try {
    const file = join(folder, "level.ron");
    writeFileSync(file, level);
    return execFileSync(PROGRAM, [command, file, ...options], { encoding: "utf8" }).trim();
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {string} level
 * @param {string} site
 * @param {number} seed
 */
export function linkTo(level, site, seed) {
  return run("share", level, ["--site", site, "--seed", String(seed)]);
}

/**
 * @param {string} level
 * @param {number} seed
 * @param {string[]} moves
 * @returns {{status: string, score: number}}
 */
export function positionAfter(level, seed, moves) {
  const options = ["--seed", String(seed), "--moves", moves.join(" "), "--json"];
  return JSON.parse(run("show", level, options));
}
