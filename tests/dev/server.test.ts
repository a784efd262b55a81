import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type IncomingMessage, createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { listen } from "../../tools/dev/listen.ts";
import { DevServer } from "../../tools/dev/server.ts";
import { scratchFolders } from "../support/scratch.ts";

const files = new Map([
  ["dev.html", Buffer.from("the page")],
  ["dev/main.js", Buffer.from("the script")],
]);
const saveFile = path.join(scratchFolders()(), "build", "game.sav");
const server = new DevServer({ id: "id", name: "game" }, files, saveFile);
let port = 0;
beforeAll(async () => {
  port = Number(new URL(await server.listen({ port: 0, mayMove: false })).port);
  server.announceBuild(Buffer.from("the ROM"), [], 1);
});
afterAll(() => server.close());

async function ask(path: string, headers: Record<string, string> = {}, method = "GET", body?: string) {
  const sent = request({ host: "127.0.0.1", port, path, headers, method, agent: false }).end(body);
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("serves its page, with a policy that allows only its own scripts, and the ROM", async () => {
  const page = await ask("/?from=a-link", { "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document" });
  expect(page).toMatchObject({ status: 200, body: "the page" });
  expect(page.headers["content-security-policy"]).toContain("script-src 'self' 'wasm-unsafe-eval';");
  expect(page.headers["access-control-allow-origin"]).toBeUndefined();
  const own = { Host: "localhost:8000", Origin: "http://localhost:8000", "Sec-Fetch-Site": "same-origin" };
  expect(await ask("/game.gba", own)).toMatchObject({ status: 200, body: "the ROM" });
  expect(await ask("/game.gba", {}, "HEAD")).toMatchObject({ status: 200, headers: { "content-length": "7" } });
  expect(await ask("/events", {}, "HEAD")).toMatchObject({ status: 200, body: "" });
});

test.each(["/", "/game.gba", "/events", "/absent"])("refuses other hosts, pages and methods at %s", async (path) => {
  const foreign: Record<string, string>[] = [
    { Host: `rebound.example:${port}` },
    { Host: `localhost.example:${port}` },
    { Host: "127.0.0.1.example" },
    { Origin: "https://other.example" },
    { Origin: "null" },
    { Origin: `http://127.0.0.1:${port + 1}` },
    { "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script" },
    { "Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe" },
  ];
  for (const headers of foreign) expect((await ask(path, headers)).status, JSON.stringify(headers)).toBe(403);
  for (const method of ["POST", "PUT", "DELETE", "OPTIONS"]) expect((await ask(path, {}, method)).status).toBe(405);
});

test.each([
  "/package.json",
  "/../package.json",
  "/dev/../dev/main.js",
  "/%2e%2e/LICENSE",
  "/dev/",
  "//",
  "/%",
  "/__proto__",
])("has nothing at %s", async (path) => expect((await ask(path)).status).toBe(404));

test("stores a save only from its own page, and only over the one that the page has seen", async () => {
  const put = (body: string, version = "", headers = {}) =>
    ask("/saves/id", { "If-Match": version, ...headers }, "PUT", body);
  const none = await ask("/saves/id");
  const first = await put("first", none.headers.etag);
  expect([none.body, first.status, (await put("second", first.headers.etag)).status]).toEqual(["", 204, 204]);
  const { etag } = (await ask("/saves/id")).headers;
  expect((await put("stale", first.headers.etag)).status).toBe(412);
  expect((await put("foreign", etag, { Origin: "https://other.example" })).status).toBe(403);
  expect((await put("", etag, { "Content-Length": "131073" })).status).toBe(413);
  expect((await ask("/saves/other", {}, "PUT", "another game's")).status).toBe(405);
  expect(readFileSync(saveFile, "utf8")).toBe("second");
});

test("keeps the last good ROM through a failure, and knows a new one from the same", async () => {
  expect(server.announceBuild(undefined, [{ severity: "error", message: "No" }], 1)).toBe(false);
  expect((await ask("/game.gba")).body).toBe("the ROM");
  expect(server.announceBuild(Buffer.from("the ROM"), [], 1)).toBe(false);
  expect(server.announceBuild(Buffer.from("another"), [], 1)).toBe(true);
  expect((await ask("/game.gba")).body).toBe("another");
});

test("listens on loopback only; a busy port is passed over, unless it was asked for", async () => {
  const second = createServer();
  onTestFinished(() => void second.close());
  await expect(listen(second, { port, mayMove: false })).rejects.toThrow(`Port ${port} is in use`);
  const url = await listen(second, { port, mayMove: true });
  const address = second.address() as AddressInfo;
  expect(address.address).toBe("127.0.0.1");
  expect(address.port).toBeGreaterThan(port);
  expect(url).toBe(`http://127.0.0.1:${address.port}/`);
});
