import { scenes, wait } from "cartwright";
import { progress } from "../progress";
import { BANDS } from "../rules/monsters";
import { Cave } from "./cave";
import type { Field } from "./field";
import { Spring } from "./spring";
import { Town } from "./town";

export const SPRING_DEPTH = BANDS.length + 1;

/** The place that the party is in. */
export let field: Field | null = null;

/** Ends the scene, and with it the script that awaits this. */
export async function travelTo(depth: i32): Promise<void> {
  await wait.fadeOut();
  progress.depth = depth;
  progress.deepest = Math.max(progress.deepest, depth);
  console.log(`Depth ${depth}`);
  field = depth === 0 ? new Town() : depth === SPRING_DEPTH ? new Spring() : new Cave(depth);
  scenes.go(field);
}
