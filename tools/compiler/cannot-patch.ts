/** An edit reaches further than a patch can follow, so the game must be built whole. The message says how. */
export class CannotPatch extends Error {}

export function requireForPatch(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new CannotPatch(otherwise);
}
