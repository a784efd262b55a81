import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { type RequestListener, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";

/** As on itch.io, a game is deep in its host's paths. */
const PREFIX = "/html/1234/";
// Like many a static host, this one does not know the type of a .wasm file.
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

/**
 * Serves `folder` with no isolation headers, and a long page on another site that shows its games in an iframe.
 * With `sameSite` only the origin differs: a private window, as each test has, gives another site's frame no storage.
 */
export async function hostGames(page: Page, folder: string, { sameSite = false, cacheSeconds = 0 } = {}) {
  const gamePort = await listen(({ url = "" }, response) => {
    const file = path.join(folder, url.slice(PREFIX.length));
    response.setHeader("cache-control", `max-age=${cacheSeconds}`);
    if (!url.startsWith(PREFIX) || !existsSync(file)) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  const base = `http://127.0.0.1:${gamePort}${PREFIX}`;
  const outerPort = await listen(({ url = "" }, response) => {
    response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html>
      <meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
      <body style="margin: 0; height: 300vh">
      <iframe src="${base}${url.slice(1)}/index.html" allow="autoplay; fullscreen *; gamepad"
        style="display: block; border: 0; width: 100vw; height: 100vh"></iframe><input style="position: fixed; top: 0; opacity: 0; width: 1px">`);
  });

  const log: string[] = [];
  const requests: string[] = [];
  const errors: Error[] = [];
  page.on("console", (message) => log.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(() => expect(errors).toEqual([]));

  return {
    base,
    requests,
    open: async (name: string) => {
      log.length = 0;
      await page.goto(`http://${sameSite ? "127.0.0.1" : "localhost"}:${outerPort}/${name}`);
      return page.frames()[1];
    },
    /** Waits until the last of the game's log lines that starts as `line` does is `line`. */
    expectLog: (line: string) =>
      expect
        .poll(() => log.findLast((text) => text.startsWith(line.split(" ")[0])), { timeout: 30_000, interval: 20 })
        .toBe(line),
  };
}
