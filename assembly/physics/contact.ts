import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { Side } from "./side";

/** Where a box moving in a straight line first meets a solid. */
export class Contact {
  /** The fraction of the way that it got, from 0 to just under 1, rounded down. */
  time: Fixed;
  /** The side of the moving box that met the solid. `Side.None` if it overlapped the solid from the start. */
  side: Side;
  /** The box's left edge at that moment, in pixels. */
  x: Fixed;
  /** The box's top edge at that moment, in pixels. */
  y: Fixed;
  /** The solid box that it met, or null for a tile. */
  solid: Rectangle | null;
  /** The tile that it met, or -1 for a solid box. */
  column: i32;
  row: i32;

  /** @internal */
  constructor(time: Fixed, side: Side, x: Fixed, y: Fixed, solid: Rectangle | null, column: i32, row: i32) {
    this.time = time;
    this.side = side;
    this.x = x;
    this.y = y;
    this.solid = solid;
    this.column = column;
    this.row = row;
  }

  /** @internal */
  _copy(): Contact {
    return new Contact(this.time, this.side, this.x, this.y, this.solid, this.column, this.row);
  }
}
