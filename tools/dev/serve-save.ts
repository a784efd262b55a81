import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { digest } from "../system/fingerprint.ts";
import { replaceFile } from "../system/replace-file.ts";
import { NO_SAVE } from "../web/page/dev/status.ts";

const LARGEST_CHIP = 128 << 10;

function versionOf(content: Uint8Array | undefined): string {
  return content ? `"${digest(content)}"` : NO_SAVE;
}

/** Gives the page its save, or takes a new one if the page has seen the one that it replaces. */
export async function serveSave(file: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const isWrite = request.method === "PUT";
  if (isWrite && !(Number(request.headers["content-length"]) <= LARGEST_CHIP))
    return void response.writeHead(413).end();
  const sent = await buffer(request);
  const stored = existsSync(file) ? readFileSync(file) : undefined;
  if (!isWrite) {
    response.writeHead(200, { "Content-Type": "application/octet-stream", ETag: versionOf(stored) }).end(stored);
  } else if (stored && request.headers["if-match"] !== versionOf(stored)) {
    response.writeHead(412).end();
  } else {
    replaceFile(file, sent);
    response.writeHead(204, { ETag: versionOf(sent) }).end();
  }
}
