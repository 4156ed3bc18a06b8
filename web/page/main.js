// Loads the game and starts it.

import { watchBack } from "./back.js";
import { build, element } from "./build.js";
import { fitCanvas, keepInput, largestTexture, watchContext } from "./canvas.js";
import { liftCover, showFault, showProgress } from "./cover.js";
import { startWorkers } from "./jobs.js";
import { firstScreen } from "./place.js";
import { connect, game } from "./program.js";
import { prepareSound } from "./sound.js";
import init, * as exported from "./sugarfall.js";

/** Compiles the program as it arrives. A host may not know its type, or tell its true length. */
async function compileProgram() {
  const response = await fetch(new URL("sugarfall_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`The host answered ${response.status}.`);
  }
  const { programBytes } = build();
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      showProgress(received / programBytes);
      next.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body.pipeThrough(counter), { headers }),
  );
}

/** Without it, only Chinese cannot be shown. */
async function addChineseFont() {
  try {
    const response = await fetch(new URL("chinese.ttf", import.meta.url));
    game().addChineseFont(new Uint8Array(await response.arrayBuffer()));
  } catch {
    addEventListener("online", addChineseFont, { once: true });
  }
}

/** A browser that denies this, or a host with no HTTPS, leaves the game to be played online. */
async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("offline.js");
    (await navigator.serviceWorker.ready).active?.postMessage(build().version);
    // Firefox asks the player about this, so it waits until they have installed the game.
    if (!matchMedia("(display-mode: browser)").matches) {
      await navigator.storage.persist();
    }
  } catch (error) {
    console.info("Sugarfall is not kept for use offline.", error);
  }
}

async function main() {
  const compiling = compileProgram();
  const workers = startWorkers(compiling);
  const textureLimit = largestTexture();
  if (textureLimit === null) {
    showFault("no-webgl");
    return;
  }
  await Promise.all([init({ module_or_path: compiling }), workers]);
  connect(exported);

  // A panic of the game's arrives as this.
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) {
      showFault("stopped");
    }
  });
  addEventListener("gamepadconnected", () => game().wake());
  fitCanvas(textureLimit);
  keepInput();
  watchContext();
  watchBack();

  const { clientWidth, clientHeight } = element("game", HTMLCanvasElement);
  const needsFont = game().start(location.hash.slice(1), clientWidth, clientHeight);
  const earlyFont = needsFont ? addChineseFont() : null;
  await Promise.all([firstScreen, earlyFont]);
  liftCover();
  prepareSound();
  await (earlyFont ?? addChineseFont());
  await keepForOffline();
}

main().catch((error) => {
  console.error(error);
  showFault("not-loaded");
});
