// Sets that only grow, each of which includes others. Whole sets are passed on at once, and shared where they are equal.

/** A set of small numbers. */
export type Bits = bigint;

/** A Map hashes a bigint by its lowest word alone. */
export function keyOf(bits: Bits): string {
  return bits.toString(32);
}

export function indicesOf(bits: Bits): number[] {
  const digits = bits.toString(2);
  const indices: number[] = [];
  for (let at = digits.indexOf("1"); at >= 0; at = digits.indexOf("1", at + 1)) indices.push(digits.length - 1 - at);
  return indices.reverse();
}

export class Solver {
  changed: Flow[] = [];

  solve(): void {
    // In rounds, so that a set gathers all that is on its way before it is passed on.
    while (this.changed.length > 0) for (const flow of this.changed.splice(0)) flow.passOn();
  }
}

export class Flow {
  /** It keeps no targets, since it will never have anything for them. */
  static readonly EMPTY: Flow = new Flow(new Solver());

  bits: Bits = 0n;
  private hasChanged = false;
  private targets: Flow[] | undefined;
  private changes: [change: (bits: Bits) => Bits, target: Flow][] | undefined;

  constructor(private readonly solver: Solver) {}

  add(bits: Bits): void {
    if (bits === this.bits) return;
    const union = this.bits ? this.bits | bits : bits;
    if (union === this.bits) return;
    this.bits = union === bits ? bits : union;
    this.wake();
  }

  into(...targets: Flow[]): void {
    if (this === Flow.EMPTY) return;
    if (this.bits) this.wake();
    if (this.targets) this.targets.push(...targets);
    else this.targets = targets;
  }

  through(change: (bits: Bits) => Bits, target: Flow): void {
    if (this !== Flow.EMPTY) (this.changes ??= []).push([change, target]);
    if (this.bits) this.wake();
  }

  passOn(): void {
    this.hasChanged = false;
    for (const target of this.targets ?? []) target.add(this.bits);
    for (const [change, target] of this.changes ?? []) target.add(change(this.bits));
  }

  private wake(): void {
    if (!this.hasChanged) this.solver.changed.push(this);
    this.hasChanged = true;
  }
}
