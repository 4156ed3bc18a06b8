// A plain static host on loopback, which serves the site from a folder below its root.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = fileURLToPath(new URL("../../dist/web", import.meta.url));
const FOLDER = "/some/folder/";

/**
 * Like many hosts, it does not know WebAssembly's type.
 * @type {Record<string, string>}
 */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

export class Host {
  /** The folder that is served. With `null`, the host cannot be reached. @type {string | null} */
  site = SITE;
  /** The path of every file that was sent. @type {string[]} */
  sent = [];

  #server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    if (this.site === null) {
      response.destroy();
      return;
    }
    const file = path.replace(FOLDER, "") || "index.html";
    readFile(join(this.site, file)).then(
      (contents) => {
        this.sent.push(file);
        const type = TYPES[extname(file)] ?? "application/octet-stream";
        response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-store" });
        response.end(contents);
      },
      () => response.writeHead(404).end(),
    );
  });

  static async start() {
    const host = new Host();
    await new Promise((listening) => host.#server.listen(0, "127.0.0.1", () => listening(null)));
    return host;
  }

  get address() {
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    return `http://127.0.0.1:${port}${FOLDER}`;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }
}
