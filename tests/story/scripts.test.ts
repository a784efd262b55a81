import { beforeAll, expect, test } from "vitest";
import { scratchFolders } from "../support/scratch.ts";
import { buildCases } from "./cases.ts";

const SHARED = `
  import { Animator, Ease, GridWalker, TileGrid, Tween, audio } from "cartwright";

  async function guarded(name: string, inner: () => Promise<unknown>): Promise<void> {
    try { await inner(); note(name + " went on"); } catch { note(name + " caught"); } finally { note(name + " finally"); }
  }
  function walkerInMaze(): GridWalker {
    const grid = new TileGrid(8, 8, 16, 16);
    for (let row = 0; row < 6; row++) grid.setSolid(2, row, true);
    const walker = new GridWalker(grid, 0, 0);
    walker.speed = 4;
    return walker;
  }
  class Marker { value = 0; }
  const markers = new StaticArray<Marker>(3);
  function mark(index: i32): usize { markers[index] = new Marker(); return changetype<usize>(markers[index]); }
  let isOpen = false;
  /** Thirty frames with no script, and then with more and more. */
  function crowd(waiting: () => Promise<void>): void {
    scenes.go(new Stage(async () => {
      await wait.frames(30);
      void waiting();
      await wait.frames(30);
      for (let more = 0; more < 20; more++) void waiting();
      await wait.frames(30);
      const first = mark(0);
      const size = mark(1) - first;
      await wait.frame();
      for (let frame = 0; frame < 50; frame++) await wait.frame();
      note("garbage " + (mark(2) - first - 2 * size).toString());
      isOpen = true;
    }));
  }`;

const TIMING = `
  await wait.frames(3); note("frames");
  await wait.frames(0); note("none");
  await wait.frame(); note("frame");
  await wait.frame(); note("frame");
  await wait.until(() => frameCount() - began >= 9); note("until");
  await wait.until(() => true); note("already");
  await wait.change(0, 10, 4, (value) => note("is " + value.toString()));
  await Promise.all([wait.frames(2), wait.frames(5)]); note("all");
  await Promise.race([wait.frames(20), wait.frames(1)]); note("race");`;

const CASES = {
  inScene: `scenes.go(new Stage(async () => { ${TIMING} }));`,
  inNoScene: TIMING,
  things: `
    const animator = new Animator(sprites.strip);
    scenes.go(new Stage(async () => {
      await wait.animation(animator); note("animation " + sprites.strip.duration.toString());
      await wait.sound(audio.play(sounds.beep)); note("sound");
      const tween = new Tween(5);
      await wait.tween(tween, -3, 10, Ease.OutQuad); note("tween " + tween.value.toString());
      const walker = walkerInMaze();
      await wait.walk(walker, { column: 4, row: 0 }); note(\`walked \${walker.x} \${walker.y}\`);
      const friend = new GridWalker(walker.grid, 4, 3);
      await wait.walk(walker, friend, [friend]); note(\`met \${walker.row} \${walker.faces(friend)}\`);
      await wait.walk(walker, { x: 96, y: 32, width: 16, height: 16 }); note(\`boxed \${walker.column} \${walker.row}\`);
    }, () => animator.update()));`,
  buttons: `scenes.go(new Stage(async () => {
    await wait.button(); note("first");
    await wait.button(Button.A | Button.B); note(input.justPressed(Button.B) ? "B" : "A");
  }));`,
  fade: `screen.backdrop = 0x808080; scenes.go(new Stage(async () => {
    await wait.fadeOut(8); await wait.button();
    await wait.fadeIn(8); await wait.button();
    await wait.fadeOut(8, "white"); await wait.button();
    scenes.go(new Scene());
  }));`,
  overlay: `
    let open = () => {};
    const door = new Promise<void>((resolve) => (open = resolve));
    const pause = new Stage(async () => { await wait.frames(5); open(); await wait.frames(5); note("leaving"); scenes.pop(); });
    pause.overlay = true;
    scenes.go(new Stage(async () => {
      void door.then(() => note("door")).then(() => wait.frames(30)).then(() => note("still its own scene's"));
      void wait.frames(10).then(() => note("ten"));
      await wait.frames(2);
      await wait.scene(pause); note("back");
    }));`,
  ending: `
    class Room extends Stage { exit(): void { note("exit"); } }
    scenes.go(new Room(async () => {
      void guarded("outer", () => guarded("inner", async () => { await wait.frame(); await guarded("late", () => wait.button()); }));
      void guarded("foreign", () => new Promise<void>(() => {}));
      void (async () => { try { try { await wait.frames(99); } finally { note("first"); await wait.frame(); note("waited"); } } finally { note("second"); } })();
      await wait.frames(3);
      scenes.go(new Stage(async () => note("next")));
      await wait.frame(); note("outlived its scene");
    }));`,
  stopping: `scenes.go(new Stage(async () => {
    const script = Script.start(async () => {
      Script.start(() => guarded("child", () => wait.until(() => { note("asked"); return false; })));
      await guarded("parent", () => wait.frames(4));
    });
    await wait.frames(2);
    script.stop(); note(\`running \${script.running}\`);
    const own: Script = Script.start(() => guarded("itself", async () => { await wait.frame(); own.stop(); await wait.frame(); }));
    await wait.script(own); note("over");
  }));`,
  skipping: `screen.backdrop = 0x808080; scenes.go(new Stage(async () => {
    const walker = walkerInMaze();
    let level = 0;
    void wait.frames(100).then(() => note("bystander"));
    const result = await cutscene(async () => {
      await wait.frames(500);
      for (let turn = 0; turn < 30; turn++) await wait.frame();
      await Promise.all([wait.walk(walker, { column: 4, row: 0 }), wait.change(0, 7, 600, (value) => (level = i32(value)))]);
      await wait.button();
      await wait.fadeOut(600);
      return "result";
    });
    note(\`\${result} \${walker.x} \${walker.y} \${walker.speed} \${level}\`);
    await wait.frames(20); note("slow again");
  }));`,
  failing: `scenes.go(new Stage(async () => {
    await guarded("caller", () => cutscene(async () => { await wait.frame(); throw new Error("first"); }));
    try { scenes.go(new Scene()); await wait.frames(9); } finally { throw new Error("second"); }
  }));`,
  sleepers: "crowd(() => wait.frames(9999));",
  listeners: "crowd(() => wait.button());",
  askers: "crowd(() => wait.until(() => isOpen));",
};

