import { expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { cyclesByFunction } from "../../tools/emulator/profile.ts";
import { buildProgram } from "../support/rom.ts";
import { runWasm } from "../support/wasm.ts";

const BODIES = 100;
const FRAMES = 100;

const MODULES = {
  Body: "physics/body",
  Side: "physics/side",
  TileGrid: "physics/tile-grid",
  castBox: "physics/sweep",
  Fixed: "math/fixed",
  Random: "math/random",
  Vector: "math/vector",
  sin: "math/angles",
};

const CROWD = `
const random = new Random(1);
const grid = new TileGrid(64, 32);
for (let column = 0; column < 64; column++) grid.setSolid(column, 31, true);
for (let row = 0; row < 32; row++) { grid.setSolid(0, row, true); grid.setSolid(63, row, true); }
for (let count = 0; count < 100; count++) grid.setSolid(random.integer(0, 63), random.integer(5, 30), true);
const bodies: Body[] = [];
for (let count = 0; count < ${BODIES}; count++) {
  const body = Body.at(random.fixed(8, 490), random.fixed(0, 230), 8, 16);
  body.vx = random.fixed(-1.5, 1.5);
  bodies.push(body);
}

export function walk(): void {
  for (let frame = 0; frame < ${FRAMES}; frame++) {
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index];
      body.vy += 0.125;
      body.move(grid);
      if (body.hit(Side.Left)) body.vx = 1;
      if (body.hit(Side.Right)) body.vx = -1;
      if (body.grounded && index % 2 == 1) body.vy = -2;
    }
  }
}

export function summary(): string {
  const sums = new Array<Fixed>(6);
  const aim = new Vector();
  for (let index = 0; index < bodies.length; index++) {
    const body = bodies[index];
    aim.set(body.x - 256, body.y - 128);
    sums[0] += body.x * body.vx - body.y / 1.5;
    sums[1] += aim.angle + aim.length;
    sums[2] += sin(aim.x) + Math.sqrt(body.y);
    sums[3] += aim.normalize(300).rotate(index * 7.5).x;
    const contact = castBox(body, aim.x, aim.y, grid);
    if (!contact) continue;
    sums[4] += contact.time + contact.side;
    sums[5] += contact.x - contact.y;
  }
  return sums.join(" ");
}`;

test("on the console, a crowd ends where it does under Node, at under 600 cycles a move", async () => {
  const imports = Object.entries(MODULES).map(([name, file]) => `import { ${name} } from "./assembly/${file}";`);
  const node = await runWasm(imports.join("") + CROWD);
  node.exports.walk();
  node.exports.walk();
  const { romPath } = await buildProgram(`import { ${Object.keys(MODULES).join()} } from "cartwright";${CROWD}
    walk(); console.log("settled"); walk(); console.log("walked"); console.log("summary " + summary());`);
  const gba = await Emulator.start(romPath, { picture: false });
  try {
    await gba.runUntilLog("summary");
    const [settled, walked, summary] = gba.log;
    expect(summary.text).toBe(`summary ${node.string(node.exports.summary())}`);
    expect((walked.cycle - settled.cycle) / (BODIES * FRAMES)).toBeLessThan(600);
  } finally {
    await gba.close();
  }
});

const CASTS = `
import { Body, Contact, TileGrid, castBox, castRay } from "cartwright";
const room = new TileGrid(10, 1);
room.setSolid(0, 0, true);
room.setSolid(9, 0, true);
const ball = Body.at(40, 2, 2, 2);
ball.vx = 100;

function castMany(): i32 {
  let total = 0;
  let first: Contact | null = null;
  for (let count = 0; count < 10; count++) {
    const left = castRay(40, 4, -60, 0, room)!;
    const right = castBox(ball, 20 * count - 100, 0, room);
    const bounce = ball.fly(room);
    if (bounce) ball.vx = -ball.vx;
    if (!first) first = bounce;
    total += left.column + (right ? 1 : 0);
  }
  return total * 100 + first!.column;
}
console.log("casting");
const total = castMany();
console.log("keeping");
const kept: Contact[] = [];
for (let side = -1; side <= 1; side += 2) kept.push(castRay(40, 4, 60 * side, 0, room)!);
console.log(\`result \${total} \${kept[0].column} \${kept[1].column}\`);`;

test("contacts are independent, and only those that are kept are allocated", async () => {
  // Under stress, every allocation collects.
  const { romPath, elfPath } = await buildProgram(CASTS, { stress: true });
  const gba = await Emulator.start(romPath, { picture: false });
  const collectsUntil = async (line: string) => {
    const functions = await cyclesByFunction(await gba.profile(() => gba.runUntilLog(line)), elfPath);
    return functions.some(({ name }) => /collect|allocate/i.test(name));
  };
  try {
    await gba.runUntilLog("casting");
    expect([await collectsUntil("keeping"), await collectsUntil("result")]).toEqual([false, true]);
    // The ball is by each wall in turn, and the box meets one at counts 0, 1, 2, 4, 7 and 9.
    expect(gba.log.at(-1)!.text).toBe("result 609 0 9");
  } finally {
    await gba.close();
  }
});
