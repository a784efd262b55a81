// The calls that source/idioms.ts knows.
import type ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { callFunction, libraryFunction } from "../operations/invoke.ts";
import { idiomOf } from "../source/idioms.ts";
import { describeForm, ifKnown } from "../types/forms.ts";
import type { Value, Want } from "../value.ts";
import { buildObject } from "./objects.ts";

export function idiomaticCall(body: Body, node: ts.CallExpression, want: Want): Value | undefined {
  switch (idiomOf(body.checked, node)) {
    case "hasOwn":
      return callFunction(body, libraryFunction(body, "globals/object", "hasOwn")!, {
        site: node,
        args: node.arguments,
        want,
      });
    case "emptyRecord": {
      const form = ifKnown(want.form);
      const shape = body.memo(`record ${describeForm(form)}`, () => body.world.shapes.create(undefined, form));
      body.world.shapes.makeDictionary(shape);
      return buildObject(body, shape, []);
    }
    case "ownPrototype":
      return body.expression(node.arguments[0]);
    default:
      return undefined;
  }
}
