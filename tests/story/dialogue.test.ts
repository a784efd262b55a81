import { beforeAll, describe, expect, test } from "vitest";
import { Picture } from "../graphics/picture.ts";
import { scratchFolders } from "../support/scratch.ts";
import { typeset, widthOf, type Style } from "../text/typesetter.ts";
import { drawWindow } from "../text/windows.ts";
import { FACE, ICON, buildCases } from "./cases.ts";

const [GOLD, NAME, GREY] = [0xf8d000, 0xf8d860, 0x8890a8];
const SHARED = `
  import { Dialogue, TextStyle, dialogue, menu, theme } from "cartwright";
  theme.text.tagColor("gold", ${GOLD});
  theme.text.tagIcon("coin", sprites.icon);
  theme.sounds = { type: sounds.beep, move: sounds.beep };
  const stock = Array.from({ length: 30 }, (_, index) => ({ label: \`Elixir of kind \${index}\`, detail: \`\${index * 11}\`, value: index, disabled: index == 1 }));
  function typeOut(onLayer: boolean): void {
    const style = new TextStyle();
    style.width = 55;
    style.outline = 0x000080;
    style.tagColor("gold", 0x123456);
    style.tagIcon("coin", sprites.icon);
    const text = "Pay <gold>twenty in gold</gold> <coin/>, <b>";
    let count = 0;
    scenes.go(new Stage(async () => { await wait.frames(20); style.tagColor("gold", ${GOLD}); }, () => {
      if (onLayer) screen.textOnLayer(text, 10, 10, style, count++);
      else screen.text(text, 10, 10, style, count++);
    }));
  }`;
const inScene = (code: string) => `scenes.go(new Stage(async () => { ${code} }));`;
const CASES = {
  tagsOnSprites: "typeOut(false);",
  tagsOnLayer: "typeOut(true);",
  pages: inScene(`
    await dialogue.say("One\\nTwo\\n<gold>Three\\nFour</gold> five\\n\\nSix <coin>", { name: "Ada", portrait: sprites.face }); note("said");
    await dialogue.say("${"Wide words were written. ".repeat(7)}"); note("said");`),
  ask: `note(await dialogue.ask("Stay?", ["Yes", "No"]));
    note(\`\${await dialogue.ask("How many?", [{ label: "One", value: 1, disabled: true }, { label: "Half", value: 0.5 }])}\`);`,
  banner: inScene(`
    const banner = new Dialogue();
    banner.speed = 0.5;
    banner.autoAdvance = 10;
    await banner.say("<gold>Four</gold>"); note("said");`),
  skipped: inScene(`await cutscene(async () => {
    await dialogue.say("One"); await dialogue.say("Two");
    note(await dialogue.ask("Sure?", ["Yes", "No"]));
    await dialogue.say("Three"); note("said");
  });`),
  stopped: inScene(
    `const talk = Script.start(() => dialogue.ask("Sure?", ["Yes"])); await wait.button(Button.L); talk.stop();`,
  ),
  list: inScene(`while (true) note(\`\${await menu.choose(stock, { x: 2, y: 2, width: 150, rows: 4 })}\`);`),
  full: inScene(`await dialogue.say("Ready"); await menu.choose(stock, { columns: 2 });`),
  grid: inScene(
    `while (true) note(await menu.choose(["a", "b", "c", "d", "e", "f", "g"], { columns: 3, cancellable: false }) ?? "none");`,
  ),
  submenus: inScene(`while (true) note(await menu.choose([
    { label: "Fight <coin>", value: "fight" },
    { label: "Magic", items: [{ label: "Fire", value: "fire" }, { label: "More", items: [{ label: "Ice", value: "ice" }] }] },
  ], { x: 2, y: 2 }) ?? "none");`),
  browsing: inScene(`
    const bag = ["<coin>", "pear", "plum"];
    let seen = "";
    for await (const fruit of menu.browse(() => bag, { x: 2, y: 2, draw: (under) => (seen = under) })) {
      if (await menu.choose(["Eat"], { x: 2, y: 2 })) bag.splice(bag.indexOf(fruit), 1);
      note(\`\${seen}: \${bag.join()}\`);
    }
    note("closed");`),
  hopeless: `await menu.choose([{ label: "No", value: 1, disabled: true }], { cancellable: false });`,
};

