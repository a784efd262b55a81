// What a battle looks like.
import {
  Align,
  type Animation,
  Camera,
  Dialogue,
  Ease,
  Priority,
  Style,
  TextStyle,
  TileMap,
  screen,
  theme,
  wait,
} from "cartwright";
import { images, sprites } from "../assets";
import { styles } from "../look";
import { type Fighter, isStanding } from "../rules/actions";
import type { Hero } from "../rules/heroes";
import type { Monster } from "../rules/monsters";

const GROUND = 88;
const PANEL = { x: 84, y: 112, width: 154, height: 46 };

/** One line at the top of the screen, which does not wait for a button. */
export const banner = new Dialogue();
banner.y = 0;
banner.lines = 1;
banner.speed = 3;
banner.autoAdvance = 32;

const inFront = new Style();
inFront.priority = Priority.Overlay;
const numbers = new TextStyle();
numbers.align = Align.Center;
numbers.outline = 0x201828;
numbers.priority = Priority.Overlay;

export class Arena {
  /** The hero whose turn it is. */
  active: Hero | null = null;
  private readonly picture = new TileMap(images.cavern);
  private readonly camera = new Camera();
  private readonly hidden = new Set<Fighter>();
  /** What scripts are showing just now. */
  private flourishes: (() => void)[] = [];

  constructor(
    private readonly heroes: Hero[],
    private readonly monsters: Monster[],
  ) {}

  draw(): void {
    this.camera.update();
    screen.map(this.picture, this.camera);
    for (const monster of this.monsters) {
      if (!this.hidden.has(monster)) screen.spriteAt(monster.breed.sprite, this.xOf(monster), GROUND);
    }
    screen.window(PANEL.x, PANEL.y, PANEL.width, PANEL.height, theme.window);
    this.heroes.forEach((hero, row) => {
      const y = PANEL.y + 5 + 12 * row;
      const style = hero === this.active ? styles.heading : hero.health * 4 < hero.maxHealth ? styles.hurt : theme.text;
      screen.textOnLayer(hero.name, PANEL.x + 7, y, style);
      screen.textOnLayer(hero.health, PANEL.x + 80, y, styles.number);
      screen.textOnLayer("/", PANEL.x + 81, y);
      screen.textOnLayer(hero.maxHealth, PANEL.x + 86, y);
      screen.textOnLayer(hero.spirit, PANEL.x + 136, y, styles.spirit);
      screen.textOnLayer("<dew>", PANEL.x + 138, y, theme.text);
    });
    for (const draw of this.flourishes) draw();
  }

  pointAt(monster: Monster): void {
    const top = GROUND - monster.breed.sprite.frameAt(0).height;
    screen.spriteAt(sprites.pointer.idle, this.xOf(monster) - 4, Math.max(top - 8, 24));
  }

  /** Plays an effect on a fighter, and then floats a number up from there. */
  async mark(fighter: Fighter, effect: Animation, amount: i32, color: u32): Promise<void> {
    const row = this.heroes.findIndex((hero) => hero === fighter);
    const [x, y] = row < 0 ? [this.xOf(fighter), GROUND - 16] : [PANEL.x + 52, PANEL.y + 11 + 12 * row];
    let time = 0;
    await this.showing(
      () => screen.spriteAt(effect.frameAt(time++), x, y, undefined, inFront),
      wait.frames(effect.duration),
    );
    let top = y;
    const draw = () => {
      numbers.color = color;
      screen.text(amount, x, top, numbers);
    };
    await this.showing(
      draw,
      wait.change(y - 2, y - 12, 24, (value) => (top = Math.round(value)), Ease.OutBack),
    );
  }

  shake(): void {
    this.camera.shake(2, 12);
  }

  /** A monster blinks as it acts, and as it falls. */
  async blink(monster: Fighter, times: i32): Promise<void> {
    for (let turn = 0; turn < times; turn++) {
      this.hidden.delete(monster);
      await wait.frames(3);
      this.hidden.add(monster);
      await wait.frames(3);
    }
    if (isStanding(monster)) this.hidden.delete(monster);
  }

  private xOf(monster: Fighter): i32 {
    return 120 + 26 * (2 * this.monsters.findIndex((each) => each === monster) + 1 - this.monsters.length);
  }

  private async showing(draw: () => void, until: Promise<void>): Promise<void> {
    this.flourishes.push(draw);
    try {
      await until;
    } finally {
      this.flourishes = this.flourishes.filter((each) => each !== draw);
    }
  }
}
