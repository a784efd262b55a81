import type { LogLine, Mgba } from "../../../mgba/mgba.ts";
import { NUMBER_TYPES, type Scalar } from "../../../reflection/numbers.ts";
import type { ReflectedClass, Reflection } from "../../../reflection/reflection.ts";

type Values = ReadonlyMap<string, Scalar>;

interface KeptObject {
  className: string;
  /** It was kept before the first level, and so belongs to none. */
  isLasting: boolean;
  /** The fields that play has changed. The rest take what the new build gives them, so that an edit shows. */
  changes: Values;
}

/** Where play had got to, in terms that another build understands. */
export interface Bookmark {
  level: number;
  objects: readonly KeptObject[];
}

/** It is replaced and never changed, so that a rewind can put an earlier one back. */
export interface BookmarkState {
  /** What the last build left, and this one has not yet asked for. */
  waiting: Bookmark;
  /** Undefined until the game enters one. */
  level?: number;
  watched: readonly { address: number; type: ReflectedClass; isLasting: boolean; first: Values }[];
}

export const POWER_ON: Bookmark = { level: -1, objects: [] };

/** As in runtime/resume.c: the line holds the address of three words, of which the first is one of these. */
const REQUEST_MARK = "\x01";
const [LEVEL, AT, KEEP] = [0, 1, 2];

/** Answers the SDK's `resume` for one run of a game. */
export class Bookmarks {
  state: BookmarkState;

  constructor(
    private readonly mgba: Mgba,
    private readonly reflection: Reflection | undefined,
    waiting: Bookmark,
  ) {
    this.state = { waiting, watched: [] };
  }

  /** Whether the line was a request, and so is none of the game's log. */
  answer({ level, text }: LogLine): boolean {
    if (level !== "debug" || text[0] !== REQUEST_MARK || !/^.[\da-f]{8}$/.test(text)) return false;
    const address = parseInt(text.slice(1), 16);
    const [kind, first, second] = new Int32Array(this.mgba.read(address, 12).buffer);
    if (kind === LEVEL && this.state.level === undefined) {
      this.mgba.write(address + 4, NUMBER_TYPES.get("i32")!.encode(this.state.waiting.level));
    }
    if (kind === AT) this.enter(first);
    if (kind === KEEP) this.keep(first, second);
    return true;
  }

  /** For the next build. What this one has not got as far as asking for is passed on. */
  take(): Bookmark {
    const { waiting, level = waiting.level, watched } = this.state;
    const objects = watched.map(({ address, type, isLasting, first }) => {
      const changes = [...this.valuesOf(address, type)].filter(([name, value]) => !Object.is(value, first.get(name)));
      return { className: type.name, isLasting, changes: new Map(changes) };
    });
    return { level, objects: [...objects, ...waiting.objects] };
  }

  private enter(level: number): void {
    const { waiting, level: before, watched } = this.state;
    const isResumed = before === undefined && level === waiting.level;
    const objects = waiting.objects.filter(({ isLasting }) => isResumed && !isLasting);
    this.state = { waiting: { level, objects }, level, watched: watched.filter(({ isLasting }) => isLasting) };
  }

  private keep(address: number, classId: number): void {
    const { waiting, level, watched } = this.state;
    const type = this.reflection!.classes[this.reflection!.kept[classId]];
    const isLasting = level === undefined;
    const earlier = waiting.objects.find((each) => each.className === type.name && each.isLasting === isLasting);
    this.state = {
      waiting: { ...waiting, objects: waiting.objects.filter((each) => each !== earlier) },
      level,
      watched: [...watched, { address, type, isLasting, first: this.valuesOf(address, type) }],
    };
    for (const field of type.fields) {
      const value = earlier?.changes.get(field.name);
      if (value !== undefined) this.mgba.write(address + field.offset, NUMBER_TYPES.get(field.type)!.encode(value));
    }
  }

  private valuesOf(address: number, { fields }: ReflectedClass): Values {
    return new Map(
      fields.map(({ name, type, offset }) => {
        const number = NUMBER_TYPES.get(type)!;
        return [name, number.decode(this.mgba.read(address + offset, number.bytes))];
      }),
    );
  }
}
