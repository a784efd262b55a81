import { EXPORTS, IMPORTS, IMPORT_MODULE, MEMORY } from "./mgba-layout.ts";

type Callable = (...args: number[]) => number;
type Calls<Name extends string> = Record<Name, WebAssembly.ImportValue>;

const UNSHARED_WITH_MAXIMUM = 1;
const SHARED_WITH_MAXIMUM = 3;
const NO_SUCH_FILE = -44;
const FIRST_DESCRIPTOR = 3;
const REGULAR_FILE = 0o100444;
/** A table holds only WASM's functions. This is `(module (func (export "f") (import "a" "f") (param i32)))`. */
const CALLBACK_MODULE = Uint8Array.from(atob("AGFzbQEAAAABBQFgAX8AAgcBAWEBZgAABwUBAWYAAA=="), (byte) =>
  byte.charCodeAt(0),
);

/** Compiles `mgba.wasm` for an ordinary memory, so that no browser asks for cross-origin isolation. */
export function compileMgba(wasm: Uint8Array): Promise<WebAssembly.Module> {
  if (wasm[MEMORY.flagsOffset] !== SHARED_WITH_MAXIMUM) throw new Error("mgba.wasm is not the expected release");
  const copy = new Uint8Array(wasm);
  copy[MEMORY.flagsOffset] = UNSHARED_WITH_MAXIMUM;
  return WebAssembly.compile(copy);
}

/** An instance of `mgba.wasm`, with the little that the core asks of a system: files to read, and a clock. */
export class MgbaSystem {
  private readonly memory = new WebAssembly.Memory({ initial: MEMORY.pages, maximum: MEMORY.pages });
  readonly bytes = new Uint8Array(this.memory.buffer);
  private readonly view = new DataView(this.memory.buffer);
  private readonly opened: { content: Uint8Array; position: number }[] = [];
  private exports: WebAssembly.Exports = {};

  /** `files` are found by name in any folder. `onLog` gets the address of the log callback's arguments. */
  async start(
    module: WebAssembly.Module,
    files: Map<string, Uint8Array>,
    onLog: (args: number) => void,
  ): Promise<void> {
    // The rest serve the window, sound and threads of the front end that we do not run.
    const imports: WebAssembly.ModuleImports = {};
    for (const { name } of WebAssembly.Module.imports(module)) imports[name] = (): number => 0;
    const stop = (): never => {
      throw new Error("mGBA aborted");
    };
    const provided: Calls<keyof typeof IMPORTS> = {
      memory: this.memory,
      abort: stop,
      assertionFailed: stop,
      runOnMainThread: (_code: number, _signature: number, args: number): void => onLog(args),
      ...this.fileCalls(files),
      ...this.clockCalls(),
    };
    for (const [name, value] of Object.entries(provided)) imports[IMPORTS[name as keyof typeof IMPORTS]] = value;
    this.exports = (await WebAssembly.instantiate(module, { [IMPORT_MODULE]: imports })).exports;
    this.call("constructors");
  }

  call(name: Exclude<keyof typeof EXPORTS, "table">, ...args: number[]): number {
    return (this.exports[EXPORTS[name]] as Callable)(...args);
  }

  callPointer(pointer: number, ...args: number[]): number {
    return ((this.exports[EXPORTS.table] as WebAssembly.Table).get(pointer) as Callable)(...args);
  }

  /** A pointer to a C function of one argument and no result, which runs `callback`. */
  pointerTo(callback: (argument: number) => void): number {
    const table = this.exports[EXPORTS.table] as WebAssembly.Table;
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(CALLBACK_MODULE), { a: { f: callback } });
    return table.grow(1, exports.f);
  }

  word(address: number): number {
    return this.view.getUint32(address, true);
  }

  setWords(address: number, ...values: number[]): void {
    values.forEach((value, index) => this.view.setUint32(address + 4 * index, value, true));
  }

  text(address: number): string {
    return new TextDecoder().decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** Copies `content` to the heap, and gives its address. */
  allocate(content: Uint8Array): number {
    const address = this.call("malloc", content.length);
    this.bytes.set(content, address);
    return address;
  }

  private fileCalls(
    files: Map<string, Uint8Array>,
  ): Calls<"currentFolder" | "open" | "status" | "read" | "seek" | "map"> {
    const fileAt = (descriptor: number): MgbaSystem["opened"][number] => this.opened[descriptor - FIRST_DESCRIPTOR];
    return {
      currentFolder: (buffer: number): number => {
        this.bytes.set(new TextEncoder().encode("/\0"), buffer);
        return 2;
      },
      open: (_folder: number, path: number): number => {
        const content = files.get(this.text(path).replace(/.*\//, ""));
        return content ? FIRST_DESCRIPTOR + this.opened.push({ content, position: 0 }) - 1 : NO_SUCH_FILE;
      },
      status: (descriptor: number, status: number): void => {
        this.setWords(status, 0, REGULAR_FILE, 1, 0, 0, 0, fileAt(descriptor).content.length, 0);
      },
      read: (descriptor: number, vectors: number, count: number, result: number): void => {
        const file = fileAt(descriptor);
        const start = file.position;
        for (let vector = vectors; vector < vectors + 8 * count; vector += 8) {
          const part = file.content.subarray(file.position, file.position + this.word(vector + 4));
          this.bytes.set(part, this.word(vector));
          file.position += part.length;
        }
        this.setWords(result, file.position - start);
      },
      seek: (descriptor: number, offset: bigint, whence: number, result: number): void => {
        const file = fileAt(descriptor);
        file.position = Math.max(0, [0, file.position, file.content.length][whence] + Number(offset));
        this.setWords(result, file.position, 0);
      },
      map: (...[length, , , descriptor, , allocated, result]: number[]): void => {
        const address = this.call("memalign", 0x10000, length);
        this.bytes.fill(0, address, address + length).set(fileAt(descriptor).content.subarray(0, length), address);
        this.setWords(allocated, 1);
        this.setWords(result, address);
      },
    };
  }

  /** For the cartridge's real-time clock. */
  private clockCalls(): Calls<"now" | "clock" | "localTime"> {
    return {
      now: (): number => Date.now(),
      clock: (_clock: number, _precision: bigint, result: number): void => {
        this.view.setBigUint64(result, BigInt(Date.now()) * 1_000_000n, true);
      },
      localTime: (seconds: bigint, result: number): void => {
        const date = new Date(Number(seconds) * 1000);
        this.setWords(result, date.getSeconds(), date.getMinutes(), date.getHours());
        this.setWords(result + 12, date.getDate(), date.getMonth(), date.getFullYear() - 1900, date.getDay());
      },
    };
  }
}
