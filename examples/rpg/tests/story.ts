// The way through the game, a chapter at a time.
import type { Player, Tile } from "./player.ts";

const at = (column: number, row: number): Tile => ({ column, row });
const TOWN = {
  well: at(10, 8),
  inn: at(5, 4),
  trader: at(16, 4),
  miller: at(4, 12),
  child: at(13, 12),
  bram: at(8, 7),
};
const SPRING = { pool: at(3, 6), queen: at(7, 4) };
const STOCK = { knife: 5, sword: 7 };

async function buy(player: Player, ware: number, hero: number) {
  await player.talkTo(TOWN.trader);
  await player.choose(0, ware, hero);
  await player.seeThrough();
}

export async function goDown(player: Player) {
  await player.walkTo(TOWN.well);
  await player.choose(0, 0);
  await player.seeThrough();
}

async function explore(player: Player) {
  const cave = await player.survey();
  for (const chest of cave.chests) await player.talkTo(chest);
  await player.talkTo(cave.pool);
  await player.walkTo(cave.rooms[8]);
  await player.talkTo(cave.pool);
  return cave;
}

async function leaveBy(player: Player, tile: Tile) {
  await player.walkTo(tile);
  await player.seeThrough();
}

export async function prepare(player: Player) {
  await player.play("until Title");
  await player.choose(0);
  await player.play("until Depth");
  await player.seeThrough(0);
  await player.talkTo(TOWN.child);
  await player.talkTo(TOWN.bram, 1);
  await buy(player, STOCK.knife, 0);
}

export async function meetTheMole(player: Player) {
  await goDown(player);
  await leaveBy(player, (await explore(player)).stairs);
  const { mole, ladder } = await explore(player);
  await player.talkTo(mole, 0);
  await leaveBy(player, ladder);
}

export async function fetchThePearl(player: Player) {
  await player.talkTo(TOWN.miller, 0);
  await player.talkTo(TOWN.inn, 0);
  await buy(player, STOCK.sword, 2);
}

export async function reachTheSpring(player: Player) {
  await goDown(player);
  await leaveBy(player, (await player.survey()).stairs);
  for (let cave = 3; cave <= 4; cave++) await leaveBy(player, (await explore(player)).stairs);
}

export async function save(player: Player) {
  await player.play("2 Start");
  await player.choose(2);
  await player.seeThrough();
}

export async function faceTheQueen(player: Player, givesPearl: boolean) {
  await player.talkTo(SPRING.pool);
  await player.talkTo(SPRING.queen, ...(givesPearl ? [0] : [1, 1]));
}
