/** `strict` is our C program on the system's libmgba. `wasm` needs only Node, and checks only the header and the log. */
export type HostKind = "strict" | "wasm";

export type HostListener = (event: string, fields: string[]) => void;

/** What runs a console for an `Emulator`. It answers commands in order; host/main.c describes them. */
export interface Host {
  readonly pid?: number;
  /** Resolves with the fields of the answer, once the events before it have been passed on. */
  send(command: string): Promise<string[]>;
  close(): Promise<void>;
}

export function encodeText(text: string): string {
  return Buffer.from(text).toString("hex");
}

export function decodeText(hex: string): string {
  return Buffer.from(hex, "hex").toString();
}
