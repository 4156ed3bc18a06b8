// Levels in links, and the game in another page's frame.

import assert from "node:assert/strict";

import { linkTo, positionAfter } from "./desktop.js";
import { beginFirstLevel, scene, SHORT_LEVEL } from "./scene.js";
import { eventually, PHONE } from "./tab.js";

const SHARE = "Navigate(Run(Share))";

scene("a link plays as on the desktop, and leaves the save alone", PHONE, async ({ host, tab }) => {
  await tab.open(host.address);
  await beginFirstLevel(tab);
  const before = await tab.saved();
  tab.events = [];

  // Only the fragment changes, as when a link is pasted into the game's own tab.
  const link = linkTo(SHORT_LEVEL, host.address, 7);
  await tab.page.evaluate((address) => location.assign(address), link);
  await eventually("the link's game", () => tab.heard("start").length > 0);
  await tab.started();
  await tab.read("<img src=x>");
  await tab.move();
  await tab.reload();
  const end = await tab.playOut();

  const moves = tab.heard("move").map((event) => event.move);
  const { status, score } = positionAfter(SHORT_LEVEL, 7, moves);
  assert.deepEqual([end.status, end.score], [status, score]);
  assert.deepEqual(await tab.saved(), before);

  // A phone has a share sheet.
  await tab.page.evaluate("navigator.share = async ({ url }) => { window.shared = url; }");
  const shared = await eventually("sharing", async () => {
    await tab.press(SHARE);
    await tab.layout();
    return tab.page.evaluate("window.shared");
  });
  assert.equal(shared, link);

  await tab.press("Navigate(Home)");
  await tab.reach({ screen: "welcome" });
  assert.equal(tab.page.url(), host.address);
});

scene("a damaged or oversized link is named, and the game opens", PHONE, async ({ host, tab }) => {
  const link = linkTo(SHORT_LEVEL, host.address, 7);
  for (const [address, message] of [
    [link.slice(0, -9), "That link is damaged or cut short."],
    [link + "A".repeat(40_000), "That link is too large"],
  ]) {
    await tab.page.goto("about:blank");
    await tab.open(address);
    await tab.reach({ screen: "welcome" });
    await tab.read(message);
    assert.equal(tab.page.url(), host.address);
  }
});

scene("a page on another host hears the game in its frame", PHONE, async ({ host, tab }) => {
  await tab.page.setViewportSize({ width: 900, height: 700 });
  // To the browser, `localhost` is another host than 127.0.0.1.
  await tab.page.goto(`${host.address.replace("127.0.0.1", "localhost")}embed.html`);
  const frame = tab.page.locator("#sugarfall");
  const fragment = new URL(await frame.evaluate((element) => Reflect.get(element, "src"))).hash;
  await frame.evaluate((element, src) => element.setAttribute("src", src), host.address + fragment);
  const isMoved = (/** @type {import("playwright-core").Frame} */ candidate) =>
    candidate.url().startsWith(host.address);
  tab.frame = await eventually("the frame", () => tab.page.frames().find(isMoved));
  await tab.started();

  const end = await tab.playOut();
  await tab.page.getByText(`You ${end.status}, with ${end.score} points`).waitFor();
  const lines = await tab.page.locator("#events li").allTextContents();
  const heard = lines.map((line) => JSON.parse(line));
  assert.deepEqual(heard.slice(-10), tab.events.slice(-10));
  assert.deepEqual(
    new Set(heard.map((event) => event.event)),
    new Set(["start", "move", "match", "fire", "end"]),
  );
});
