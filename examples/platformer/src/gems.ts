import { Camera, List, Rectangle, screen } from "cartwright";
import { GemObject, sprites } from "./assets";

const GEM_SIZE = 16;

/** The gems of one level. */
export class Gems {
  collected = 0;
  private readonly remaining: Rectangle[];

  constructor(places: List<GemObject>) {
    this.remaining = places.map(({ x, y }) => new Rectangle(x, y, GEM_SIZE, GEM_SIZE));
  }

  collect(collector: Rectangle): void {
    for (let index = this.remaining.length - 1; index >= 0; index--) {
      if (!this.remaining[index].overlaps(collector)) continue;
      this.remaining.splice(index, 1);
      this.collected++;
    }
  }

  draw(camera: Camera): void {
    for (const gem of this.remaining) screen.sprite(sprites.gem, gem, camera);
  }
}

/** Shows a count of up to 99 in the screen's corner. */
export function drawGemCount(count: i32): void {
  screen.spriteAt(sprites.gem.frames[0], 2, 2);
  screen.spriteAt(sprites.digits.frames[count / 10], 18, 6);
  screen.spriteAt(sprites.digits.frames[count % 10], 24, 6);
}
