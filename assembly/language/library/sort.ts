/** Runs of this length are sorted by insertion, which needs no memory and is quick on what is nearly in order. */
const RUN = 16;

/** A stable merge sort. */
export function sortInPlace<T, R extends number>(items: T[], compare: (first: T, second: T) => R): void {
  const count = items.length;
  for (let index = 1; index < count; index++) {
    const item = items[index];
    const start = index & -RUN;
    let to = index;
    for (; to > start && compare(item, items[to - 1]) < 0; to--) items[to] = items[to - 1];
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
        const takesRight = right < end && compare(items[right], spare[left]) < 0;
        items[to] = takesRight ? items[right++] : spare[left++];
      }
    }
  }
}
