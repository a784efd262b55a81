// What a game can do with the SDK's collections beyond their own methods. asc never reads this file.
import "./assets/list";
import "./collections/pool";

declare module "./assets/list" {
  interface List<T> extends ReadonlyArray<T> {}
}

declare module "./collections/pool" {
  interface Pool<T> extends Iterable<T> {}
}
