import { beforeAll, expect, it, onTestFinished } from "vitest";
import { Cable, type Interference } from "../../tools/emulator/cable.ts";
import { Emulator, type EmulatorOptions } from "../../tools/emulator/emulator.ts";
import { buildProgram } from "../support/rom.ts";
import { SOURCE, order, report } from "./program.ts";

let romPath: string;
beforeAll(async () => {
  ({ romPath } = await buildProgram(SOURCE));
});

async function start(options: EmulatorOptions = {}) {
  const gba = await Emulator.start(romPath, { picture: false, ...options });
  onTestFinished(() => gba.close());
  await gba.runUntilLog("ready");
  await order(gba, { isOpen: 1, perFrame: 8 });
  return gba;
}

async function join(count: number) {
  const consoles: Emulator[] = [];
  for (let player = 0; player < count; player++) {
    const gba = await start();
    // Real consoles are at different points of their frames.
    await gba.driveLinkPort(`linked ${player * 61_000}`);
    consoles.push(gba);
  }
  const cable = new Cable(consoles);
  await cable.runFrames(10);
  const reports = () => Promise.all(consoles.map(report));
  const orderAll = (orders: Parameters<typeof order>[1]) => Promise.all(consoles.map((gba) => order(gba, orders)));

  /** Has each console send `toSend` more messages, checks that all got all, and returns the frames that it took. */
  async function exchange(toSend: number, limit: number) {
    await orderAll({ toSend: -1 });
    await cable.runFrames(2);
    const before = await reports();
    const wanted = before.map(({ player, received }) => ({
      wrong: 0,
      received: received.map((total, sender) => total + (sender < count && sender !== player ? toSend : 0)),
    }));
    await orderAll({ toSend });
    const state = () => reports().then((all) => all.map(({ wrong, received }) => ({ wrong, received })));
    let frames = 0;
    for (; frames < limit && JSON.stringify(await state()) !== JSON.stringify(wanted); frames++)
      await cable.runFrames(1);
    expect(await state()).toEqual(wanted);
    return frames;
  }
  return { consoles, cable, reports, orderAll, exchange };
}

const events = (gba: Emulator) => gba.log.map(({ text }) => text).filter((text) => /^(met|lost)/.test(text));
const losses = (consoles: Emulator[]) => consoles.flatMap(events).filter((text) => text.startsWith("lost"));

/** Spoils one delivery in `odds`, each time in one of five ways. */
function noise(odds: number, spoilt: number[]): Interference {
  let seed = odds;
  const random = (limit: number) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % limit;
  return (transfer) => {
    if (random(odds) !== 0) return transfer;
    const kind = random(5);
    spoilt.push(kind);
    if (kind === 0) return undefined;
    if (kind === 1) transfer.words[random(4)] ^= 1 << random(16);
    if (kind === 2) transfer.words[random(4)] = random(0x10000);
    if (kind === 3) transfer.words.reverse();
    return { words: transfer.words, error: kind === 4 };
  };
}

it.each([2, 4])(
  "carries over three messages a frame each way between %i consoles, in a tenth of the CPU",
  async (count) => {
    const { consoles, reports, exchange } = await join(count);
    expect(await reports()).toMatchObject(consoles.map((_, player) => ({ player, playerCount: count })));
    // More than 256, so that every counter wraps.
    await exchange(280, 93);
    const loads = consoles.map(
      (gba) => gba.frames.slice(-40, -10).reduce((sum, { busyCycles }) => sum + busyCycles, 0) / 30,
    );
    expect(Math.max(...loads)).toBeLessThan(28_000);
    expect(losses(consoles)).toEqual([]);
  },
);

it("usually delivers a message on a quiet line within three frames", async () => {
  const { exchange } = await join(4);
  const frames = [await exchange(1, 15), await exchange(1, 15), await exchange(1, 15)];
  expect(frames.sort((a, b) => a - b)[1]).toBeLessThanOrEqual(3);
});

it.each([
  [2, 15],
  [4, 40],
])("loses and garbles nothing between %i consoles when one transfer in %i is spoilt", async (count, odds) => {
  const { consoles, cable, exchange } = await join(count);
  const spoilt: number[] = [];
  cable.interference = noise(odds, spoilt);
  await exchange(60, 400);
  expect(new Set(spoilt).size).toBe(5);
  expect(spoilt.length).toBeGreaterThan(80);
  expect(losses(consoles)).toEqual([]);
});

it("keeps going beside the mixer, long DMA, the collector and a game's own handler", async () => {
  const { consoles, cable, orderAll, reports, exchange } = await join(3);
  await orderAll({ isBusy: 1, perFrame: 1 });
  await cable.runFrames(10);
  await exchange(40, 300);
  for (const { handlerCalls } of await reports()) expect(handlerCalls).toBeGreaterThan(40);
  for (const gba of consoles) expect(gba.frames.filter(({ missed }) => missed).length).toBeGreaterThan(3);
  expect(losses(consoles)).toEqual([]);
});

