import type { LogLine } from "../../emulator/emulator.ts";

/** As assembly/test/runner.ts sends them. */
export const [START_MARK, END_MARK] = ["\u0002", "\u0003"];

export interface Message {
  /** `log` for a line that the game logged for itself. */
  kind: string;
  text: string;
}

/** Puts the test runner's messages together again from the lines that the log cut them into. */
export function readMessages(log: readonly LogLine[]): Message[] {
  const messages: Message[] = [];
  let unfinished = "";
  for (const { level, text } of log) {
    if (level === "debug" && (unfinished !== "" || text.startsWith(START_MARK))) {
      unfinished += text;
      if (!unfinished.endsWith(END_MARK)) continue;
      const space = unfinished.indexOf(" ");
      messages.push({ kind: unfinished.slice(1, space), text: unfinished.slice(space + 1, -1) });
      unfinished = "";
    } else if (level !== "error") {
      messages.push({ kind: "log", text });
    }
  }
  return messages;
}
