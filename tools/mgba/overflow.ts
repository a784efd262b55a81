/** The SDK's warning that a picture has asked for more than the console has. It ends with the game's line. */
const OVERFLOW = /^(Too (?:many|little|large|steep) .+), at (.+:\d+\)?)$/;

export interface Overflow {
  message: string;
  /** The file and line, after the function's name in a debug build. */
  place: string;
}

/** What a line of the log reports, if it is such a warning. */
export function overflowIn({ level, text }: { level: string; text: string }): Overflow | undefined {
  const [, message, place] = (level.startsWith("warn") && OVERFLOW.exec(text)) || [];
  return message ? { message, place } : undefined;
}
