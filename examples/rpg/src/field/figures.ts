import {
  type Camera,
  Flip,
  GridWalker,
  type Sprite,
  type SpriteSheet,
  Style,
  type TileGrid,
  flipFor,
  screen,
} from "cartwright";

export interface Tile {
  column: i32;
  row: i32;
}

const style = new Style();

/** Anything that takes up a tile. */
export class Figure extends GridWalker {
  /** What happens when the hero faces it and presses A. */
  use?: () => Promise<void>;

  constructor(
    grid: TileGrid,
    public sprite: Sprite | null = null,
  ) {
    super(grid);
  }

  distanceTo({ column, row }: Tile): i32 {
    return Math.abs(column - this.column) + Math.abs(row - this.row);
  }

  draw(camera: Camera): void {
    if (this.sprite) this.show(this.sprite, camera, Flip.None);
  }

  protected show(sprite: Sprite, camera: Camera, flip: Flip): void {
    style.depth = this.y;
    if (camera.sees(this, 32)) screen.sprite(sprite, this, camera, flip, style);
  }
}

export class Person extends Figure {
  /** It has three frames each of facing down, up and right: standing, and a step with each foot. */
  constructor(
    grid: TileGrid,
    private readonly sheet: SpriteSheet,
  ) {
    super(grid);
  }

  turnTo({ column, row }: Tile): void {
    const isAcross = Math.abs(column - this.column) > Math.abs(row - this.row);
    this.facingX = isAcross ? Math.sign(column - this.column) : 0;
    this.facingY = isAcross ? 0 : row < this.row ? -1 : 1;
  }

  /** Steps onto each tile as the leader steps off it. */
  trail(leader: Person): void {
    this.speed = leader.speed;
    if (this.distanceTo(leader) > 2) this.placeAt(leader.column, leader.row);
    if (!leader.walking) return this.update(0, 0);
    this.update(leader.column - leader.facingX - this.column, leader.row - leader.facingY - this.row);
  }

  draw(camera: Camera): void {
    const side = this.facingY > 0 ? 0 : this.facingY < 0 ? 3 : 6;
    const travel = Math.floor(this.x + this.y);
    const step = travel % 16 < 8 ? 0 : 1 + ((travel >> 4) & 1);
    this.show(this.sheet.frames[side + step], camera, flipFor(this.facingX));
  }
}
