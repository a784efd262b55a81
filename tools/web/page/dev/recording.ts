import { buttonsIn } from "../buttons.ts";

/** Play from power-on with a blank save. */
export interface Recording {
  /** The buttons that were held in each of the game's own frames. */
  frames: number[];
  log: string[];
  hasCrashed: boolean;
}

const STEPS_PER_LINE = 8;
const MOST_LINES_EXPECTED = 200;

function inputScript({ frames }: Recording): string[] {
  const steps: { buttons: number; count: number }[] = [];
  for (const buttons of frames) {
    if (steps.at(-1)?.buttons === buttons) steps.at(-1)!.count++;
    else steps.push({ buttons, count: 1 });
  }
  const words = steps.map(({ buttons, count }) => `${count} ${buttonsIn(buttons).join("+")}`.trim());
  return Array.from({ length: Math.ceil(words.length / STEPS_PER_LINE) }, (_, line) =>
    words.slice(STEPS_PER_LINE * line, STEPS_PER_LINE * (line + 1)).join(", "),
  );
}

/** A play test that does what was recorded, and expects the same log and picture. */
export function playTestOf(recording: Recording): string {
  const { log, hasCrashed } = recording;
  const isLong = log.length > MOST_LINES_EXPECTED;
  const expected = log.slice(-MOST_LINES_EXPECTED).map((line) => `    ${JSON.stringify(line)},`);
  const logCheck = [
    `  expect(gba.log${isLong ? `.slice(-${MOST_LINES_EXPECTED})` : ""}).toEqual([`,
    ...expected,
    "  ]);",
  ];
  return [
    'import { expect, test } from "cartwright/play";',
    "",
    `test("the recorded play ${hasCrashed ? "does not crash" : "ends as it did"}", async (gba) => {`,
    "  await gba.replay(`",
    ...inputScript(recording).map((line) => `    ${line}`),
    "  `);",
    // Once the crash is mended, there is no telling what the game will log.
    ...(hasCrashed ? [] : logCheck),
    '  await expect(gba).toMatchScreenshot("end");',
    "});",
    "",
  ].join("\n");
}
