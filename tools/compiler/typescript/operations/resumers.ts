// A coroutine is two functions: one makes its frame, and its resumer takes that further. Where it is known which
// generator a frame is of, the resumer is called by name, or its code takes the place of a `yield*` or a loop.
import type { Body } from "../body.ts";
import { type Surroundings, countPauses, countStatements, spliced } from "../output/splice.ts";
import { type Statement, type Yielded, contains } from "../output/statements.ts";
import type { Procedure, WrittenCoroutine } from "../procedure.ts";
import type { Type } from "../types/atoms.ts";
import { VALUE, referenceRep } from "../types/layout.ts";
import { UNDEFINED_VALUE, type Value } from "../value.ts";
import type { World } from "../world.ts";
import { withControl } from "./control.ts";
import { isFresh } from "./freshness.ts";
import { cast, recode } from "./recode.ts";
import { mayBe } from "./steering.ts";

/** Among more generators than this, a call through the frame's pointer is as quick as choosing. */
const MOST_NAMED = 3;
/** In statements. */
const LARGEST_SPLICED = 60;
/** A loop is copied for each `yield`. Its copies are measured in characters of source. */
const MOST_COPIES = 8;
const LONGEST_COPIED = 1600;

/** Undefined while it is being written, as when it delegates to itself, or if it never gets as far as its code. */
function writtenFormOf(world: World, procedure: Procedure): WrittenCoroutine | undefined {
  world.write(procedure);
  return world.coroutines.get(procedure)!.form;
}

export function resumerOf(world: World, procedure: Procedure): string {
  return procedure.memo(procedure, "resumer", () =>
    world.definitions.add("resume", {
      section: "function",
      title: procedure.title,
      write: (name) =>
        writtenFormOf(world, procedure)?.resumer ?? `function ${name}(frame: $$Frame): void { unreachable(); }`,
      mergeKey: () => `resumer of ${procedure.title}`,
    }),
  );
}

/** The generators whose frames these are, if all are known. */
function makersOf({ world }: Body, type: Type): Procedure[] | undefined {
  const makers = [...type].map((atom) => (atom.kind === "native" ? world.makers.get(atom.viewed ?? atom) : undefined));
  return makers.includes(undefined) ? undefined : [...new Set(makers as Procedure[])];
}

/** Code that takes a generator to its next `yield`, and says whether there was one. */
export function advanceCode(body: Body, { type, code }: Pick<Value, "type" | "code">): string {
  const { world } = body;
  const isSteered = mayBe(body, type, "steered");
  const makers = (world.isWriting && makersOf(body, type)) || [];
  const names = makers.length <= MOST_NAMED ? makers.map((each) => resumerOf(world, each)) : [];
  const tests = names.slice(0, -1).map((name) => `if (frame.code == ${name}.index) ${name}(frame); else `);
  const text = `@inline function $self(frame: $$Frame): bool {
${isSteered ? `frame.signal = 0;\nframe.value = ${UNDEFINED_VALUE.code};` : ""}
${tests.join("")}${names.length > 0 ? `${names.at(-1)}(frame)` : "frame.resume()"};
return frame.state != 0;\n}`;
  return `${world.definitions.shared("advance", "function", text)}(${code})`;
}

/** The code of a fresh generator, if it is small and has no need of a frame. */
function spliceable(body: Body, generator: Value): { maker: Procedure; inner: WrittenCoroutine } | undefined {
  const { world } = body;
  // A debugger is to show both functions.
  if (!world.isWriting || world.isDebug || !isFresh(body, generator) || mayBe(body, generator.type, "steered"))
    return undefined;
  const [maker, ...others] = makersOf(body, generator.type) ?? [];
  const inner = maker && others.length === 0 ? writtenFormOf(world, maker) : undefined;
  return inner && !inner.isPlaced && countStatements(inner.statements) <= LARGEST_SPLICED
    ? { maker, inner }
    : undefined;
}

/** Gives the code of its result. The passes remove its frame, which only hands over the arguments. */
function splice(
  body: Body,
  generator: Value,
  { maker, inner }: NonNullable<ReturnType<typeof spliceable>>,
  pause: Surroundings["pause"],
): string {
  const frame = body.local(referenceRep(inner.frameClass));
  const names = new Map([...inner.locals].map(([name, type]) => [name, body.local({ ...VALUE, type })]));
  body.emit(
    `${frame} = ${cast(generator.code, inner.frameClass)}`,
    ...inner.initial.map((name) => `${names.get(name)} = ${frame}.${name}`),
  );
  const result = body.local(VALUE);
  const label = body.newLabel();
  const finish = (code: string): Statement[] => [`${result} = ${code}`, { kind: "jump", label }];
  const statements = spliced(inner.statements, { names, newLabel: () => body.newLabel(), finish, pause });
  body.emit({ kind: "block", label, body: statements, inlines: resumerOf(body.world, maker) });
  return result;
}

/** `yield*` in a generator that is not steered, where only a loop is worth the code. Gives the code of the result. */
export function spliceIntoGenerator(body: Body, generator: Value, passesValues: boolean): string | undefined {
  const found = body.loop && spliceable(body, generator);
  const boxed = ({ yields }: { yields?: Yielded }): string | undefined =>
    yields!.boxed ?? (passesValues ? UNDEFINED_VALUE.code : undefined);
  return (
    found &&
    splice(body, generator, found, (pause) => [{ ...pause, yields: { ...pause.yields!, boxed: boxed(pause) } }])
  );
}

/** A loop over a generator, as the generator's own code with the loop's turn at each `yield`. Says whether it can be. */
export function spliceIntoLoop(
  body: Body,
  generator: Value,
  labels: string[] | undefined,
  each: (item: Value) => void,
): boolean {
  const found = spliceable(body, generator);
  // What the turn throws is not the generator's to catch.
  if (
    !found ||
    mayBe(body, generator.type, "guarded") ||
    contains(found.inner.statements, ({ kind }) => kind === "try")
  )
    return false;
  const pauses = countPauses(found.inner.statements);
  if (pauses > 1 && (pauses > MOST_COPIES || pauses * body.at!.getWidth() > LONGEST_COPIED)) return false;

  const { layout } = body;
  const { type } = found.maker.coroutine!.yielded!;
  const item = body.local(layout.of(type));
  const outer = body.loop;
  body.labelled("block", (breakTo) => {
    body.loop = body.at;
    const turn = body.nested(() =>
      body.labelled("block", (continueTo) =>
        withControl(body, { labels, breakTo, continueTo }, () =>
          each({ ...body.value(type, item), form: found.maker.coroutine!.yielded!.form, isStable: true }),
        ),
      ),
    );
    body.loop = outer;
    const same = { names: new Map(), newLabel: () => body.newLabel(), pause: (pause: Statement) => [pause] };
    splice(body, generator, found, ({ yields, mark = String }) => [
      mark(`${item} = ${recode(body, yields!.plain, layout.of(yields!.type), layout.of(type), yields!.type)}`),
      ...spliced(turn, same),
    ]);
  });
  return true;
}
