import { type Camera, GridWalker, type LevelObject, type TileGrid, flipFor, frameCount, screen } from "cartwright";
import type { sprites } from "./assets";

export class Person extends GridWalker {
  constructor(
    grid: TileGrid,
    start: LevelObject,
    private readonly art: typeof sprites.hero | typeof sprites.keeper,
  ) {
    super(grid);
    this.place(start);
  }

  draw(camera: Camera): void {
    const pose = this.facingY > 0 ? this.art.down : this.facingY < 0 ? this.art.up : this.art.right;
    screen.sprite(pose.frameAt(this.walking ? frameCount() : 0), this, camera, flipFor(this.facingX));
  }
}
