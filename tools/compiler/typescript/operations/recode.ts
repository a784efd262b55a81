// The same value, held another way. Nothing here emits a statement, so none of it can change the order of effects.
import type { Body } from "../body.ts";
import { type Type, isNullish, isOnly, kindIn } from "../types/atoms.ts";
import { type Rep, VALUE, isReference } from "../types/layout.ts";
import { type Held, type Storage, heldAs, isFloat, isOnlyStorage } from "../types/numbers.ts";
import type { Value } from "../value.ts";
import { asNumber, convertNumber } from "./numbers.ts";

const BOXES: Record<Held, string> = {
  i32: "boxInteger",
  u32: "boxLong",
  i64: "boxLong",
  u64: "boxLong",
  Fixed: "boxFixed",
  f32: "boxFloat",
  f64: "boxFloat",
};
const UNBOXES: Record<Held, [string, Held]> = {
  i32: ["integerIn", "i32"],
  u32: ["longIn", "i64"],
  i64: ["longIn", "i64"],
  u64: ["longIn", "i64"],
  Fixed: ["fixedIn", "Fixed"],
  f32: ["floatIn", "f64"],
  f64: ["floatIn", "f64"],
};

export function cast(code: string, type: string): string {
  return `$as<${type}>(${code})`;
}

function fromHeld(code: string, from: Held | "bool", to: Rep): string {
  if (to.machine === "bool") return from === "bool" ? code : `(${code} != 0)`;
  if (!isReference(to)) {
    const storage = to.machine as Storage;
    const held = convertNumber(code, from, heldAs(storage), "cast");
    return isOnlyStorage(storage) ? `(<${storage}><${heldAs(storage)}><${storage}>${held})` : held;
  }
  if (from === "bool") return cast(`(<usize>${code} + 2)`, to.type);
  return cast(
    `$$${BOXES[from]}(${convertNumber(code, from, isFloat(from) ? "f64" : UNBOXES[from][1], "cast")})`,
    to.type,
  );
}

/** `type` is what the value can be, which both ways of holding it must allow. */
export function recode(body: Body, code: string, from: Rep, to: Rep, type: Type): string {
  if (from.type === to.type || !body.world.isWriting) return code;
  if (from.machine === "bool") return fromHeld(code, "bool", to);
  if (!isReference(from)) {
    const held = heldAs(from.machine as Storage);
    return fromHeld(held === from.machine ? code : `(<${held}>${code})`, held, to);
  }
  const word = cast(code, "usize");
  if (to.machine === "bool") return `(${word} == 3)`;
  if (!isReference(to)) {
    const [unbox, held] = UNBOXES[heldAs(to.machine as Storage)];
    return fromHeld(`$$${unbox}(${word})`, held, to);
  }
  const asset = [...type].find((atom) => !isNullish(atom));
  if (from.machine === to.machine || !asset) return cast(code, to.type);
  return cast(
    to.machine === "raw" ? `$$recordIn(${word})` : `$$boxRecord<${body.layout.rootOf(asset)}>(${word})`,
    to.type,
  );
}

/** The code for a value, held in a way that its type allows. `among` is the type that this way was chosen for. */
export function represent(body: Body, value: Value, rep: Rep, among: Type = value.type): string {
  if (!body.world.isWriting) return "";
  if (!isOnly(value.type, "number")) return recode(body, value.code, body.layout.of(value.type), rep, value.type);
  if (!isReference(rep) && rep.machine !== "bool") return asNumber(body, value, rep.machine as Storage);
  const kind = heldAs(kindIn(among) ?? kindIn(value.type)!);
  return fromHeld(asNumber(body, value, kind), kind, rep);
}

/** The value as a word of the general kind, but an asset's address as it is. */
export function wordOf(body: Body, value: Value): string {
  return cast(isReference(body.layout.of(value.type)) ? value.code : represent(body, value, VALUE), "usize");
}
