// The process that holds one file of play tests. It is apart from the runner so that an endless loop can be ended.
import { register } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { displayPath } from "../../diagnostics/render.ts";
import { chooseHost } from "../../emulator/choose-host.ts";
import { LOG_LINES_KEPT, type Outcome, failure } from "../test-result.ts";
import { type GameBoyAdvance, startConsole } from "../../play/game-boy-advance.ts";
import { useScreenshotStore } from "../../play/stored-screenshots.ts";
import { type DeclaredTest, collectTests } from "../../play/test.ts";
import { explainError, userFrames } from "./explain-error.ts";
import type { Reply, Request } from "./protocol.ts";

const PASSED: Outcome = { ok: true, diagnostics: [] };

let tests: DeclaredTest[] = [];

/** Rejects with the first error that nothing caught, such as one from a call that lacked `await`. */
const strayError = new Promise<never>((_, reject) => {
  process.on("uncaughtException", reject).on("unhandledRejection", reject);
});
let hasStrayed = false;
strayError.catch(() => (hasStrayed = true));

async function load(file: string): Promise<Reply> {
  try {
    // Finding the emulator should not count against the first test's time.
    await chooseHost();
    tests = await collectTests(() => Promise.race([import(pathToFileURL(file).href), strayError]));
    return { outcome: PASSED, tests: tests.map(({ name, origin }) => ({ name, location: userFrames(origin).at(0) })) };
  } catch (error) {
    return { outcome: explainError(error, { file }) };
  }
}

async function run({ index, rom, screenshots }: Request & { kind: "run" }): Promise<Reply> {
  const { name, body, origin } = tests[index];
  const location = userFrames(origin).at(0);
  const notes: Diagnostic[] = [];
  const note = (message: string): void => void notes.push({ severity: "note", message });
  useScreenshotStore({ ...screenshots, onWrite: (file) => note(`Wrote ${displayPath(file, process.cwd())}`) });

  const gba = await startConsole(rom);
  let outcome = PASSED;
  try {
    await Promise.race([body(gba), strayError]);
    if (isBusy(gba)) {
      const fix = "Put `await` before each call that runs the console, and before `expect(gba).toMatchScreenshot`.";
      outcome = failure("The test ended while the console was still running", { location, fix });
    }
    // Node reports a rejection that nothing handles once this turn is over.
    await Promise.race([new Promise(setImmediate), strayError]);
  } catch (error) {
    outcome = explainError(error, location);
  }
  const isSound = !hasStrayed && !isBusy(gba);
  if (!outcome.ok) {
    outcome.log = gba.log.slice(-LOG_LINES_KEPT);
    const stem = `${index + 1}-${name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40)}`;
    const file = path.join(screenshots.resultFolder, `${stem}.png`);
    const screenshot = await gba.screenshot().catch(() => undefined);
    if (screenshot && gba.frame > 0) {
      await screenshot.save(file);
      note(`The screen at frame ${gba.frame} is in ${displayPath(file, process.cwd())}`);
    }
  }
  await gba.close();
  return { outcome: { ...outcome, diagnostics: [...outcome.diagnostics, ...notes] }, isSound };
}

/** A busy console refuses every call. */
function isBusy(gba: GameBoyAdvance): boolean {
  try {
    gba.release();
    return false;
  } catch {
    return true;
  }
}

const extension = path.extname(import.meta.url);
register(`./hooks${extension}`, import.meta.url, {
  data: new URL(`../../play/index${extension}`, import.meta.url).href,
});
// The test's own line may lie under many of ours.
Error.stackTraceLimit = 50;
process.on("disconnect", () => process.exit());
process.on("message", (request: Request) => {
  void (request.kind === "load" ? load(request.file) : run(request))
    .catch((error: unknown): Reply => ({ outcome: explainError(error, undefined) }))
    .then((reply) => process.send!(reply));
});
process.send!({ outcome: PASSED } satisfies Reply);
