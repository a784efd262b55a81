import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";

export interface Advice extends Pick<Diagnostic, "message" | "fix"> {
  /** Follows the fix. A test compiles each one. */
  example?: string;
  isAboutKinds?: boolean;
}

export function explained({ message, fix, example }: Advice): Pick<Diagnostic, "message" | "fix"> {
  return { message, fix: example ? `${fix}\n${example.replaceAll(/^/gm, "  ")}` : fix };
}

/** What to write in place of what a game cannot have. */
export const ADVICE = {
  any: {
    message: "Every value needs a type that is known when the game is built, so there is no any",
    fix: "Name the type, use unknown and test it, or make the function generic:",
    example: "function show<T>(value: T): void { console.log(value); }\nshow(5);",
  },
  regularExpression: {
    message: "Regular expressions are not supported",
    fix: "Use the methods of strings, such as includes, startsWith, indexOf, split and replaceAll:",
    example: 'const words = "up up down".replaceAll("up", "left").split(" ");',
  },
  bigint: { message: "There is no bigint", fix: "Use a 64-bit integer:", example: "const total: i64 = 5000000000;" },
  reflection: {
    message: "A game has no prototypes, proxies, reflection or code made at run time",
    fix: "Use classes, or keep functions in a table:",
    example: 'const actions = { jump: () => console.log("jump") };\nactions["jump"]();',
  },
  arguments: {
    message: "There is no arguments object",
    fix: "Use a rest parameter:",
    example: "function count(...values: i32[]) { return values.length; }\ncount(1, 2);",
  },
  dynamicImport: {
    message: "A ROM holds all of its code from the start, so nothing is imported at run time",
    fix: 'Import it at the top of the file: import { name } from "./file";',
  },
  using: {
    message: "There is no using",
    fix: "Clean up in finally:",
    example: 'try {\n  console.log("open");\n} finally {\n  console.log("closed");\n}',
  },
  decorator: {
    message: "Only AssemblyScript's decorators are supported, such as @inline, @operator and @unmanaged",
    fix: "Call the function yourself.",
  },
  parsing: {
    message: "There is no JSON.parse, since its result has no type that is known when the game is built",
    fix: "Write the data as literals, or keep the file in assets/data and import it from ./assets.",
  },
  timer: {
    message: "There are no timers or callbacks for frames: a game is one loop, which runs 60 times a second",
    fix: "Count frames in that loop:",
    example:
      'import { frameCount, screen } from "cartwright";\nwhile (true) {\n  if (frameCount() % 60 == 0) console.log("tick");\n  screen.commit();\n}',
  },
  host: {
    message: "There is no browser or Node on the console",
    fix: 'The screen, the buttons and the rest come from "cartwright":',
    example: 'import { Button, input } from "cartwright";\nif (input.justPressed(Button.A)) console.log("A");',
  },
  feature: {
    message: "The console has no SIMD, threads or WebAssembly reference types",
    fix: "Use ordinary numbers, arrays and classes.",
  },
  localClass: {
    message: "The SDK cannot make or load objects of a class that is written in a function, or that extends a mixin",
    fix: "Write the class at the top of a file, and name its base outright.",
  },
  computedMember: {
    message: "The name of a class's member must be known when the game is built",
    fix: "Use a constant, or keep such values in a Record or a Map.",
  },
  newField: {
    message: "An object of this class cannot gain or lose that field",
    fix: "Declare the field in the class or in a subclass, as optional if need be:",
    example: "class Hero {\n  title?: string;\n}\nnew Hero().title = 'Sir';",
  },
  constructorResult: {
    message: "A constructor can return only an object of its own class, and such a class cannot be extended",
    fix: "Choose the object in a static method:",
    example:
      "class Game {\n  private static only?: Game;\n  static get(): Game {\n    return (Game.only ??= new Game());\n  }\n}\nGame.get();",
  },
  changedString: {
    message: "A string cannot be changed",
    fix: "Make a new one with slice and +, or keep its characters in an array.",
  },
  changedGlobal: {
    message: "JavaScript's own functions and objects cannot be changed",
    fix: "Export a function or a variable of your own, and use that in their place.",
  },
  locale: {
    message: "There are no locales: text is compared, and numbers are written, as in English and with no options",
    fix: "Leave those arguments out, and shape the text with toFixed, padStart or toLowerCase.",
  },
  symbolKey: {
    message: "A symbol can be a key only by the name of the constant that it was made for",
    fix: "Keep such values in a Map:",
    example: 'const names = new Map<symbol, string>();\nnames.set(Symbol(), "first");',
  },
  computedAccessor: {
    message: "The name of a getter or a setter must be known when the game is built",
    fix: "Use a constant, or keep a function under that key and call it.",
  },
  deletedElement: {
    message: "An element cannot be deleted from a typed array or a tuple",
    fix: "Store a value there that stands for nothing, such as 0.",
  },
  mixedAssets: {
    message: "Assets of different classes keep this member in different places, and carry nothing to tell them apart",
    fix: "Take the member first, and choose between those: `left ? sprites.a.walking : sprites.b.walking`.",
  },
  spreadArguments: {
    message: "An array of unknown length cannot be spread into this function",
    fix: "Pass the elements one by one, or declare the array as a tuple.",
  },
  fixedBits: {
    message: "This operator needs integers, not Fixed",
    fix: "Use Fixed.floor(value) or i32(value) for its whole part, or Fixed.raw(value) for its bits.",
    isAboutKinds: true,
  },
  float: {
    message:
      "Floating point in a loop is slow: each operation is a library call of tens to thousands of cycles, and a frame has 280,896",
    fix: "A number with a fraction is a float, and so is most of Math. Use Fixed for fractions:",
    example:
      'import { Fixed, sin } from "cartwright";\nlet x: Fixed = 0;\nfor (let angle = 0; angle < 360; angle++) x += sin(angle) * 0.5;',
  },
  utf16: { message: "This file is saved as UTF-16", fix: "Save it as UTF-8." },
  binary: { message: "This file is not text", fix: "Source files are TypeScript, saved as UTF-8." },
  unsupported: {
    message: "Cartwright cannot compile this",
    fix: "Split it into simpler statements, and write out their types.",
  },
} satisfies Record<string, Advice>;

export function lostFraction(what: string, type: string): Advice {
  return {
    message: `${what} would lose its fraction as ${type}`,
    fix: `Say how to round it: Math.floor(value), Math.round(value), or ${type}(value) to truncate toward zero.`,
    isAboutKinds: true,
  };
}

export function unavailable(name: string): Advice {
  return {
    message: `${name} is not available on the console`,
    fix: "The manual's page on the language lists what is.",
  };
}

export function sdkNeeds(expected: string): Advice {
  return {
    message: `This must be ${expected}, since it goes to code that was compiled for exactly that`,
    fix: "Declare it with that type where it is made, or copy it into one that is.",
  };
}
