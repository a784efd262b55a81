// What keeps an edit from changing the C of routines that it has nothing to do with.
import { digest } from "../../system/fingerprint.ts";
import { type Address, type Routine, addressOf, integerValue } from "../ir/ir.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { callsOf } from "../ir/summary.ts";
import { locate } from "../ir/static-memory.ts";
import type { Game } from "./c-source.ts";

/** Things of one name are numbered as they are met, so one more would rename the rest. */
export function nameStably({ program, reachable, names }: Game): void {
  for (const object of program.statics) if (reachable.objects.has(object)) names.of(object);
  for (const object of reachable.objects)
    if (/^(message|literal)$/.test(object.name)) object.name += `_${digest(object.bytes).slice(0, 12)}`;
}

/**
 * A new string in the game moves the standard library's, which the checks in most routines crash with. This has each
 * routine refer to those by symbols, and returns the assembly that gives the symbols their values.
 */
export function nameCrashMessages({ program, names }: Game, routines: readonly Routine[]): string {
  const lines: string[] = [];
  for (const routine of routines) {
    const symbols = new Map<number, Address>();
    const symbolFor = (address: number): Address => {
      if (!symbols.has(address)) {
        const name = `${routine.name}~message${symbols.size}`;
        const object = { name, bytes: new Uint8Array(), pointers: new Map(), writable: false };
        symbols.set(address, addressOf(object, 0));
        lines.push(`.global ${names.of(object)}\n.set ${names.of(object)}, ${address}\n`);
      }
      return symbols.get(address)!;
    };
    for (const statement of callsOf(routine)) {
      if (!runtimeEffects(statement).noReturn) continue;
      statement.operands = statement.operands.map((operand) => {
        const address = integerValue(operand);
        return address !== undefined && locate(program, operand, 0) ? symbolFor(address) : operand;
      });
    }
  }
  return lines.join("");
}
