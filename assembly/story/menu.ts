import { Entry, MenuBox } from "./menu-box";
import { type Theme, theme } from "./theme";

/** One line of a menu. It has a `value`, or else the `items` of a submenu. */
export interface MenuItem<T> {
  label: string;
  /** What choosing it gives. */
  value?: T;
  items?: readonly (MenuItem<T> | (T & string))[];
  /** Shown at the right, as a price or a count is. */
  detail?: string;
  /** The cursor can rest on it, but it cannot be chosen. */
  disabled?: boolean;
}

/** An item, or a text that is its own label and value. */
export type Choice = MenuItem<unknown> | string;

/** What choosing one of these gives. */
export type Chosen<C> = C extends string
  ? C
  : C extends { items: readonly (infer Inner)[] }
    ? Chosen<Inner>
    : C extends { value: infer Value }
      ? Value
      : C extends MenuItem<infer Value>
        ? Value
        : never;

/** How a menu looks and behaves. */
export interface MenuOptions<T> {
  /** Its left edge. It is kept on the screen, so 240 puts it at the right. Without one it is in the middle. */
  x?: i32;
  /** Its top edge, likewise. */
  y?: i32;
  /** Pixels. Without one it fits the items. */
  width?: i32;
  /** More than 1 makes a grid, which is filled row by row. */
  columns?: i32;
  /** How many it shows. With more items, it scrolls. */
  rows?: i32;
  title?: string;
  /** The index of the item that the cursor starts on. */
  start?: i32;
  /** Whether B leaves it, as it usually does. */
  cancellable?: boolean;
  theme?: Theme;
  /** Called after the menu is drawn, with the value under the cursor, to draw what goes with it, such as a description. */
  draw?: (value: T) => void;
}

function entriesOf<C extends Choice>(choices: readonly C[]): Entry[] {
  return choices.map((choice) => {
    if (typeof choice === "string") return new Entry(choice, "", false);
    return new Entry(choice.label, choice.detail ?? (choice.items ? ">" : ""), choice.disabled ?? false);
  });
}

function valueOf<C extends Choice>(choice: C): Chosen<C> | undefined {
  return (typeof choice === "string" ? choice : choice.value) as Chosen<C> | undefined;
}

function boxFor<T>(options: MenuOptions<T>): MenuBox {
  const box = new MenuBox(options.theme ?? theme);
  box.wantedX = options.x ?? null;
  box.wantedY = options.y ?? null;
  box.wantedWidth = options.width ?? 0;
  box.wantedRows = options.rows ?? 0;
  box.columns = max(options.columns ?? 1, 1);
  box.title = options.title ?? "";
  box.index = options.start ?? 0;
  box.isCancellable = options.cancellable ?? true;
  return box;
}

/** Shows choices in a box until one is chosen, there or in a submenu. The box stays open. */
export async function pick<C extends Choice>(
  box: MenuBox,
  given: readonly C[],
  draw?: (value: Chosen<C>) => void,
): Promise<Chosen<C> | undefined> {
  // The game may change its array while the menu is open.
  const choices = [...given];
  await box.show(entriesOf(choices));
  if (draw) {
    box.drawExtras = (index) => {
      const value = valueOf(choices[index]);
      if (value !== undefined) draw(value);
    };
  }
  for (let index = await box.choose(); index >= 0; index = await box.choose()) {
    const choice = choices[index];
    if (typeof choice === "string" || !choice.items) return valueOf(choice);
    const submenu = box.submenu();
    const value = await pick(submenu, choice.items as readonly C[], draw);
    submenu.close();
    if (value !== undefined) return value;
  }
  return undefined;
}

/** Lists and grids, for a script to `await`. The pad moves the cursor, A chooses and B goes back. */
export namespace menu {
  /** Opens a menu, and gives what the player chooses, or `undefined` for B. */
  export async function choose<const C extends Choice>(
    choices: readonly C[],
    options: MenuOptions<Chosen<C>> = {},
  ): Promise<Chosen<C> | undefined> {
    const box = boxFor(options);
    const value = await pick(box, choices, options.draw);
    box.close();
    return value;
  }

  /**
   * For `for await`: a menu that gives each choice, and stays open beneath what the loop then shows, until B is pressed
   * or the loop is left. If the choices are a function, it is asked afresh for each turn.
   */
  export async function* browse<const C extends Choice>(
    choices: readonly C[] | (() => readonly C[]),
    options: MenuOptions<Chosen<C>> = {},
  ): AsyncGenerator<Chosen<C>, void, undefined> {
    const box = boxFor(options);
    try {
      while (true) {
        const value = await pick(box, typeof choices === "function" ? choices() : choices, options.draw);
        if (value === undefined) return;
        yield value;
      }
    } finally {
      box.close();
    }
  }
}
