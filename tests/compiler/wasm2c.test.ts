import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { runWasm2c } from "../../tools/compiler/backend/wasm2c-program.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";

const scratch = scratchFolders();

test("wasm2c gives the same text after a failure, and after more runs than its stack has room for", async () => {
  const folder = scratch();
  writeFiles(folder, { "empty.wasm": Buffer.from("0061736d01000000", "hex") });
  const output = path.join(folder, "game.c");
  const translate = async (name: string): Promise<string> => {
    await runWasm2c([path.join(folder, name), `--module-name=${"m".repeat(1000)}`, "-o", output]);
    return readFileSync(output, "utf8");
  };
  const first = await translate("empty.wasm");
  await expect(translate("absent.wasm")).rejects.toThrow("status 1");
  for (let run = 0; run < 200; run++) expect(await translate("empty.wasm")).toBe(first);
});
