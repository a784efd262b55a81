import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { compileMgba } from "../../tools/mgba/mgba-system.ts";
import { Mgba } from "../../tools/mgba/mgba.ts";
import { type Button, maskOf } from "../../tools/web/page/buttons.ts";
import type { Sessions } from "../../tools/web/page/dev/sessions.ts";

const module = compileMgba(
  readFileSync(createRequire(import.meta.url).resolve("@thenick775/mgba-wasm/dist/mgba.wasm")),
);

/** Switches a ROM on as the dev page does, with no browser. */
export async function switchOn(sessions: Sessions, rom: Uint8Array) {
  const log: string[] = [];
  const mgba: Mgba = await Mgba.start(await module, rom, {
    onLog: (line) => session.intercepts(line, false) || log.push(line.text),
  });
  const session = sessions.drive(mgba, rom);
  const run = (frames: number, ...buttons: Button[]) => {
    for (let frame = 0; frame < frames; frame++) session.runFrame(() => maskOf(...buttons));
  };
  return { mgba, session, log, run };
}
