// The promises of a save, in a browser.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { beginFirstLevel, CONTINUE, scene, SETTINGS } from "./scene.js";
import { eventually, PHONE, Tab } from "./tab.js";

scene("a reload in mid-cascade keeps the move", PHONE, async ({ host, tab }) => {
  await tab.open(host.address);
  await tab.press(CONTINUE);
  await tab.play("c3-c4");
  await tab.reach({ turn: "waiting" });
  const { cells } = await tab.layout();
  // It reloads as soon as the move has begun and the finger has lifted.
  await tab.page.evaluate(() => {
    const after = (/** @type {string} */ event) =>
      new Promise((resolve) => addEventListener(event, resolve));
    void Promise.all([after("sugarfall"), after("touchend")]).then(() => {
      setTimeout(() => location.reload());
    });
  });
  const reloaded = tab.page.waitForEvent("load");
  await tab.touch(cells.f4, cells.e4);
  await reloaded;
  await tab.started();

  await tab.press(CONTINUE);
  await tab.reach({ turn: "waiting" });
  assert.equal((await tab.saved()).in_play.replay.steps.length, 2);
  assert.equal((await tab.layout()).score, tab.heard("move")[1].score);
  await tab.move();
});

scene("two tabs lose no progress", PHONE, async ({ host, tab, profile }) => {
  const other = await Tab.blank(profile);
  await other.open(host.address);
  await tab.page.bringToFront();
  await tab.open(host.address);
  await beginFirstLevel(tab);
  const { stars } = await tab.playOut();
  await tab.page.close();

  // The other tab still has the profile that it loaded before that win.
  await other.press(SETTINGS);
  await other.press("Navigate(Change(Hints))");
  await eventually("the setting's being saved", async () => !(await other.saved()).settings.hints);
  const saved = await other.saved();
  assert.equal(saved.levels["meadow-first-sprout"].stars, stars);
  assert.equal(saved.counts.Games, 1);
});

const REFUSALS = {
  denied: `Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("", "SecurityError"); } })`,
  full: `for (let size = 1 << 22; size > 0; size >>= 1) {
    try { localStorage.setItem("filler" + size, "x".repeat(size)); } catch {} }`,
};
for (const [refusal, script] of Object.entries(REFUSALS)) {
  scene(`${refusal} storage is said once, and play goes on`, PHONE, async ({ host, tab }) => {
    const isSaid = async () =>
      (await tab.layout()).texts.some((text) => text.startsWith("Progress cannot be saved"));
    await tab.page.addInitScript(script);
    await tab.open(host.address);
    await tab.press(CONTINUE);
    await eventually("the notice", isSaid);
    await eventually("its leaving", async () => !(await isSaid()));
    await tab.play("c3-c4");
    await tab.play("f4-e4");
    assert(!(await isSaid()));
  });
}

scene("progress is exported, and imported on a new device", PHONE, async ({ host, tab }) => {
  await tab.open(host.address);
  await beginFirstLevel(tab);
  const before = await tab.saved();
  await tab.reload();
  await tab.press(SETTINGS);
  const download = tab.page.waitForEvent("download");
  await tab.press("Navigate(Run(Export))");
  assert.match((await download).suggestedFilename(), /^sugarfall-progress-[\d-]+\.json$/);
  const buffer = await readFile(await (await download).path());

  await tab.page.evaluate(() => localStorage.clear());
  await tab.reload();
  await tab.press(SETTINGS);
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.press("Navigate(Run(Import))");
  await (await chooser).setFiles({ name: "mine.json", mimeType: "application/json", buffer });
  await tab.read("was merged with yours");
  assert.deepEqual(await tab.saved(), before);
});
