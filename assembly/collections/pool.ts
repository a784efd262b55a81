/**
 * Up to `capacity` objects that come and go, such as bullets. All are made at the start and then used again, so a pool
 * makes no garbage. `for...of` visits those in use, oldest first. `T` is a class that `new T()` can make.
 * @makes
 */
export class Pool<T> {
  [key: i32]: T;

  /** Those in use come first. */
  private readonly items: StaticArray<T>;
  private count: i32 = 0;
  /** Tells `removeWhere` that its test has emptied the pool. */
  private wasCleared: boolean = false;

  constructor(capacity: i32) {
    const items = new StaticArray<T>(capacity);
    for (let index = 0; index < capacity; index++) items[index] = instantiate<T>();
    this.items = items;
  }

  /** How many are in use. */
  get length(): i32 {
    return this.count;
  }

  /** How many can be. */
  get capacity(): i32 {
    return this.items.length;
  }

  /** The object at `index`, which `pool[index]` also gives. The oldest is at 0, and an index not in use is a crash. */
  @operator("[]")
  get(index: i32): T {
    if (<u32>index >= <u32>this.count) refuseIndex(index, this.count);
    return unchecked(this.items[index]);
  }

  /** Puts one more object in use, or gives null if the pool is full. Its fields are as they were left, so set them all. */
  add(): T | null {
    return this.count < this.items.length ? unchecked(this.items[this.count++]) : null;
  }

  /** Whether `test` is true of any object in use. */
  some(test: (item: T) => boolean): boolean {
    for (let index = 0; index < this.count; index++) if (test(unchecked(this.items[index]))) return true;
    return false;
  }

  /** Takes back each object for which `test` is true. The rest keep their order. */
  removeWhere(test: (item: T) => boolean): void {
    const items = this.items;
    let kept = 0;
    this.wasCleared = false;
    for (let index = 0; index < this.count; index++) {
      const item = unchecked(items[index]);
      const isRemoved = test(item);
      if (this.wasCleared) return;
      if (isRemoved) continue;
      unchecked((items[index] = items[kept]));
      unchecked((items[kept++] = item));
    }
    this.count = kept;
  }

  /** Takes them all back. */
  clear(): void {
    this.count = 0;
    this.wasCleared = true;
  }
}

function refuseIndex(index: i32, length: i32): void {
  throw new RangeError(`Index ${index} is outside a pool with ${length} objects in use`);
}
