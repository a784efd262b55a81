import { expect, test } from "vitest";
import { buildTestRom } from "./test-rom.ts";

const [AFFINE, DOUBLE, WIDE] = [0x100, 0x300, 0x4000];
const [SMALL, MEDIUM, LARGE] = [0, 0x8000, 0xc000];
const FREES_HBLANK = 0x20;

/** C that fills OAM by `add(count, attribute0, attribute1)`, and the first line and entry that do not fit. */
const scenes: [what: string, code: string, lost?: [line: number, entry: number]][] = [
  ["1,208 cycles", `add(18, 20, ${LARGE}); add(7, 20, ${SMALL});`],
  ["1,216 cycles", `add(18, 20, ${LARGE}); add(8, 30, ${SMALL});`, [30, 25]],
  ["128 small sprites", `add(128, 20, ${SMALL});`],
  ["two full bands", `add(18, 0, ${LARGE}); add(18, 64, ${LARGE});`],
  ["bands that share a line", `add(18, 0, ${LARGE}); add(18, 63, ${LARGE});`, [63, 18]],
  ["wide sprites", `add(19, ${WIDE} | 100, ${LARGE});`, [100, 18]],
  ["8 turned sprites", `add(8, ${AFFINE}, ${LARGE});`],
  ["9 turned sprites", `add(9, ${AFFINE}, ${LARGE});`, [0, 8]],
  ["the lower half of doubled boxes", `add(4, ${DOUBLE}, ${LARGE}); add(5, 127, ${MEDIUM});`, [127, 8]],
  ["sprites that wrap from below", `add(19, 200, ${LARGE});`, [0, 18]],
  ["sprites below the screen", `add(40, 160, ${LARGE});`],
  ["sprites beside the screen, in front", `add(19, 20, ${LARGE} | 300); add(1, 20, ${SMALL});`, [20, 19]],
  ["sprites beside the screen, behind", `add(1, 20, ${SMALL}); add(30, 20, ${LARGE} | 300);`],
  ["40 hidden entries first", `add(40, 0x200, 0); add(18, 20, ${LARGE});`],
  ["41 hidden entries first", `add(41, 0x200, 0); add(18, 20, ${LARGE});`, [20, 58]],
  ["952 cycles with HBlank free", `add(119, 20, ${SMALL}); control |= ${FREES_HBLANK};`],
  ["960 cycles with HBlank free", `add(15, 20, ${LARGE}); control |= ${FREES_HBLANK};`, [20, 14]],
  ["sprites that are off", `add(40, 20, ${LARGE}); control = 0;`],
  ["forced blank", `add(40, 20, ${LARGE}); control |= BLANK;`],
];

const { start } = buildTestRom(String.raw`
  #define next WORD(IWRAM)
  #define control WORD(IWRAM + 4)
  void add(int count, int first, int second) { while (count--) WORD(OAM + 8 * next++) = first | second << 16; }
  void begin(void) { resetRegisters(); fill(OAM, 0x400, 0x200); next = 0; control = OBJ; }
  void show(void) { sleep(); DISPCNT = control; sleep(); sleep(); }
  ${scenes.map(([, code], i) => `void scene${i}(void) { begin(); ${code} show(); }`).join("\n")}

  void onlyFrom(int first, int end) {
    begin(); add(19, 20, ${LARGE}); control = 0; show();
    waitForLine(first - 1); while (!(DISPSTAT & 2)) {} DISPCNT = OBJ;
    waitForLine(end - 1); while (!(DISPSTAT & 2)) {} DISPCNT = 0;
    sleep();
  }
  void above(void) { onlyFrom(5, 20); }
  void across(void) { onlyFrom(83, 90); }
`);

async function faultOf(name: string, options = {}) {
  const gba = await start(name, options);
  return gba.runUntilLog("finished", 8).then(
    () => undefined,
    (error) => error.fault ?? Promise.reject(error),
  );
}

const overflow = (line: number, entry: number) =>
  expect.objectContaining({
    kind: "sprite-overflow",
    address: 0x07000000 + 8 * entry,
    detail: expect.stringContaining(`on line ${line} need`),
  });

test.each(scenes.map(([what, , lost], i) => ({ what, lost, i })))("$what loses $lost", async ({ lost, i }) => {
  expect(await faultOf(`scene${i}`, { picture: i % 2 === 0 })).toEqual(lost && overflow(...lost));
});

test("the fault gives the cycles and the limit", async () => {
  expect((await faultOf("scene1")).detail).toBe(
    "the sprites on line 30 need 1216 cycles up to OAM entry 25, and a console has 1210",
  );
});

test("each line is judged by the registers that it was drawn with", async () => {
  expect(await faultOf("above")).toBeUndefined();
  expect(await faultOf("across")).toEqual(overflow(83, 18));
});