const scratch = scratchFolders();
let start: Awaited<ReturnType<typeof buildCases>>;
beforeAll(async () => {
  start = await buildCases(scratch, SHARED, CASES);
}, 900_000);

async function logOf(name: keyof typeof CASES, frames: number) {
  const { gba, log } = await start(name);
  await gba.runFrames(frames);
  return log();
}

test.each(["inScene", "inNoScene"] as const)("waits end in the frame that they say, %s", async (name) => {
  expect((await logOf(name, 30)).join(", ")).toBe(
    "3 frames, 3 none, 4 frame, 5 frame, 9 until, 10 already, 10 is 0, 11 is 2.5, 12 is 5, 13 is 7.5, 14 is 10, 19 all, 20 race",
  );
});

test("a script waits for an animation, a sound, a tween and a walk", async () => {
  const log = await logOf("things", 200);
  expect(log.map((line) => line.replace(/^\d+ /, ""))).toEqual(
    "animation 24, sound, tween -3, walked 64 0, met 2 true, boxed 6 2".split(", "),
  );
  const [animation, sound, tween, walk] = log.map((line) => parseInt(line));
  expect(animation).toBe(24);
  // The sound lasts a quarter of a second, and the way round the wall is 16 tiles.
  expect(Math.abs(sound - animation - 15)).toBeLessThanOrEqual(2);
  expect([tween - sound, walk - tween]).toEqual([10, 16 * 4 + 1]);
});

test("one press ends one wait", async () => {
  const { press, events } = await start("buttons");
  await press("B", "Start");
  expect(events()).toEqual([]);
  await press("A");
  expect(events()).toEqual(["first"]);
  await press("B");
  expect(events()).toEqual(["first", "B"]);
});

test("a fade holds until it is undone or its scene ends", async () => {
  const { gba, press } = await start("fade");
  const reds: number[] = [];
  for (let step = 0; step < 4; step++) {
    await gba.runFrames(20);
    reds.push((await gba.screenshot()).pixel(0, 0) >> 19);
    await press("A");
  }
  expect(reds).toEqual([0, 16, 31, 16]);
});

test("a script stands still beneath an overlay, even if what it awaits comes meanwhile", async () => {
  // The overlay is on top in frames 3 to 13.
  expect(await logOf("overlay", 60)).toEqual([
    "13 leaving",
    "14 door",
    "14 back",
    "21 ten",
    "44 still its own scene's",
  ]);
});

test("a scene's end runs each finally, from the innermost out, and no catch", async () => {
  expect(await logOf("ending", 120)).toEqual(
    ["late finally", "first", "second", "foreign finally", "inner finally", "outer finally", "exit", "next"].map(
      (event) => `4 ${event}`,
    ),
  );
});

test("a script that is stopped takes along those that it started, and may stop itself", async () => {
  expect((await logOf("stopping", 20)).join(", ")).toBe(
    "1 asked, 2 asked, 2 parent finally, 2 child finally, 2 running false, 3 itself finally, 4 over",
  );
});

test("a skipped cutscene leaves all as a watched one would, and hurries nothing else", async () => {
  const { gba, press, log, events } = await start("skipping");
  await gba.runFrames(10);
  const before = gba.frames.length;
  await press("Start");
  await gba.runFrames(100);
  expect(events()).toEqual(["result 64 0 4 7", "slow again", "bystander"]);
  const [skipped, slow, bystander] = log().map((line) => parseInt(line));
  expect([skipped < 20, slow - skipped, bystander]).toEqual([true, 20, 100]);
  expect((await gba.screenshot()).pixel(0, 0)).toBe(0);
  expect(gba.frames.slice(before).filter(({ missed }) => missed)).toEqual([]);
});

test("what a cutscene throws can be caught, and what a last finally throws is not lost", async () => {
  const log = await logOf("failing", 30);
  expect(log.slice(0, 2)).toEqual(["1 caller caught", "1 caller finally"]);
  expect(log.join("\n")).toContain("Unhandled rejection: Error: second");
});

test.each(["sleepers", "listeners", "askers"] as const)(
  "%s cost under 50 cycles each, and no garbage",
  async (name) => {
    const { gba, events } = await start(name);
    const frames = await gba.runFrames(160);
    const [none, one, many] = [20, 50, 80].map((frame) => frames[frame].busyCycles);
    expect((many - one) / 20).toBeLessThan(50);
    if (name !== "askers") expect(one - none).toBeLessThan(50);
    expect(events()).toEqual(["garbage 0"]);
  },
);
