// Ships circle a turning station: rotation, scaling, depth, palette swaps, and an animation that plays once.

import { Animator, Colors, Fixed, Flip, Style, TileMap, Vector, cos, frameCount, screen, sin } from "cartwright";
import { images, sprites } from "./assets";

/** As ship.png has them. */
const WINGS = 0xe04858;
const LIVERIES: u32[] = [WINGS, 0x48c878, 0xf8b830, 0x48a0f8, 0xc070f0];

class Ship extends Vector {
  readonly style: Style = new Style();

  constructor(livery: u32) {
    super();
    const colors = new Colors();
    colors.replace(WINGS, livery);
    this.style.colors = colors;
  }

  fly(angle: Fixed): void {
    this.set(104 + cos(angle) * 92, 64 + sin(angle) * 34);
    this.style.angle = angle + 90;
    this.style.scale = 1 + sin(angle) / 2;
    // The station is at depth 0, so the far side of the orbit passes behind it.
    this.style.depth = this.y - 64;
  }
}

const space = new TileMap(images.space);
const ships = LIVERIES.map((livery: u32): Ship => new Ship(livery));
const station = new Style();
station.scale = 1.25;
const flare = new Animator(sprites.flare.burst);

while (true) {
  station.angle -= 0.25;
  flare.update();
  if (frameCount() % 90 == 0) flare.restart();

  screen.map(space);
  screen.spriteAt(sprites.station, 88, 48, Flip.None, station);
  if (!flare.done) screen.spriteAt(flare.frame, 104, 64);
  for (let index = 0; index < ships.length; index++) {
    const ship = ships[index];
    ship.fly((frameCount() + index * 72) % 360);
    screen.sprite(sprites.ship, ship, null, Flip.None, ship.style);
  }
  screen.commit();
}
