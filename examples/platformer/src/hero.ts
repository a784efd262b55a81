import { Body, Button, Camera, Fixed, Point, Sprite, TileMap, clamp, flipFor, input, screen } from "cartwright";
import { sprites } from "./assets";

// Pixels per frame, and for accelerations per frame again.
const GROUND_ACCELERATION: Fixed = 0.125;
const AIR_ACCELERATION: Fixed = 0.0625;
const GRAVITY: Fixed = 0.05;
const JUMP_SPEED: Fixed = 2;
const SLOWEST_WALK: Fixed = 0.2;

export class Hero extends Body {
  private facing = 1;

  constructor(start: Point) {
    super(start, 8, 16);
  }

  update(map: TileMap): void {
    const onGround = this.probeGround(map);
    let acceleration = onGround ? GROUND_ACCELERATION : AIR_ACCELERATION;
    // Starting and turning round are twice as quick.
    if (this.vx * input.x <= 0) acceleration *= 2;
    this.vx += acceleration * input.x;
    if (onGround && input.justPressed(Button.A)) this.vy = -JUMP_SPEED;
    this.vy += GRAVITY;
    this.vx = (this.vx * 15) / 16;
    this.move(map);
    this.x = clamp(this.x, 0, map.width - this.width);

    if (input.x != 0) this.facing = input.x;
  }

  draw(camera: Camera): void {
    screen.sprite(this.pose(), this, camera, flipFor(this.facing));
  }

  private pose(): Sprite {
    if (!this.grounded) return this.vy < 0 ? sprites.hero.jumping : sprites.hero.falling;
    return Math.abs(this.vx) < SLOWEST_WALK ? sprites.hero.standing : sprites.hero.walking;
  }
}
