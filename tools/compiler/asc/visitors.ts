import { Class } from "assemblyscript";

/**
 * asc asks this of a class only to learn whether its `__visit` finds all that it holds. It takes an inherited one to do
 * so too, which would lose a subclass's own fields, and report its base's references twice.
 */
export function hookVisitors(): void {
  Object.defineProperty(Class.prototype, "isDeclaredInLibrary", {
    configurable: true,
    get(this: Class): boolean {
      return this.declaration.range.source.isLibrary && !!this.prototype.instanceMembers?.has("__visit");
    },
  });
}
