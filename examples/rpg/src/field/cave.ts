import { Pathfinder, Random, TileMap, audio, dialogue, wait } from "cartwright";
import { levels, music, sounds, sprites, t } from "../assets";
import { fight } from "../battle/battle";
import { dice, progress } from "../progress";
import type { ItemId } from "../rules/items";
import { BANDS } from "../rules/monsters";
import { ladder, mole, pool } from "../story/below";
import { receive } from "../story/cast";
import { Field } from "./field";
import { Figure, Person, type Tile } from "./figures";
import { COLUMNS, Plan, ROWS } from "./plan";
import { travelTo } from "./travel";

const TILES = levels.cave.tileNumber;
const MOLE_DEPTH = 2;
/** Tiles from which a shade notices the party. */
const SIGHT = 5;

const LOOT: (ItemId | i32)[][] = [
  ["tonic", 25, "coat"],
  ["cracker", "knife", 40],
  ["dew", "mail", "leaf"],
  ["sword", "tonic", "dew"],
];

/** The cave that was last entered. */
export let plan: Plan | null = null;

export class Cave extends Field {
  private readonly paths = new Pathfinder(this.map);
  private shades: Figure[] = [];
  /** Frames for which the shades hold back, after the party has run from one. */
  private truce = 0;

  constructor(private readonly depth: i32) {
    super(TileMap.blank(levels.cave, COLUMNS, ROWS), music.cave);
  }

  protected async build(): Promise<void> {
    // The same seed digs the same cave on every visit.
    const random = new Random(progress.seed * 8 + this.depth);
    await wait.frame();
    plan = new Plan(random);
    for (let row = 0; row < ROWS; row++) {
      if (row % 2 === 0) await wait.frame();
      for (let column = 0; column < COLUMNS; column++)
        this.map.setTile(column, row, tileFor(plan, column, row, random));
    }
    await wait.frame();
    const [first, ...others] = plan.rooms;
    const last = others[others.length - 1];
    this.map.setTile(first.column + 1, first.row - 1, TILES.ladder);
    this.map.setTile(last.nook.column, last.nook.row, TILES.stairs);
    this.hero.placeAt(first.column, first.row);
    if (this.depth === MOLE_DEPTH) this.put(new Person(this.map, sprites.people.mole), first.nook, mole);
    LOOT[this.depth - 1].forEach((loot, index) => this.putChest(others[2 * index + 1].nook, loot, index));
    this.putPool(others[6].nook);
    this.shades = [0, 2, 4, 7].map((index) => this.put(new Figure(this.map, sprites.shade.idle), others[index]));
  }

  protected live(): void {
    const { hero, paths } = this;
    const tile = hero.arrived ? this.map.tileAt(hero.column, hero.row) : -1;
    if (tile === TILES.ladder) return this.run(ladder);
    if (tile === TILES.stairs) {
      audio.play(sounds.steps);
      return this.run(() => travelTo(this.depth + 1));
    }
    if (this.truce > 0) this.truce--;
    for (const shade of this.shades) {
      const distance = this.truce > 0 ? SIGHT + 1 : shade.distanceTo(hero);
      if (distance === 1 && !hero.walking) return this.run(() => this.meet(shade));
      if (distance > SIGHT || shade.walking) {
        shade.update(0, 0);
      } else {
        paths.aimAt(hero.column, hero.row);
        shade.follow(paths, this.figures);
      }
    }
  }

  private async meet(shade: Figure): Promise<void> {
    const outcome = await fight(this, dice.pick(BANDS[this.depth - 1]), () => {
      this.remove(shade);
      this.shades = this.shades.filter((each) => each !== shade);
    });
    if (outcome === "fled") this.truce = 150;
  }

  private put<T extends Figure>(figure: T, { column, row }: Tile, use?: (figure: T) => Promise<void>): T {
    figure.placeAt(column, row);
    return this.add(figure, use);
  }

  private putChest(tile: Tile, loot: ItemId | i32, index: i32): void {
    const id = this.depth * 10 + index;
    const [shut, open] = sprites.chest.frames;
    this.put(new Figure(this.map, progress.openedChests.has(id) ? open : shut), tile, async (chest) => {
      if (progress.openedChests.has(id)) return dialogue.say(t("It is empty."));
      progress.openedChests.add(id);
      chest.sprite = open;
      await receive(loot);
    });
  }

  private putPool(tile: Tile): void {
    this.map.setTile(tile.column, tile.row, TILES.pool);
    this.put(new Figure(this.map), tile, pool);
  }
}

function tileFor(cave: Plan, column: i32, row: i32, random: Random): i32 {
  const luck = random.integer(0, 15);
  if (cave.isOpen(column, row)) return luck === 0 ? TILES.moss : luck === 1 ? TILES.pebbles : TILES.floor;
  if (row + 1 === ROWS || !cave.isOpen(column, row + 1)) return TILES.rock;
  return luck < 2 ? TILES.crystal : TILES.cliff;
}
