// Installing, playing offline, and updating.

import assert from "node:assert/strict";
import { cp, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { SITE } from "./host.js";
import { beginFirstLevel, CONTINUE, scene } from "./scene.js";
import { eventually, PHONE } from "./tab.js";

const NEXT_VERSION = "v-next";

/** @param {import("./tab.js").Tab} tab */
async function untilKept(tab) {
  const isKept = () => tab.page.evaluate(() => navigator.serviceWorker.controller !== null);
  await eventually("keeping the game", isKept);
}

/** @param {import("./tab.js").Tab} tab */
function keptVersions(tab) {
  return tab.page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ")[2]));
}

/** A copy of the site, as if it were the next release. */
async function nextRelease() {
  const site = await mkdtemp(join(tmpdir(), "sugarfall-"));
  await cp(SITE, site, { recursive: true });
  const version = (await readdir(site)).find((name) => name.startsWith("v-"));
  assert(version);
  await rename(join(site, version), join(site, NEXT_VERSION));
  for (const name of ["index.html", "offline.js"]) {
    const text = await readFile(join(site, name), "utf8");
    await writeFile(join(site, name), text.replaceAll(version, NEXT_VERSION));
  }
  return site;
}

scene("after one visit the game can be installed, and plays offline", PHONE, async (given) => {
  const { host, tab } = given;
  await tab.open(host.address);
  await untilKept(tab);
  const { installabilityErrors } = await tab.protocol.send("Page.getInstallabilityErrors");
  // A test's profile is a private one, from which nothing can be installed.
  const reasons = installabilityErrors.filter((error) => error.errorId !== "in-incognito");
  assert.deepEqual(reasons, []);

  host.site = null;
  await tab.reload();
  await beginFirstLevel(tab);
  await tab.open(`${host.address}index.html?from=home-screen`);
});

scene("an update mixes no versions, and keeps the game in play", PHONE, async ({ host, tab }) => {
  await tab.open(host.address);
  await untilKept(tab);
  await beginFirstLevel(tab);
  const [first] = await keptVersions(tab);

  const next = await nextRelease();
  host.site = next;
  await tab.page.evaluate(async () => {
    const changed = new Promise((resolve) => {
      navigator.serviceWorker.addEventListener("controllerchange", resolve);
    });
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  host.site = null;
  await rm(next, { recursive: true });

  // The open page still gets its own files, which no host has any more.
  const music = `fetch("${first}/sound/music-menu.ogg").then((response) => response.ok)`;
  assert(await tab.page.evaluate(music));
  await tab.move();

  const asked = /** @type {string[]} */ ([]);
  tab.page.on("request", (request) => asked.push(request.url()));
  await tab.reload();
  assert(asked.some((url) => url.endsWith(`${NEXT_VERSION}/sugarfall_bg.wasm`)));
  assert(!asked.some((url) => url.includes(first)));
  await tab.press(CONTINUE);
  await tab.reach({ turn: "waiting" });
  assert.equal((await tab.layout()).score, tab.heard("move")[2].score);
  await eventually("dropping the old version", async () => (await keptVersions(tab)).length === 1);
});
