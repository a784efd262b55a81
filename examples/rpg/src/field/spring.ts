import { type Camera, TileMap, screen } from "cartwright";
import { levels, music, sprites } from "../assets";
import { ladder, pool, queen } from "../story/below";
import { Field } from "./field";
import { Figure } from "./figures";

const places = levels.spring;

class Queen extends Figure {
  draw(camera: Camera): void {
    screen.sprite(sprites.monsters.toad.idle, { x: this.centerX, y: this.bottom }, camera);
  }
}

/** The last cave, where the river rises. */
export class Spring extends Field {
  constructor() {
    super(new TileMap(places), music.title);
  }

  protected async build(): Promise<void> {
    this.hero.place(places.player);
    this.hero.placeAt(this.hero.column, this.hero.row - 1);
    this.hero.facingY = -1;
    this.add(new Figure(this.map), pool).place(places.pool);
    const toad = this.add(new Queen(this.map), () => queen(this));
    toad.place(places.toad);
    // She is three tiles wide.
    for (const side of [-1, 1]) this.add(new Figure(this.map), toad.use).placeAt(toad.column + side, toad.row);
    for (let column = 0; column < this.map.columns; column++) this.map.setSolid(column, toad.row - 1, true);
  }

  protected live(): void {
    if (this.hero.arrived && this.hero.overlaps(places.player)) this.run(ladder);
  }
}
