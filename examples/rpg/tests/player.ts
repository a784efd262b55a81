// A player for the tests. It reads the log and the variables that src/main.ts exports, and only presses buttons.
import type { Button, GameBoyAdvance } from "cartwright/play";

export interface Tile {
  column: number;
  row: number;
}

interface Room extends Tile {
  nook: Tile;
}

interface Hero {
  id: string;
  level: number;
  health: number;
  spirit: number;
}

const STEPS: [Button, number, number][] = [
  ["Up", 0, -1],
  ["Down", 0, 1],
  ["Left", -1, 0],
  ["Right", 1, 0],
];
const CAVE_COLUMNS = 28;
const keyOf = ({ column, row }: Tile) => `${column},${row}`;

/** Whether a picture is all but black, or all but white. */
function isFaded(pixels: Uint8Array) {
  const colors = pixels.filter((_, at) => at % 4 < 3);
  return colors.every((value) => value < 48) || colors.every((value) => value > 208);
}

export class Player {
  /** The frames that the game has missed in sight of the player, each with the line that it had last logged. */
  readonly missed: { frame: number; after: string }[] = [];
  /** Called before each choice, for a test that wants to look. */
  onChoice = async (_line: string) => {};
  private unread: string[] = [];
  private latest = "";
  /** Tiles that the plan of a cave shows to be rock, or that the party has bumped into. */
  private walls = new Set<string>();

  constructor(private readonly gba: GameBoyAdvance) {}

  /** Like `gba.play`, for steps of at most one button. */
  async play(script: string) {
    for (const step of script.split(", ")) {
      const [first, second] = step.split(" ");
      if (first === "until") {
        while (!(await this.run(1)).some((line) => line.startsWith(second))) {}
        continue;
      }
      if (second) this.gba.hold(second as Button);
      for (let left = Number(first); left > 0; left -= 3) await this.run(Math.min(left, 3));
      this.gba.release();
    }
  }

  /** Picks an item of a menu whose cursor is on the first, and so on in each menu that follows. */
  async choose(...indexes: number[]) {
    for (const index of indexes) await this.play(`6, ${"2 Down, 2, ".repeat(index)}2 A, 4`);
  }

  /** Reads on and fights until the party can move again or the game is over, giving these answers. */
  async seeThrough(...answers: number[]) {
    await this.play("3");
    for (const limit = this.gba.frame + 30_000; this.gba.frame < limit;) {
      const line = this.unread.shift();
      if (line === "Battle lost") throw new Error("The party has lost a battle");
      if (line === "Shop" || line?.startsWith("The End")) return;
      if (line === "Question") {
        await this.play("2 B, 6, ".repeat(4) + "2");
        await this.onChoice(line);
        await this.choose(answers.shift() ?? 0);
      } else if (line?.startsWith("Turn: ")) {
        await this.play("4");
        await this.onChoice(line);
        await this.takeTurn(line.slice("Turn: ".length));
      } else if (line === undefined) {
        if (!(await this.gba.read<boolean>("field.busy"))) return;
        await this.play("2 B, 12");
      }
    }
    throw new Error(`The event after "${this.latest}" does not end`);
  }

  /** Walks onto a tile, or up to one that is taken. */
  async walkTo(goal: Tile) {
    for (let steps = 0; steps < 600; steps++) {
      const here = await this.tile();
      if (keyOf(here) === keyOf(goal)) return;
      const [button, next] = this.firstStep(here, goal);
      await this.play(`2 ${button}, 9`);
      const hasMoved = keyOf(await this.tile()) === keyOf(next);
      if (hasMoved && keyOf(next) === keyOf(goal) && !this.unread.includes("Battle")) return;
      if (await this.gba.read<boolean>("field.busy")) await this.seeThrough();
      else if (!hasMoved && keyOf(next) === keyOf(goal)) return;
      else if (!hasMoved) this.walls.add(keyOf(next));
    }
    throw new Error(`The party cannot reach ${keyOf(goal)}`);
  }

  async talkTo(tile: Tile, ...answers: number[]) {
    await this.walkTo(tile);
    await this.play("2 A");
    await this.seeThrough(...answers);
  }

  /** Learns the cave's shape, and gives its rooms from the first to the last. */
  async survey() {
    const ground = await this.gba.read<number[]>("plan.ground");
    const rooms = await this.gba.read<Room[]>("plan.rooms");
    ground.forEach((isOpen, at) => isOpen || this.walls.add(`${at % CAVE_COLUMNS},${Math.floor(at / CAVE_COLUMNS)}`));
    const ladder = { column: rooms[0].column + 1, row: rooms[0].row - 1 };
    const stairs = rooms[8].nook;
    this.walls.add(keyOf(ladder)).add(keyOf(stairs));
    return {
      rooms,
      ladder,
      stairs,
      mole: rooms[0].nook,
      pool: rooms[7].nook,
      chests: [2, 4, 6].map((index) => rooms[index].nook),
    };
  }

  /** A few frames, so that the picture afterwards still shows whether a fade hid any that were missed. */
  private async run(frames: number) {
    const { log, missedFrames } = await this.gba.runFrames(frames);
    this.unread.push(...log);
    this.latest = log.at(-1) ?? this.latest;
    if (log.some((line) => line.startsWith("Depth"))) this.walls.clear();
    // Nothing is in sight while the game starts up.
    if (missedFrames.length > 0 && this.latest !== "" && !isFaded((await this.gba.screenshot()).pixels)) {
      this.missed.push(...missedFrames.map((frame) => ({ frame, after: this.latest })));
    }
    return log;
  }

  private async tile(): Promise<Tile> {
    const [x, y] = [await this.gba.read("field.hero.x"), await this.gba.read("field.hero.y")];
    return { column: Math.round(x / 16), row: Math.round(y / 16) };
  }

  private firstStep(from: Tile, goal: Tile): [Button, Tile] {
    const seen = new Set([keyOf(goal)]);
    const queue = [goal];
    for (const tile of queue) {
      for (const [button, right, down] of STEPS) {
        const before = { column: tile.column - right, row: tile.row - down };
        const key = keyOf(before);
        if (key === keyOf(from)) return [button, tile];
        if (
          seen.has(key) ||
          this.walls.has(key) ||
          Math.min(before.column, before.row) < 0 ||
          Math.max(before.column, before.row) > 30
        )
          continue;
        seen.add(key);
        queue.push(before);
      }
    }
    throw new Error(`No way leads from ${keyOf(from)} to ${keyOf(goal)}`);
  }

  /** The commands are Attack and then Skills. A last press that no menu of targets takes does no harm. */
  private async takeTurn(id: string) {
    const party = await this.gba.read<Hero[]>("progress.party");
    const { level, spirit } = party.find((hero) => hero.id === id)!;
    const isBoss = (await this.gba.read("progress.depth")) === 5;
    const hurt = party.flatMap(({ health }, index) => (health > 0 && health < 8 + 4 * level ? [index] : []));
    if (id === "pim" && hurt.length > 1 && level >= 5 && spirit >= 6) return this.choose(1, 2);
    if (id === "pim" && hurt.length > 0 && spirit >= 3) return this.choose(1, 0, hurt[0]);
    if (id === "pim" && spirit >= (isBoss ? 20 : 8)) return this.choose(1, 1, 0);
    if (id !== "pim" && isBoss && spirit >= 4) return this.choose(1, 1);
    return id === "rowan" && !isBoss && spirit >= 3 ? this.choose(1, 0) : this.choose(0, 0);
  }
}
