// Gives a game's editor AssemblyScript's built-ins, as its build sees them.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { builtInTypings } from "../tools/compiler/typescript/checking/typings.ts";
import { packageRoot } from "../tools/package-root.ts";

const folder = path.join(packageRoot, "dist", "assembly");
mkdirSync(folder, { recursive: true });
writeFileSync(path.join(folder, "built-ins.d.ts"), builtInTypings());
