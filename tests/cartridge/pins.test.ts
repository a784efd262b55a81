import { readFileSync } from "node:fs";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { Emulator, type EmulatorOptions } from "../../tools/emulator/emulator.ts";
import { buildProgram } from "../support/rom.ts";

const SOURCE = `
import { Button, DateTime, clock, input, rumble, system, waitForFrame } from "cartwright";
const now = new DateTime();
while (true) {
  waitForFrame();
  if (input.held(Button.A)) rumble.start();
  if (input.held(Button.B)) rumble.stop();
  if (input.held(Button.Start)) system.reset();
  assert(!input.held(Button.Select));
  const found = clock.read(now);
  const fields: i64[] = [now.year, now.month, now.day, now.hour, now.minute, now.second, now.weekday, now.totalSeconds];
  console.log(\`{"found":\${found},"time":[\${fields.join()}],"lostPower":\${clock.lostPower},"rumble":\${rumble.available}}\`);
}`;

let romPath: string;
beforeAll(async () => {
  ({ romPath } = await buildProgram(SOURCE));
});

async function start(options: EmulatorOptions) {
  const gba = await Emulator.start(romPath, { picture: false, ...options });
  onTestFinished(() => gba.close());
  return gba;
}

const report = async (gba: Emulator) => JSON.parse((await gba.runUntilLog("{")).text);

function fieldsOf(date: Date) {
  const written = date.toISOString().split(/\D/).slice(0, 6).map(Number);
  return [...written, date.getUTCDay(), (date.getTime() - Date.UTC(2000, 0)) / 1000];
}
const UNTOUCHED = fieldsOf(new Date("2000-01-01T00:00:00Z"));

it("reads the date and time, in every month and across the century", async () => {
  const edges = ["2000-01-01T00:00:00Z", "2000-02-29T12:00:00Z", "2024-03-01T19:08:07Z", "2099-12-31T23:59:59Z"];
  const spread = Array.from({ length: 12 }, (_, n) =>
    Date.UTC(2001 + 7 * n, n, 3 + 2 * n, 2 * n + 1, 5 * n, 58 - 5 * n),
  );
  for (const clock of [...edges, ...spread].map((time) => new Date(time))) {
    expect(await report(await start({ clock }))).toMatchObject({
      found: true,
      time: fieldsOf(clock),
      lostPower: false,
    });
  }
});

it("follows the clock into a new year", async () => {
  const gba = await start({ clock: new Date("2031-12-31T23:59:59Z") });
  await gba.runFrames(130);
  expect((await report(gba)).time).toEqual(fieldsOf(new Date("2032-01-01T00:00:01Z")));
});

it("reports a flat battery, and sets the chip to 24 hours again", async () => {
  // mGBA's chip keeps its time through a reset.
  const clock = new Date("2030-06-15T17:30:00Z");
  const gba = await start({ clock, flatBattery: true });
  await report(gba);
  expect(await report(gba)).toMatchObject({ found: true, time: fieldsOf(clock), lostPower: true });
});

it("ends the chip's test mode by a reset", async () => {
  const clock = new Date("2030-06-15T17:30:09Z");
  const gba = await start({ clock, clockTestMode: true });
  expect(await report(gba)).toMatchObject({ found: true, time: fieldsOf(clock), lostPower: true });
});

it("finds the clock and the pins whatever their direction register reads", async () => {
  const clock = new Date("2030-06-15T17:30:09Z");
  const gba = await start({ clock, invertedPins: true });
  expect(await report(gba)).toEqual({ found: true, time: fieldsOf(clock), lostPower: false, rumble: true });
});

it("reports that a plain cartridge has neither", async () => {
  const gba = await start({});
  gba.hold("A");
  await gba.runFrames(5);
  expect(await report(gba)).toEqual({ found: false, time: UNTOUCHED, lostPower: false, rumble: false });
});

it("finds no clock on a cartridge that has only a motor", async () => {
  expect(await report(await start({ rumble: true }))).toEqual({
    found: false,
    time: UNTOUCHED,
    lostPower: false,
    rumble: true,
  });
});

it("runs the motor without a break while the clock is read", async () => {
  const clock = new Date("2027-10-09T21:43:56Z");
  const gba = await start({ rumble: true, clock });
  await gba.runFrames(5);
  expect(gba.motorChanges).toEqual([]);
  gba.hold("A");
  await gba.runFrames(10);
  expect(await report(gba)).toMatchObject({ time: fieldsOf(clock), rumble: true });
  expect(gba.motorChanges).toEqual([true]);
  gba.hold("B");
  await gba.runFrames(5);
  expect(gba.motorChanges).toEqual([true, false]);
});

it.each([
  ["reset", "Start"],
  ["crash", "Select"],
] as const)("stops the motor at a %s", async (_, key) => {
  const gba = await start({ rumble: true, allow: ["crash"] });
  gba.hold("A");
  await gba.runFrames(5);
  gba.hold(key);
  await gba.runFrames(2);
  expect(gba.motorChanges).toEqual([true, false]);
});

it("links neither the pins nor the cable into a game that only crashes, resets and takes interrupts", async () => {
  const { elfPath } = await buildProgram(`
    import { Interrupt, interrupts, system, waitForFrame } from "cartwright";
    interrupts.on(Interrupt.VBlank, () => system.reset());
    waitForFrame();
    assert(load<i32>(0x05000000));`);
  const sources = readFileSync(elfPath, "latin1").match(/\b(handlers|power|gpio|link-port|link-protocol)\.c\b/g);
  expect(new Set(sources)).toEqual(new Set(["handlers.c", "power.c"]));
});
