// Does jobs in a copy of the game's program, which is the first message that it gets.

import { initSync, runJob } from "./sugarfall.js";

addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    postMessage("started");
    return;
  }
  const result = runJob(data.runner, data.work, data.input);
  postMessage(result, { transfer: [result.buffer] });
});
