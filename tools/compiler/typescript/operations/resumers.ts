// A coroutine is two functions: one makes its frame, and its resumer takes that further. Where it is known which
// generator a frame is of, the resumer is called by name, or its code takes the place of a `yield*`.
import ts from "typescript";
import type { Body } from "../body.ts";
import { countStatements, spliced } from "../output/splice.ts";
import type { Procedure, WrittenCoroutine } from "../procedure.ts";
import type { Type } from "../types/atoms.ts";
import { VALUE, referenceRep } from "../types/layout.ts";
import { UNDEFINED_VALUE, type Value } from "../value.ts";
import type { World } from "../world.ts";
import { cast } from "./recode.ts";
import { mayBe } from "./steering.ts";

/** Among more generators than this, a call through the frame's pointer is as quick as choosing. */
const MOST_NAMED = 3;
/** In statements. */
const LARGEST_SPLICED = 60;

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

/** Whether a value is a generator that has just been made, so that nothing else can hold it. */
export function isFresh({ isNewGenerator, node }: Value): boolean {
  return !!isNewGenerator && !!node && ts.isCallExpression(node);
}

/**
 * Runs a small generator's code within the frame of the one that delegates to it, and gives the code of its result.
 * Neither may be steered. The passes remove the inner frame, which only hands over the arguments.
 */
export function spliceIn(body: Body, generator: Value, passesValues: boolean): string | undefined {
  const { world } = body;
  // A debugger is to show both functions, and only a loop is worth the code.
  if (!world.isWriting || world.isDebug || !body.loop || !isFresh(generator)) return undefined;
  const [maker, ...others] = makersOf(body, generator.type) ?? [];
  if (!maker || others.length > 0 || mayBe(body, generator.type, "steered")) return undefined;
  const inner = writtenFormOf(world, maker);
  if (!inner || inner.isPlaced || countStatements(inner.statements) > LARGEST_SPLICED) return undefined;

  const frame = body.local(referenceRep(inner.frameClass));
  const names = new Map([...inner.locals].map(([name, type]) => [name, body.local({ ...VALUE, type })]));
  body.emit(
    `${frame} = ${cast(generator.code, inner.frameClass)}`,
    ...inner.initial.map((name) => `${names.get(name)} = ${frame}.${name}`),
    ...(passesValues ? [`$frame.value = ${UNDEFINED_VALUE.code}`] : []),
  );
  const result = body.local(VALUE);
  const label = body.newLabel();
  const statements = spliced(inner.statements, {
    names,
    newLabel: () => body.newLabel(),
    finish: (code) => [`${result} = ${code}`, { kind: "jump", label }],
  });
  body.emit({ kind: "block", label, body: statements, inlines: resumerOf(world, maker) });
  return result;
}
