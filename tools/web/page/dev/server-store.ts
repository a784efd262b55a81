import { type SaveStore, type WriteResult, fromBase64, toBase64 } from "../stored-save.ts";
import { NO_SAVE, savePath } from "./status.ts";

/** The browser's own copy, for when the page closes, the server stops or its file is deleted. */
interface Copy {
  chip: string;
  /** Until the server has it, the version that it replaces. */
  replaces?: string;
}

/** Keeps a save with the dev server, so that it is the project's and not an address's or a browser's. */
export class ServerStore implements SaveStore {
  /** The server's ETag for what this tab last read or wrote. */
  private version: string | undefined;
  private sending: Promise<unknown> = Promise.resolve();

  constructor(private readonly project: string) {}

  async read(): Promise<Uint8Array | undefined> {
    const response = await this.ask({ method: "GET" });
    if (!response?.ok) return undefined;
    const version = (this.version = response.headers.get("ETag")!);
    const copy = this.readCopy();
    if (!copy || (version !== NO_SAVE && copy.replaces !== version))
      return new Uint8Array(await response.arrayBuffer());
    const content = fromBase64(copy.chip);
    await this.write(content);
    return content;
  }

  async write(content: Uint8Array): Promise<WriteResult> {
    const chip = toBase64(content);
    const isCopied = this.writeCopy({ chip, replaces: this.version });
    const response = await this.ask({ method: "PUT", body: content.slice() });
    if (response?.status === 412) return "outdated";
    if (!response?.ok) return isCopied ? "stored" : "refused";
    const latest = this.readCopy()?.chip ?? chip;
    this.writeCopy({ chip: latest, replaces: latest === chip ? undefined : this.version });
    return "stored";
  }

  async hasChanged(): Promise<boolean> {
    const response = await this.ask({ method: "HEAD" });
    const version = response?.ok ? response.headers.get("ETag") : NO_SAVE;
    return version !== NO_SAVE && version !== this.version;
  }

  /** One request at a time, so that each write knows the version that the last one made. */
  private ask(request: RequestInit): Promise<Response | undefined> {
    const send = async (): Promise<Response> => {
      const response = await fetch(savePath(this.project), {
        ...request,
        headers: { "If-Match": this.version ?? NO_SAVE },
      });
      if (request.method === "PUT" && response.ok) this.version = response.headers.get("ETag")!;
      return response;
    };
    const answer = this.sending.then(send).catch(() => undefined);
    this.sending = answer;
    return answer;
  }

  /** The first release kept the save in the browser alone. */
  private readCopy(): Copy | undefined {
    try {
      const copy = localStorage.getItem(`cartwright-save-copy:${this.project}`);
      const chip = localStorage.getItem(`cartwright-save:${this.project}`);
      return copy ? (JSON.parse(copy) as Copy) : chip ? { chip } : undefined;
    } catch {
      return undefined;
    }
  }

  private writeCopy(copy: Copy): boolean {
    try {
      localStorage.setItem(`cartwright-save-copy:${this.project}`, JSON.stringify(copy));
      return true;
    } catch {
      return false;
    }
  }
}
