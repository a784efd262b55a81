import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Source } from "./importer.ts";

/**
 * What `decode` makes of the source's bytes, and its warnings, from an earlier build if there was one like this.
 * `settings` is all else that the result depends on.
 */
export async function rememberDecoding<T>(
  { file, report, cache, progress }: Source,
  bytes: Buffer,
  settings: readonly unknown[],
  decode: (report: Source["report"]) => T | Promise<T>,
): Promise<T> {
  if (!cache) return decode(report);
  let warnings: Diagnostic[] = [];
  // A Buffer would be spelt out as JSON to make the key.
  const content = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    const inputs = ["decoded", file, content, settings];
    const decoded = await cache.rememberAsync(inputs, async () => {
      progress?.("Decoding", file);
      return { model: await decode((warning) => void warnings.push(warning)), warnings };
    });
    warnings = decoded.warnings;
    cache.noteOrigin(decoded.model, inputs);
    return decoded.model;
  } finally {
    warnings.forEach((warning) => report(warning));
  }
}