it("makes a sender wait for a game that does not read", async () => {
  const { consoles, cable, reports } = await join(2);
  await order(consoles[1], { isDeaf: 1 });
  await order(consoles[0], { toSend: 100 });
  await cable.runFrames(90);
  expect((await reports())[0]).toMatchObject({ sent: 32 + 31, playerCount: 2 });
  await order(consoles[1], { isDeaf: 0 });
  await cable.runFrames(45);
  expect((await reports())[1]).toMatchObject({ received: [100, 0, 0, 0], wrong: 0 });
});

it("rides out half a second without a cable", async () => {
  const { consoles, cable, orderAll, reports } = await join(2);
  await orderAll({ toSend: 60 });
  await cable.runFrames(5);
  cable.connect();
  await cable.runFrames(35);
  cable.connect(...consoles);
  await cable.runFrames(40);
  expect(await reports()).toMatchObject([
    { received: [0, 60, 0, 0], wrong: 0 },
    { received: [60, 0, 0, 0], wrong: 0 },
  ]);
  expect(losses(consoles)).toEqual([]);
});

it("reports a pulled cable after a second, carries on without that player, and takes it back", async () => {
  const { consoles, cable, orderAll, reports, exchange } = await join(3);
  await orderAll({ toSend: 80 });
  await cable.runFrames(5);
  cable.connect(consoles[0], consoles[1]);
  await cable.runFrames(55);
  expect(losses(consoles)).toEqual([]);
  await cable.runFrames(10);
  expect(consoles.map((gba) => losses([gba]).sort())).toEqual([["lost 2"], ["lost 2"], ["lost 0", "lost 1"]]);
  await cable.runFrames(35);
  expect(await reports()).toMatchObject([
    { playerCount: 2, sent: 80 },
    { playerCount: 2, sent: 80 },
    { playerCount: 1 },
  ]);
  await orderAll({ toSend: 0 });
  cable.connect(...consoles);
  await cable.runFrames(10);
  await exchange(20, 30);
});

it("keeps a lost player's unread messages, before those that it sends on its return", async () => {
  const { consoles, cable, reports } = await join(2);
  await order(consoles[0], { isDeaf: 1 });
  await order(consoles[1], { toSend: 10 });
  await cable.runFrames(15);
  cable.connect();
  await cable.runFrames(70);
  cable.connect(...consoles);
  await cable.runFrames(12);
  expect(events(consoles[0])).toEqual(["met 1", "lost 1", "met 1"]);
  await order(consoles[1], { toSend: 50 });
  await cable.runFrames(15);
  await order(consoles[0], { isDeaf: 0 });
  await cable.runFrames(20);
  expect((await reports())[0]).toMatchObject({ wrong: 0, received: [0, 50, 0, 0] });
});

it("starts afresh when the cable is turned round", async () => {
  const { consoles, cable, reports, exchange } = await join(2);
  cable.connect(consoles[1], consoles[0]);
  await cable.runFrames(12);
  expect(await reports()).toMatchObject([
    { player: 1, playerCount: 2 },
    { player: 0, playerCount: 2 },
  ]);
  await exchange(20, 30);
});

it("tells the others of a console that left and came straight back", async () => {
  const { consoles, cable, exchange } = await join(2);
  await exchange(13, 30);
  await order(consoles[1], { isOpen: 0 });
  await cable.runFrames(2);
  await order(consoles[1], { isOpen: 1 });
  await cable.runFrames(12);
  expect(events(consoles[0])).toEqual(["met 1", "lost 1", "met 1"]);
  await exchange(20, 30);
});

it("drops a console that can be heard but cannot hear, on both sides", async () => {
  const { consoles, cable } = await join(2);
  cable.interference = (transfer, player) =>
    player === 1 ? { ...transfer, words: transfer.words.with(0, 0xffff) } : transfer;
  await cable.runFrames(70);
  expect(consoles.map(events)).toEqual([
    ["met 1", "lost 1"],
    ["met 0", "lost 0"],
  ]);
});

it("is alone, and sends nothing, in mGBA with no cable", async () => {
  const gba = await start();
  await order(gba, { toSend: 5 });
  await gba.runFrames(100);
  expect(await report(gba)).toMatchObject({ player: 0, playerCount: 1, sent: 0 });
});

it.each([
  [1, "No message from player 1 is waiting"],
  [2, "There is no player 4: a link has players 0 to 3"],
])("explains misuse %i", async (misuse, message) => {
  const gba = await start();
  await order(gba, { misuse });
  await expect(gba.runFrames(5)).rejects.toThrow(message);
});
