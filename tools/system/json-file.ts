import { existsSync, readFileSync } from "node:fs";
import { type Node, findNodeAtLocation } from "jsonc-parser";
import { z } from "zod";
import { type Diagnostic, DiagnosticError, type Location } from "../diagnostics/diagnostic.ts";
import { didYouMean } from "../diagnostics/suggest.ts";
import { JsonText, valueOf } from "./json.ts";

/** Reads and validates a JSON file, if there is one. Every error points at its line. */
export function readJsonFile<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  if (!existsSync(file)) return undefined;
  // TextDecoder drops the byte order mark that Windows editors write.
  const json = new JsonText(new TextDecoder().decode(readFileSync(file)), file);
  const tree = json.tree();

  const knownKeys = new Map<string, string[]>();
  const result = schema.safeParse(valueOf(tree), {
    error(issue) {
      // Only here does zod say which object an unknown key was in.
      if (issue.inst instanceof z.ZodObject) knownKeys.set(String(issue.path ?? []), Object.keys(issue.inst.shape));
      return undefined;
    },
  });
  const problems = (result.error?.issues ?? []).flatMap((issue) => explain(issue, tree, json, knownKeys));
  if (problems.length > 0) throw new DiagnosticError(problems);
  return result.data;
}

function explain(issue: z.core.$ZodIssue, tree: Node, json: JsonText, knownKeys: Map<string, string[]>): Diagnostic[] {
  const path = issue.path.filter((step) => typeof step !== "symbol");
  // A missing key has no place of its own, so it is shown at the object that lacks it.
  const nodeAt = (steps: (string | number)[]): Node => findNodeAtLocation(tree, steps) ?? nodeAt(steps.slice(0, -1));
  const keyAt = (steps: (string | number)[]): Location => json.locate(nodeAt(steps).parent?.children?.[0] ?? tree);

  if (issue.code === "unrecognized_keys") {
    const known = knownKeys.get(String(path)) ?? [];
    return issue.keys.map((key) => ({
      severity: "error",
      message: `Unknown key "${key}"`,
      location: keyAt([...path, key]),
      fix: didYouMean(key, known) ?? `The keys here are ${known.join(", ")}.`,
    }));
  }
  const name = path.length > 0 ? `"${z.core.toDotPath(path).replaceAll('"', "'")}"` : "The file's content";
  if (issue.code === "invalid_key") {
    return [
      { severity: "error", message: `${name} is not a valid key`, location: keyAt(path), fix: issue.issues[0].message },
    ];
  }
  const message = `${name} is not valid: ${issue.message.replace("Invalid input: ", "")}`;
  return [{ severity: "error", message, location: json.locate(nodeAt(path)) }];
}
