import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../tools/package-root.ts";
import { runProgram } from "../support/rom.ts";

test("the runtime writes IME in one place", () => {
  const folder = path.join(packageRoot, "runtime");
  const writers = readdirSync(folder).filter((file) =>
    /\bIME [&|]?= /.test(readFileSync(path.join(folder, file), "utf8")),
  );
  expect(writers, "Use hold_interrupts and restore_interrupts").toEqual(["hardware.h"]);
});

const guarded = (off: string) => `
  import { Interrupt, interrupts, screen } from "cartwright";
  import { IME, dma, write16 } from "cartwright/hardware";
  let shared = 0;
  interrupts.on(Interrupt.VBlank, () => { shared++; });
  /** @iwram */
  function take(): i32 {
    ${off};
    const taken = shared;
    shared = 0;
    IME.write(true);
    return taken;
  }
  let total = 0;
  for (let frame = 0; frame < 5; frame++) {
    screen.commit();
    dma.fill(0x06010000, 0, 64);
    total += take();
  }
  console.log(total >= 5);`;

test("a game's own critical section is safe through IME.write, and is reported with a plain store", async () => {
  expect(await runProgram(guarded("IME.write(false)"))).toEqual(["true"]);
  await expect(runProgram(guarded("write16(0x04000208, 0)"))).rejects.toThrow("interrupt-race");
});
