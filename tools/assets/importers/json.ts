import { z } from "zod";
import { fail, type Location } from "../../diagnostics/diagnostic.ts";
import { JsonText } from "../../system/json.ts";
import { surveyJson, type JsonWatch } from "./survey.ts";

/** `watch` can refuse the text before it is parsed. */
export function parseJson(text: string, file: string, watch?: JsonWatch): unknown {
  surveyJson(text, file, watch);
  return new JsonText(text, file).value();
}

/** Checks a parsed document, or a part of one, and names the first field that is wrong. */
export function checkShape<T>(schema: z.ZodType<T>, value: unknown, location: Location): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue.path.length > 0 ? `The field ${z.core.toDotPath(issue.path)}` : "The content";
  return fail(`${field} is missing or wrong. ${issue.message}.`, {
    location,
    fix: "Save the file again from the program that made it.",
  });
}
