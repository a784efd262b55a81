// The console's side of a test run. tools/testing/unit/messages.ts reads what it logs.
import { read16 } from "../hardware/memory";
import { crash, waitForVBlank } from "../hardware/runtime";

/** Unused bytes of the cartridge header. The host writes a test's number there, or leaves 0 to hear their names. */
const CHOSEN_TEST: usize = 0x080000b6;

let declared: u32 = 0;
let isRunning = false;

/** The log cuts long text into lines, so a message has a mark at each end. */
export function send(kind: string, text: string = ""): void {
  console.debug("\u0002" + kind + " " + text.replaceAll("\u0003", "") + "\u0003");
}

/** Declares a test. Each runs alone, on a console that has just been switched on. */
export function test(name: string, body: () => void): void {
  if (isRunning) crash("A test cannot be declared inside another", 0, 0, 0);
  const chosen = read16(CHOSEN_TEST);
  if (chosen == 0) send("test", name);
  if (++declared != chosen) return;
  isRunning = true;
  send("started");
  body();
  finish();
}

/** Called after the top-level code of each test file. */
export function endFile(): void {
  if (read16(CHOSEN_TEST) == 0) send("file");
}

/** Called after a test, or after the last file. */
export function finish(): void {
  send("finished");
  while (true) waitForVBlank(0);
}