const scratch = scratchFolders();
let start: Awaited<ReturnType<typeof buildCases>>;
beforeAll(async () => {
  start = await buildCases(scratch, SHARED, CASES);
}, 900_000);

type Console = Awaited<ReturnType<typeof start>>["gba"];
const blank = () => new Picture(240, 160, () => 0);

async function expectShown(gba: Console, paint: (picture: Picture) => void) {
  const picture = blank();
  paint(picture);
  expect(picture.differenceFrom(await gba.screenshot())).toBeUndefined();
}

test.each(["tagsOnSprites", "tagsOnLayer"] as const)("%s are typed in their colours, over line ends", async (name) => {
  const { gba } = await start(name);
  await gba.runFrames(60);
  const style: Style = { outline: 0x000080 };
  await expectShown(gba, (picture) => {
    typeset(picture, "Pay twenty\nin gold", 10, 10, style);
    typeset(picture, "twenty", 10 + widthOf("Pay "), 10, { color: GOLD });
    typeset(picture, "in gold", 10, 22, { color: GOLD });
    typeset(picture, ",", 10 + widthOf("in gold ") + 9, 22, style);
    typeset(picture, "<b>", 10, 34, style);
    picture.draw(ICON, 10 + widthOf("in gold "), 24);
  });
});

describe("dialogue", () => {
  const box = (picture: Picture) => {
    drawWindow(picture, 0, 2, 114, 236, 44);
    drawWindow(picture, 0, 2, 97, widthOf("Ada") + 12, 18);
    typeset(picture, "Ada", 8, 100, { color: NAME });
    picture.draw(FACE, 8, 120);
  };

  test("has pages, a name and a portrait, and a colour goes on to the next page", async () => {
    const { gba, press, events } = await start("pages");
    await gba.runFrames(23);
    await expectShown(gba, (picture) => {
      box(picture);
      typeset(picture, "One\nTwo", 46, 118);
      typeset(picture, "Three", 46, 142, { color: GOLD });
      typeset(picture, "▼", 227, 143);
    });
    const before = gba.frames.length;
    await press("A");
    await gba.runFrames(26);
    await expectShown(gba, (picture) => {
      box(picture);
      typeset(picture, "Four five", 46, 118);
      typeset(picture, "Four", 46, 118, { color: GOLD });
    });
    await press("B");
    await gba.runFrames(22);
    await expectShown(gba, (picture) => {
      box(picture);
      typeset(picture, "Six", 46, 118);
      picture.draw(ICON, 46 + widthOf("Six "), 120);
    });
    // A press during the typing only finishes the page.
    await press("A", "A");
    await gba.runFrames(4);
    await press("A", "A");
    expect(events()).toEqual(["said"]);
    await press("A");
    expect(events()).toEqual(["said", "said"]);
    await expectShown(gba, () => {});
    expect(gba.frames.slice(before).filter(({ missed }) => missed)).toEqual([]);
  });

  test("asks until it has an answer, also outside any scene", async () => {
    const { gba, press, events } = await start("ask");
    await gba.runFrames(20);
    await press("B", "Down", "A");
    await gba.runFrames(20);
    await press("A", "Up", "A");
    expect(events()).toEqual(["No", "0.5"]);
  });

  test("types at its own speed, takes no time over tags, and can turn its own pages", async () => {
    const { gba, log } = await start("banner");
    await gba.runFrames(40);
    expect(log()).toEqual([`${1 + 4 * 2 + 10} said`]);
  });

  test("is skipped as far as the next question", async () => {
    const { gba, press, events } = await start("skipped");
    await gba.runFrames(10);
    await press("Start", "Start", "Start", "Down", "A");
    await gba.runFrames(20);
    expect(events()).toEqual(["No"]);
    await press("Start");
    expect(events()).toEqual(["No", "said"]);
  });

  test("closes when its script is stopped", async () => {
    const { gba, press } = await start("stopped");
    await gba.runFrames(20);
    expect((await gba.screenshot()).pixel(120, 150)).not.toBe(0);
    await press("L");
    await expectShown(gba, () => {});
  });
});

