import type { NativeFunction } from "./native-code.ts";

type StackUse = Pick<NativeFunction, "stackBytes" | "isUnbounded">;

/** For assembly, a library or a call through a pointer, of which GCC reports nothing. */
const UNKNOWN: StackUse = { stackBytes: 512, isUnbounded: false };

/** Reads what `-fcallgraph-info=su` wrote, and gives the way to find a function's use of the stack. */
export function readCallGraph(text: string): (name: string) => StackUse {
  const frames = new Map<string, StackUse>();
  for (const [, name, bytes, kind] of text.matchAll(/^node: \{ title: "(.+?)" .*\\n(\d+) bytes \((.+?)\)/gm)) {
    frames.set(name, { stackBytes: Number(bytes), isUnbounded: kind === "dynamic" });
  }
  const callees = new Map<string, Set<string>>();
  for (const [, caller, callee] of text.matchAll(/^edge: \{ sourcename: "(.+?)" targetname: "(.+?)"/gm)) {
    callees.set(caller, (callees.get(caller) ?? new Set<string>()).add(callee));
  }

  const totals = new Map<string, StackUse>();
  return function useOf(name: string): StackUse {
    const frame = frames.get(name);
    if (!frame || totals.has(name)) return totals.get(name) ?? UNKNOWN;
    // Only a call that leads back here sees this.
    totals.set(name, { stackBytes: 0, isUnbounded: true });
    const below = [...(callees.get(name) ?? [])].map(useOf);
    totals.set(name, {
      stackBytes: frame.stackBytes + Math.max(0, ...below.map(({ stackBytes }) => stackBytes)),
      isUnbounded: [frame, ...below].some(({ isUnbounded }) => isUnbounded),
    });
    return totals.get(name)!;
  };
}
