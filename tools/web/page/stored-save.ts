const ERASED = 0xff;

export type WriteResult = "stored" | "refused" | "outdated";

/** Where a game's save chip is kept between runs. Other tabs may be using it too. */
export interface SaveStore {
  /** Undefined if it cannot be reached. */
  read(): Promise<Uint8Array | undefined>;
  /** Never writes over what another tab has stored since this one read. The page may close before it is awaited. */
  write(content: Uint8Array): Promise<WriteResult>;
  /** Whether another tab has stored something since. */
  hasChanged(): Promise<boolean>;
}

export function toBase64(content: Uint8Array): string {
  return btoa(Array.from(content, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
}

/** One game's save, as this tab knows it. */
export class StoredSave {
  /** The latest content. It outlasts a restart even if the browser will not store it. */
  content: Uint8Array = new Uint8Array();
  private state: WriteResult = "stored";

  constructor(
    readonly store: SaveStore,
    private readonly onProblem: (problem: Exclude<WriteResult, "stored">) => void,
  ) {}

  /** Another tab has saved, so a game that started from `content` would undo that if it played on. */
  get isOutdated(): boolean {
    return this.state === "outdated";
  }

  /** To be called before the game is switched on. */
  async read(): Promise<void> {
    await this.check(false);
    if (this.state === "refused") return;
    this.content = (await this.store.read()) ?? this.content;
    this.state = "stored";
  }

  async check(tells = true): Promise<void> {
    if (await this.store.hasChanged()) this.setState("outdated", tells);
  }

  /** Writes only a change, so that an idle tab disturbs no other. */
  update(content: Uint8Array): void {
    if (this.isOutdated || content.every((byte, index) => byte === (this.content[index] ?? ERASED))) return;
    this.content = content;
    void this.write();
  }

  /** Tries again, if the last write was refused. */
  retry(): void {
    if (this.state === "refused") void this.write();
  }

  async erase(): Promise<void> {
    await this.read();
    this.content = new Uint8Array();
    await this.write();
  }

  private async write(): Promise<void> {
    this.setState(await this.store.write(this.content), true);
  }

  private setState(state: WriteResult, tells: boolean): void {
    if (state !== this.state && state !== "stored" && tells) this.onProblem(state);
    this.state = state;
  }
}
