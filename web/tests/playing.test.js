// The game, with each kind of input and screen.

import assert from "node:assert/strict";

import { linkTo } from "./desktop.js";
import { beginFirstLevel, CONTINUE, scene, SETTINGS, SHORT_LEVEL } from "./scene.js";
import { DESKTOP, eventually, PHONE } from "./tab.js";

/** Runs in the page, and notes the length in seconds of every sound that starts. */
function listen() {
  const start = AudioBufferSourceNode.prototype.start;
  const sounds = /** @type {number[]} */ ([]);
  AudioBufferSourceNode.prototype.start = function () {
    sounds.push(this.buffer?.duration ?? 0);
    Object.assign(window, { sounds, speaker: this.context });
    start.call(this);
  };
}

/**
 * A headless tab is never hidden, so this stands in for the browser.
 * @param {boolean} hidden
 */
function setHidden(hidden) {
  const state = hidden ? "hidden" : "visible";
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

scene("a level is won by touch, with sound from the first tap", PHONE, async ({ host, tab }) => {
  await tab.page.addInitScript(listen);
  await tab.open(host.address);
  await eventually("fetching the effects", () => host.sent.includes("offline.js"));
  await tab.press(CONTINUE);
  await eventually("the tap's sound", () => tab.page.evaluate("window.sounds?.some((s) => s < 1)"));
  await eventually("music", () => tab.page.evaluate("sounds.some((seconds) => seconds > 20)"));
  assert.equal(await tab.page.evaluate("speaker.state"), "running");

  await tab.play("c3-c4");
  await tab.play("f4-e4");
  const end = await tab.playOut();
  assert.equal(end.status, "won");
  assert.equal((await tab.saved()).levels["meadow-first-sprout"].best, end.score);
});

scene("every other way to play starts, and takes a move", PHONE, async ({ host, tab }) => {
  await tab.open(host.address);
  for (const way of ["Daily", "ClassicPop", "Blitz", "Endless", "ClassicCross"]) {
    await tab.press("Navigate(Open(Ways))");
    const isOfWay = (/** @type {string} */ action) => action.startsWith(`Navigate(Begin(${way}`);
    const button = async () => Object.keys((await tab.layout()).buttons).find(isOfWay);
    await tab.press(await eventually(`a button for ${way}`, button));
    await tab.move();
    for (const place of [{ dialog: "pause" }, { screen: "map" }, { screen: "welcome" }]) {
      await tab.page.evaluate(() => history.back());
      await tab.reach(place);
    }
  }
  assert.equal(new Set(tab.heard("move").map((event) => event.level)).size, 5);
});

scene("a hint comes back from its worker", PHONE, async ({ host, tab }) => {
  await tab.page.addInitScript(`
    const post = Worker.prototype.postMessage;
    window.answers = "";
    Worker.prototype.postMessage = function (job) {
      this.onmessage = ({ data }) => {
        if (data instanceof Uint8Array && data.length < 20) answers += new TextDecoder().decode(data);
      };
      post.call(this, job);
    };`);
  await tab.open(linkTo(SHORT_LEVEL, host.address, 1));
  await tab.reach({ turn: "waiting" });
  const { hint } = await tab.layout();
  await tab.press("Level(Hint)");
  await eventually("the hint", () => tab.page.evaluate(`answers.includes("${hint}")`));
});

scene("the mouse, the keyboard and a gamepad all play", DESKTOP, async ({ host, tab }) => {
  await tab.page.addInitScript(`
    window.pad = { id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 })) };
    window.pads = [];
    navigator.getGamepads = () => pads;`);
  await tab.open(host.address);
  await tab.find(CONTINUE);
  await tab.page.keyboard.press("Enter");
  await tab.reach({ screen: "level", turn: "waiting" });

  const { cells } = await tab.layout();
  await tab.page.mouse.move(...cells.c3);
  await tab.page.mouse.down();
  await tab.page.mouse.move(...cells.c4);
  await tab.page.mouse.up();
  await eventually("the dragged move", () => tab.heard("move").length === 1);

  await tab.page.evaluate("pads.push(pad); dispatchEvent(new Event('gamepadconnected'))");
  await tab.layout();
  await tab.layout();
  const start = 9;
  await tab.page.evaluate(`pad.buttons[${start}] = { pressed: true, touched: true, value: 1 }`);
  await tab.reach({ dialog: "pause" });
});

scene("Back leads out one step at a time, and then leaves", PHONE, async ({ host, tab }) => {
  await tab.open(host.address);
  await beginFirstLevel(tab);
  for (const place of [{ dialog: "pause" }, { screen: "map" }, { screen: "welcome" }]) {
    await tab.page.evaluate(() => history.back());
    await tab.reach(place);
  }
  await eventually("the end of the game's history", () => tab.page.evaluate("!history.state"));
  await tab.page.goBack();
  assert.equal(tab.page.url(), "about:blank");
});

scene("a hidden tab stops its clock and its sound", PHONE, async ({ host, tab }) => {
  await tab.page.addInitScript(listen);
  await tab.open(linkTo(SHORT_LEVEL.replace("moves: 9", "seconds: 900"), host.address, 1));
  await tab.move();
  await eventually("sound", () => tab.page.evaluate("window.speaker?.state === 'running'"));
  await tab.page.evaluate(setHidden, true);
  await eventually("silence", () => tab.page.evaluate("speaker.state === 'suspended'"));
  await tab.page.evaluate(setHidden, false);
  await tab.reach({ dialog: "pause" });
});

scene("the game follows a rotation, and keeps clear of a notch", PHONE, async ({ host, tab }) => {
  await tab.open(linkTo(SHORT_LEVEL, host.address, 1));
  await tab.move();
  await tab.page.setViewportSize({ width: 844, height: 390 });
  const notch = 100;
  const insets = { left: notch, right: notch };
  await tab.protocol.send("Emulation.setSafeAreaInsetsOverride", { insets });
  await eventually("the new layout", async () => {
    const { buttons, cells } = await tab.layout();
    const points = [...Object.values(buttons), ...Object.values(cells)];
    return points.every(([x, y]) => x > notch && x < 844 - notch && y < 390);
  });
  await tab.move();
});

scene("a screen with more pixels than the GPU takes is played", PHONE, async ({ host, tab }) => {
  await tab.page.addInitScript(`
    const get = WebGL2RenderingContext.prototype.getParameter;
    // Only the page is misled. The engine needs larger textures for its pictures.
    WebGL2RenderingContext.prototype.getParameter = () => {
      WebGL2RenderingContext.prototype.getParameter = get;
      return 600;
    };`);
  await tab.open(linkTo(SHORT_LEVEL, host.address, 1));
  await tab.move();
  const height = await tab.page.evaluate("document.getElementById('game').height");
  assert(Number(height) > 590 && Number(height) <= 600, `${height}`);
});

scene("Chinese has its font before it is shown", { ...PHONE, locale: "zh-CN" }, async (given) => {
  const { host, tab } = given;
  await tab.open(host.address);
  assert(host.sent.some((file) => file.endsWith("chinese.ttf")));
  await tab.press(SETTINGS);
  await tab.read("语言");
});

scene("a browser with no WebGL2 is told so", PHONE, async ({ host, tab }) => {
  await tab.page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  await tab.page.goto(host.address);
  await tab.page.getByText("Sugarfall needs WebGL2").waitFor();
});

scene("a lost WebGL context comes back, with the game", PHONE, async ({ host, tab }) => {
  await tab.open(host.address);
  await beginFirstLevel(tab);
  await eventually("the page's being old enough", () =>
    tab.page.evaluate("performance.now() > 10000"),
  );
  await tab.page.evaluate(`document.getElementById("game").getContext("webgl2")
    .getExtension("WEBGL_lose_context").loseContext()`);
  await tab.reach({ screen: "welcome" });
  await tab.started();
  await tab.press(CONTINUE);
  await tab.reach({ turn: "waiting" });
  assert.equal((await tab.layout()).score, tab.heard("move")[1].score);
  // The engine may have stopped with an error before the page was reloaded.
  tab.faults = [];
});
