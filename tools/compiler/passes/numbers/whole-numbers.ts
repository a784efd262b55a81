// People declare counters and positions as `number`, and a float's arithmetic is a library call. The floats that are
// likely to be whole become the 64-bit words of runtime/numbers.h, which are integers for as long as their values are.
import { Frequencies, HOT, isRare } from "../../ir/frequency.ts";
import { type Local, type Program, type Routine, type StatementOf, local } from "../../ir/ir.ts";
import { Reachable } from "../../ir/reachable.ts";
import { summaryOf } from "../../ir/summary.ts";
import { simplify } from "../simplify.ts";
import type { FloatData } from "./float-data.ts";
import { isFloatReader } from "./helpers.ts";
import { NarrowFamilies } from "./narrow.ts";
import { Rewriter } from "./rewriter.ts";
import { speculate } from "./speculate.ts";
import { noteContainedFloats } from "./static-floats.ts";

/** A routine is among the busiest with this share of the calls of the busiest, and at least so many. */
const BUSY_SHARE = 1 / 30;
const BUSY_CALLS = 100;

/** Saves read an object's fields as bytes. A float's bits are a word for that float too, so all may be read as words. */
function readFloatsAsWords(reader: Routine): void {
  const [float, bits] = [local("f64"), local("i64")];
  const step = (operator: string, target: Local, operand: Local): StatementOf<"operate"> => ({
    kind: "operate",
    operator,
    target,
    operands: [operand],
  });
  reader.body = [
    step("FloatOf", float, reader.parameters[0]),
    step("ReinterpretFloat64", bits, float),
    { kind: "return", operands: [bits] },
  ];
}

export function holdWholeNumbers(
  program: Program,
  reachable: Reachable,
  data: FloatData,
  ends?: ReadonlyMap<Routine, Routine>,
): void {
  const routines = reachable.routines.filter(
    (routine) =>
      routine.result === "f64" || routine.parameters.some(({ type }) => type === "f64") || summaryOf(routine).hasFloat,
  );
  // A patch may have new data, though it has no code on floats.
  noteContainedFloats(program);
  if (routines.length === 0 || program.hasTinyFloats) return;
  const holders = data.choose(program, reachable, ends);
  program.hasFractionalWords ||= holders.expectsFractions;
  const frequencies = new Frequencies(reachable, program.start);
  const narrow = new NarrowFamilies(reachable);
  const rewriters = routines.map((routine) => new Rewriter(holders, narrow, routine));
  const parameters = rewriters.map((rewriter) => rewriter.run());
  narrow.findHarmlessCalls();
  const most = routines.reduce(
    (calls, routine) => Math.max(calls, frequencies.ofEntry(routine) * BUSY_SHARE),
    BUSY_CALLS,
  );
  routines.forEach((routine, index) => {
    const calls = frequencies.ofEntry(routine);
    if (!isRare(routine))
      speculate(program, routine, rewriters[index], calls >= most ? "most" : calls >= HOT ? "often" : "seldom");
    routine.parameters = parameters[index];
    if (routine.result === "f64" && holders.isWhole(holders.resultOf(routine))) routine.result = "i64";
  });
  for (const routine of new Reachable(program).routines) if (narrow.lower(routine)) simplify(program, routine);
  reachable.routines.filter(isFloatReader).forEach(readFloatsAsWords);
}
