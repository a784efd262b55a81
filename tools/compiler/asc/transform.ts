import type { Program } from "assemblyscript";
import { hookCalls } from "./calls.ts";
import { hookConversions } from "./conversions.ts";
import { hookDeclaredConstants } from "./declared-constants.ts";
import { declareFixed, hookTypeRelations } from "./fixed-type.ts";
import { hookGeneratedCode } from "./generated-code.ts";
import { hookInference } from "./inference.ts";
import { hookObservers } from "./observers.ts";
import { hookVisitors } from "./visitors.ts";
import { hookOperators } from "./operators.ts";
import { hookUpdates } from "./updates.ts";

// asc creates its compiler out of a transform's reach, so the hooks go on its classes, once for the process.
// They do nothing for a program that has not been through declareFixed().
hookTypeRelations();
hookConversions();
hookOperators();
hookUpdates();
hookCalls();
hookInference();
// These apply to every program, and only accept what asc would refuse.
hookDeclaredConstants();
hookGeneratedCode();
// This applies to every program too.
hookVisitors();
// Last, so that it sees the others' results.
hookObservers();

/** Makes the SDK's `Fixed` a distinct 24.8 number type with ordinary operators and literals. */
export default class FixedTransform {
  afterInitialize(program: Program): void {
    declareFixed(program);
  }
}
