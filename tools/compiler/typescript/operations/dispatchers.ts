// A call among many classes goes through one function for all such calls, or each would cost as much as there are classes.
import type { Body } from "../body.ts";
import { Procedure } from "../procedure.ts";
import { type GameClass, isOnly } from "../types/atoms.ts";
import { type Form, describeForm, summaryOf } from "../types/forms.ts";
import { passingPlace } from "../types/place.ts";
import type { Value } from "../value.ts";
import { load, store } from "./convert.ts";
import { returnValue } from "./coroutines.ts";
import { resultOf, resultType } from "./invoke.ts";

/** Up to this many methods, a call picks among just those that it can reach. */
const MOST_TARGETS = 8;

export interface SharedCall {
  name: string;
  /** What the first of the methods declares of its parameters. */
  forms: (Form | undefined)[];
  /** Makes the call for real, with the dispatcher's own parameters. */
  lower: (body: Body, receiver: Value, args: Value[]) => Value;
}

export function needsDispatcher(receiver: Value, args: readonly Value[], targetCount: number): boolean {
  return targetCount > MOST_TARGETS && isOnly(receiver.type, "instance") && !args.some(({ isSpread }) => isSpread);
}

function dispatcherFor({ world, at }: Body, root: unknown, { name, forms, lower }: SharedCall): Procedure {
  const numbers = forms.map((form) => (summaryOf(form).kinds.size === 1 && summaryOf(form).number ? form : undefined));
  return world.memo(root, `dispatcher ${name} ${numbers.map((form) => describeForm(form)).join()}`, () => {
    const text = (body: Body): string => {
      Object.assign(body, { at, isPlaced: false });
      const places = [made.self!, ...made.inputs];
      const names = places.map((place) => body.parameter(body.layout.ofPlaces([place])));
      body.attempt(() => {
        const [receiver, ...args] = places.map((place, index) => ({
          ...load(body, names[index], [place]),
          isStable: true,
        }));
        returnValue(body, lower(body, receiver, args));
      });
      return `function ${body.text(made.name, resultType(body, made))}`;
    };
    const made: Procedure = Object.assign(new Procedure(undefined, text), {
      self: passingPlace(),
      inputs: numbers.map((form) => passingPlace(form)),
    });
    made.name = world.definitions.add(name, { section: "function", title: name, write: () => world.write(made) });
    return made;
  });
}

export function callDispatcher(body: Body, receiver: Value, args: readonly Value[], call: SharedCall): Value {
  const [first] = receiver.type as ReadonlySet<GameClass>;
  const dispatcher = dispatcherFor(body, body.world.classes.lineage(first).at(-1), call);
  const codes = [
    store(body, receiver, [dispatcher.self!]),
    ...args.map((value, index) => store(body, value, [dispatcher.inputs[index]])),
  ];
  return resultOf(body, [dispatcher], `${dispatcher.name}(${codes.join(", ")})`);
}
