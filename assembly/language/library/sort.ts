/** Runs of this length are sorted by insertion, which needs no memory and is quick on what is nearly in order. */
const RUN = 16;

/** Undefined goes last, and `compare` never sees it. */
function precedes<T, R extends number>(first: T, second: T, compare: (first: T, second: T) => R): boolean {
  if (first === undefined) return false;
  return second === undefined || compare(first, second) < 0;
}

/** A stable merge sort. */
export function sortInPlace<T, R extends number>(items: T[], compare: (first: T, second: T) => R): void {
  const count = items.length;
  for (let index = 1; index < count; index++) {
    const item = items[index];
    const start = index & -RUN;
    let to = index;
    for (; to > start && precedes(item, items[to - 1], compare); to--) items[to] = items[to - 1];
    items[to] = item;
  }
  if (count <= RUN) return;
  const spare = items.slice();
  for (let width = RUN; width < count; width *= 2) {
    for (let start = 0; start + width < count; start += 2 * width) {
      const middle = start + width;
      const end = min(middle + width, count);
      for (let index = start; index < middle; index++) spare[index] = items[index];
      for (let to = start, left = start, right = middle; left < middle; to++) {
        const takesRight = right < end && precedes(items[right], spare[left], compare);
        items[to] = takesRight ? items[right++] : spare[left++];
      }
    }
  }
}
