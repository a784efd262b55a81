type Callable = (...values: unknown[]) => unknown;

export function apply<F extends Callable, Self, Values extends unknown[]>(
  this: F,
  self: Self,
  values: Values,
): unknown {
  return this.call(self, ...values);
}

export function bind<F extends Callable, Self, Bound>(this: F, self: Self, ...bound: Bound[]): Callable {
  return (...values) => this.call(self, ...bound, ...values);
}
