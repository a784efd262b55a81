import { type IncomingMessage, type Server, type ServerResponse, createServer } from "node:http";
import { digest } from "../system/fingerprint.ts";
import { contentType } from "../web/page-files.ts";
import { type Problem, type Status, savePath } from "../web/page/dev/status.ts";
import { refusalOf } from "./guard.ts";
import { type PortChoice, listen } from "./listen.ts";
import { serveSave } from "./serve-save.ts";

interface Resource {
  content: Uint8Array;
  headers: Record<string, string>;
}

const PAGE = "dev.html";
const ROM_PATH = "/game.gba";
const EVENTS_PATH = "/events";
const COMMON_HEADERS = new Map([
  ["Cache-Control", "no-store"],
  [
    "Content-Security-Policy",
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["X-Content-Type-Options", "nosniff"],
]);

/** Serves the page, the last good ROM and news of builds, all from memory. The game's save is its one file. */
export class DevServer {
  private readonly http: Server = createServer((request, response) => this.answer(request, response));
  private readonly resources = new Map<string, Resource>();
  private readonly listeners = new Set<ServerResponse>();
  private readonly status: Status;

  /** `files` are the page's, by relative URL. */
  constructor(
    project: Status["project"],
    files: ReadonlyMap<string, Uint8Array>,
    private readonly saveFile: string,
  ) {
    this.status = { project, building: "Starting", builds: 0, problems: [] };
    for (const [name, content] of files) {
      this.resources.set(name === PAGE ? "/" : `/${name}`, { content, headers: { "Content-Type": contentType(name) } });
    }
  }

  /** Gives the page's address. */
  listen(choice: PortChoice): Promise<string> {
    return listen(this.http, choice);
  }

  announceStep(step: string): void {
    this.status.building = step;
    this.broadcast();
  }

  /** Announces the end of a build, which has no ROM if it failed. Returns whether it made a new one. */
  announceBuild(rom: Uint8Array | undefined, problems: Problem[], seconds: number, isQuick = false): boolean {
    const before = this.status.rom;
    const hash = rom && digest(rom);
    if (before && hash && [before.digest, before.follows].includes(hash))
      Object.assign(before, { seconds, isQuick: before.isQuick && isQuick });
    else if (rom) this.offer(rom, { number: (before?.number ?? 0) + 1, seconds, isQuick });
    this.endBuild(problems);
    return this.status.rom?.number !== before?.number;
  }

  /** Announces the end of the whole build that follows a quick one. */
  announceOptimised(rom: Uint8Array | undefined, problems: Problem[]): void {
    const { number, seconds, digest: running, follows = running } = this.status.rom!;
    if (rom) this.offer(rom, { number, seconds, isQuick: false, follows });
    this.endBuild(problems);
  }

  async close(): Promise<void> {
    await new Promise((resolve) => this.http.close(resolve).closeAllConnections());
  }

  private offer(rom: Uint8Array, facts: Omit<NonNullable<Status["rom"]>, "digest" | "size">): void {
    const hash = digest(rom);
    this.status.rom = { ...facts, digest: hash, size: rom.length };
    const headers = { "Content-Type": "application/octet-stream", ETag: `"${hash}"` };
    this.resources.set(ROM_PATH, { content: rom, headers });
  }

  private endBuild(problems: Problem[]): void {
    Object.assign(this.status, { building: undefined, builds: this.status.builds + 1, problems });
    this.broadcast();
  }

  private broadcast(listeners: Iterable<ServerResponse> = this.listeners): void {
    const event = `data: ${JSON.stringify(this.status)}\n\n`;
    for (const listener of listeners) listener.write(event);
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    response.setHeaders(COMMON_HEADERS);
    const [requested] = request.url!.split("?");
    const isSave = requested === savePath(this.status.project.id);
    const methods = isSave ? ["GET", "HEAD", "PUT"] : ["GET", "HEAD"];
    response.setHeader("Allow", methods.join(", "));
    const refusal = refusalOf(request, methods);
    if (refusal) return refuse(response, refusal.status, refusal.reason);

    if (isSave)
      return void serveSave(this.saveFile, request, response).catch((error) => refuse(response, 500, String(error)));
    if (requested === EVENTS_PATH) return this.subscribe(request, response);
    const resource = this.resources.get(requested);
    if (!resource) return refuse(response, 404, requested === ROM_PATH ? "No build has succeeded yet." : "Not found.");
    response.writeHead(200, { ...resource.headers, "Content-Length": resource.content.length }).end(resource.content);
  }

  private subscribe(request: IncomingMessage, response: ServerResponse): void {
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    if (request.method === "HEAD") return void response.end();
    this.listeners.add(response);
    response.on("close", () => this.listeners.delete(response));
    this.broadcast([response]);
  }
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${reason}\n`);
}
