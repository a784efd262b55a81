import { expect, test } from "vitest";
import { buildTestRom } from "./test-rom.ts";

const DMA3 = 0x040000d4;
const [WRITTEN, READ, PRIVATE] = [0x03000000, 0x03000004, 0x03000008];

/** Thumb code with IME's address in r0, an even address in r1 and `address` in r2, which runs once a handler has. */
const sections: [what: string, code: string, address: number, races: boolean, before?: string][] = [
  ["a DMA's source", "strh r1, [r0]; str r1, [r2]", DMA3, true],
  ["a DMA's destination, a little later", "strh r1, [r0]; nop; nop; nop; str r1, [r2]", DMA3 + 4, true],
  ["a DMA by a multiple store", "str r1, [r0]; stmia r2!, {r1}", DMA3, true],
  ["a DMA, much later", "strh r1, [r0]; nop; nop; nop; nop; str r1, [r2]", DMA3, false],
  ["a DMA after reading back", "strh r1, [r0]; ldrh r3, [r0]; str r1, [r2]", DMA3, false],
  ["a DMA after reading first", "ldrh r3, [r0]; strh r1, [r0]; str r1, [r2]", DMA3, true],
  ["a DMA when IME was clear", "strh r1, [r0]; str r1, [r2]", DMA3, false, "IME = 0;"],
  ["a DMA when no interrupt is allowed", "strh r1, [r0]; str r1, [r2]", DMA3, false, "IE = 0;"],
  ["reading what the handler writes", "strh r1, [r0]; ldr r3, [r2]", WRITTEN, true],
  ["writing what the handler writes", "strh r1, [r0]; strb r1, [r2]", WRITTEN + 1, true],
  ["writing what the handler reads", "strh r1, [r0]; str r1, [r2]", READ, true],
  ["reading what the handler reads", "strh r1, [r0]; ldr r3, [r2]", READ, false],
  ["what only the game uses", "strh r1, [r0]; str r1, [r2]", PRIVATE, false],
  ["the stack, where the handler's has been", "strh r1, [r0]; push {r1, r2}; pop {r1, r2}", 0, false],
];

const { start } = buildTestRom(String.raw`
  __attribute__((target("arm"), naked)) void handler(void) {
    __asm__("mov r0, #0x04000000; add r0, #0x200; mov r1, #1; strh r1, [r0, #2];"
            "msr cpsr_c, #0x9F; push {r0-r3}; mov r0, #0x03000000; ldr r1, [r0, #4]; mov r1, #1; str r1, [r0];"
            "pop {r0-r3}; msr cpsr_c, #0x92; bx lr");
  }
  ${sections
    .map(
      ([, code, address, , before = ""], i) => String.raw`void section${i}(void) {
        resetRegisters();
        WORD(0x03007FFC) = (uint32_t)handler; WORD(${WRITTEN}) = 0; IF = 0xFFFF; IME = 1;
        while (!WORD(${WRITTEN})) {}
        WORD(${PRIVATE}) = 0;
        ${before}
        register uint32_t r0 __asm__("r0") = 0x04000208, r1 __asm__("r1") = 0x02000000, r2 __asm__("r2") = ${address};
        __asm__ volatile("b 1f; 1: ${code}" : "+l"(r0), "+l"(r1), "+l"(r2) :: "r3", "memory");
      }`,
    )
    .join("\n")}
`);

test.each(sections.map(([what, , address, races], i) => ({ what, address, races, i })))(
  "$what, as IME is cleared, races: $races",
  async ({ address, races, i }) => {
    const gba = await start(`section${i}`, { allow: ["interrupt-race"] });
    await gba.runUntilLog("finished", 5);
    expect(gba.faults).toMatchObject(races ? [{ kind: "interrupt-race", address }] : []);
  },
);
