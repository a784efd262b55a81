import { beforeAll, expect, test } from "vitest";
import { runWasm, seededIntegers } from "../support/wasm.ts";
import type { Program } from "../support/wasm.ts";

let sdk: Program["exports"];
beforeAll(async () => {
  ({ exports: sdk } = await runWasm(`
    import { Camera } from "./assembly/graphics/camera/camera";
    import { Fixed } from "./assembly/math/fixed";
    import { Rectangle } from "./assembly/math/rectangle";

    let camera = new Camera();
    const target = new Rectangle(0, 0, 8, 16);
    export function reset(): void { camera = new Camera(); }
    export function smooth(amount: Fixed): void { camera.smoothing = amount; }
    export function deadZone(width: i32, height: i32): void { camera.setDeadZone(width, height); }
    export function bounds(x: i32, y: i32, width: i32, height: i32): void { camera.setBounds(x, y, width, height); }
    export function follow(x: Fixed, y: Fixed): void { target.x = x; target.y = y; camera.follow(target); }
    export function jumpTo(x: Fixed, y: Fixed): void { target.x = x; target.y = y; camera.jumpTo(target); }
    export function shake(strength: i32, frames: i32): void { camera.shake(strength, frames); }
    export function pan(dx: Fixed): void { camera.x += dx; camera.update(); }
    export function lookAhead(x: Fixed, y: Fixed): void { camera.jumpTo(target, x, y); }
    export function sees(x: Fixed, y: Fixed, margin: i32): bool { return camera.sees(new Rectangle(x, y, 8, 16), margin); }
    export function x(): Fixed { return camera.x; }
    export function y(): Fixed { return camera.y; }`));
});

const at = () => [sdk.x() / 256, sdk.y() / 256];
/** Follows a target that a camera at this position would centre. */
const follow = (x: number, y: number) => (sdk.follow((x + 116) * 256, (y + 72) * 256), at());
const isMonotonic = (values: number[], sign: number) =>
  values.every((value, index) => index === 0 || (value - values[index - 1]) * sign >= 0);

test("with any smoothing, dead zone and speed, neither scenery nor target trembles, and the camera settles exactly", () => {
  const integer = seededIntegers(1);
  for (let count = 0; count < 400; count++) {
    const [slack, sign, start] = [integer(0, 1) * integer(0, 30), count % 2 ? 1 : -1, integer(-9999, 9999) / 256];
    const speed = (sign * integer(40, 2 ** integer(6, 11))) / 256;
    sdk.reset();
    sdk.smooth(integer(0, 245));
    sdk.deadZone(slack * 2, 0);
    expect(follow(start, 0)).toEqual([Math.floor(start), 0]);
    const places = Array.from({ length: 600 }, (_, frame) => start + speed * Math.min(frame, 300));
    const cameras = places.map((place) => follow(place, 0)[0]);
    const onScreen = places.map((place, frame) => Math.floor(place) - cameras[frame]);
    const steady = [
      isMonotonic(cameras, sign),
      isMonotonic(onScreen.slice(0, 301), sign),
      isMonotonic(onScreen.slice(300), -sign),
    ];
    expect(steady).toEqual([true, true, true]);
    expect(cameras[599]).toBe(Math.floor(places[599] - sign * slack));
  }
});

test("smoothing keeps its part of the lag each frame, and a jump none", () => {
  sdk.reset();
  sdk.smooth(128);
  follow(0, 0);
  expect([follow(64, -32), follow(64, -32), follow(64, -32)]).toEqual([
    [32, -16],
    [48, -24],
    [56, -28],
  ]);
  sdk.jumpTo(1116 * 256, 72 * 256);
  expect(at()).toEqual([1000, 0]);
  expect(() => sdk.smooth(256)).toThrow("less than 1");
});

test("the camera is still while the target is in the dead zone", () => {
  sdk.reset();
  sdk.deadZone(40, 20);
  expect([follow(0, 0), follow(20, -10), follow(-20, 10), follow(25, 12), follow(0, 0)].join(" ")).toBe(
    "0,0 0,0 0,0 5,2 5,2",
  );
});

test("the camera looks ahead of its target, and sees what overlaps the screen and its margin", () => {
  sdk.reset();
  follow(70, 60);
  sdk.lookAhead(29.5 * 256, -10.25 * 256);
  expect(at()).toEqual([100, 50]);
  for (const margin of [0, 20]) {
    const across = [92 - margin, 93 - margin, 339 + margin, 340 + margin].map((x) =>
      sdk.sees(x * 256, 60 * 256, margin),
    );
    const down = [34 - margin, 35 - margin, 209 + margin, 210 + margin].map((y) =>
      sdk.sees(200 * 256, y * 256, margin),
    );
    expect([across.join(""), down.join("")]).toEqual(["0110", "0110"]);
  }
});

test("bounds hold at once, or after a glide", () => {
  sdk.reset();
  sdk.bounds(100, -50, 300, 100);
  expect([at(), follow(999, 999), follow(-999, -999)].join(" ")).toBe("100,-50 160,-50 100,-50");
  sdk.smooth(128);
  follow(0, 0);
  sdk.bounds(300, -50, 240, 160);
  expect(follow(0, 0)).toEqual([200, -50]);
  expect(Array.from({ length: 20 }, () => follow(0, 0)).at(-1)).toEqual([300, -50]);
});

test.each([0, 200])(
  "a shake moves every frame, within its strength, and ends where it began (smoothing %i)",
  (smoothing) => {
    sdk.reset();
    if (smoothing) sdk.smooth(smoothing);
    follow(0, 0);
    sdk.shake(6, 20);
    sdk.shake(1, 2);
    const views = Array.from({ length: 22 }, () => follow(0, 0));
    const reaches = views.map(([x, y]) => Math.max(Math.abs(x), Math.abs(y)));
    expect([reaches[0], reaches[19], reaches[20], isMonotonic(reaches, -1)]).toEqual([6, 1, 0, true]);
    expect(views.slice(1, 21).filter((view, frame) => view.join() === views[frame].join())).toEqual([]);
  },
);

test("a shake leaves no drift in a pan, and stays in bounds that have room", () => {
  sdk.reset();
  sdk.shake(5, 15);
  for (let frame = 0; frame < 30; frame++) sdk.pan(512);
  expect(at()).toEqual([60, 0]);
  // Shakes that cut one another short, after odd and even numbers of frames.
  for (let frame = 0; frame < 30; frame++) {
    if ([0, 1, 2, 5, 7, 10].includes(frame)) sdk.shake(5, 15);
    sdk.pan(512);
  }
  expect(at()).toEqual([120, 0]);
  sdk.bounds(0, 0, 480, 160);
  sdk.shake(4, 10);
  const views = Array.from({ length: 10 }, () => follow(0, 0));
  expect([0, 1].map((axis) => Math.min(...views.map((view) => view[axis])))).toEqual([0, -4]);
});