describe("a menu", () => {
  const list = (first: number, cursor: number) => (picture: Picture) => {
    drawWindow(picture, 0, 2, 2, 150, 56);
    for (let row = 0; row < 4; row++) {
      const color = first + row === 1 ? GREY : 0xffffff;
      typeset(picture, `Elixir of kind ${first + row}`, 15, 6 + row * 12, { color });
      typeset(picture, `${(first + row) * 11}`, 139, 6 + row * 12, { color, align: 2 });
    }
    if (first > 0) typeset(picture, "↑", 142, 6);
    if (first < 26) typeset(picture, "↓", 142, 42);
    typeset(picture, "▶", 9, 6 + (cursor - first) * 12);
  };

  test("scrolls, goes round, turns pages and refuses a disabled item", async () => {
    const { gba, press, events } = await start("list");
    await gba.runFrames(20);
    await press("Down", "A");
    await expectShown(gba, list(0, 1));
    await press("Right");
    await expectShown(gba, list(2, 5));
    await press("A", "Up");
    await expectShown(gba, list(26, 29));
    await press("A", "B");
    gba.hold("Down");
    await gba.runFrames(300);
    await expectShown(gba, list(26, 29));
    expect(events()).toEqual(["5", "29", "undefined"]);
  });

  test("that fills the screen opens and scrolls without a missed frame", async () => {
    const { gba, press } = await start("full");
    await gba.runFrames(20);
    const before = gba.frames.length;
    await press("A");
    gba.hold("Down");
    await gba.runFrames(150);
    expect(gba.frames.slice(before).filter(({ missed }) => missed)).toEqual([]);
  });

  test("is a grid whose last row may be short", async () => {
    const { gba, press, events } = await start("grid");
    await gba.runFrames(10);
    await press("B", "Right", "Down", "A", "Left", "A", "Left", "Up", "A", "Up", "Right", "A");
    expect(events()).toEqual(["e", "c", "g", "g"]);
  });

  test("has submenus, which B leaves one at a time", async () => {
    const { gba, press, events } = await start("submenus");
    await gba.runFrames(10);
    await press("Down", "A", "Down", "A", "A", "Down", "A", "Down", "A", "B", "Up", "A", "Down", "A", "B", "B", "A");
    expect(events()).toEqual(["ice", "fire", "none", "fight"]);
  });

  test("stays open while it is browsed, follows its items, and hides an icon beneath a later window", async () => {
    const { gba, press, events } = await start("browsing");
    await gba.runFrames(10);
    expect((await gba.screenshot()).pixel(15, 8)).toBe(0x00ff00);
    await press("A");
    expect((await gba.screenshot()).pixel(15, 15)).not.toBe(0x00ff00);
    await press("B", "Up", "A", "A", "A", "A", "A", "A", "A", "B");
    expect(events()).toEqual(["<coin>: <coin>,pear,plum", "plum: <coin>,pear", "pear: <coin>", "<coin>: ", "closed"]);
    await expectShown(gba, () => {});
  });

  test("that could never be left is an error", async () => {
    const { gba, log } = await start("hopeless");
    await gba.runFrames(20);
    expect(log().join("\n")).toContain("A menu that cannot be cancelled needs an item that can be chosen");
  });
});
