// The game that the manual's samples are excerpts of: its assets, and the things that they take as given.
import { readFileSync } from "node:fs";
import path from "node:path";
import { NO_WORDS } from "../../tools/assets/languages/source-words.ts";
import { packageRoot } from "../../tools/package-root.ts";
import { aseprite, layer, row, slice, tags } from "../assets/aseprite-files.ts";
import { mapFiles, tileLayer } from "../assets/tiled-files.ts";

const example = (file: string) => readFileSync(path.join(packageRoot, "examples", file));

const objects = `<objectgroup name="Things">
<object id="1" name="player" x="0" y="0"/>
<object id="2" type="coin" x="8" y="0"><properties><property name="value" type="int" value="5"/></properties></object>
</objectgroup>`;
const wall = `<tile id="0" class="Wall"><properties><property name="damage" type="int" value="1"/></properties></tile>`;
const { "levels/map.tmx": meadow, ...tilesets } = mapFiles(2, 1, tileLayer([[1, 2]], 'name="Ground"') + objects, {
  tiles: wall,
});
const animations = ["standing", "walking", "jumping", "landing", "attack"].map((name): [string, number, number] => [
  name,
  0,
  0,
]);
const sprite = aseprite(
  [1, 1],
  [[layer("Art"), row(0, [0xff0000ff]), tags(...animations), slice("blade", 0, [0, 0, 0, 1, 1])]],
);

export const assets = {
  ...tilesets,
  ...Object.fromEntries(
    ["hero", "coin", "digits", "ship", "tree", "ghost", "bullet", "frame"].map((name) => [
      `sprites/${name}.ase`,
      sprite,
    ]),
  ),
  "levels/meadow.tmx": meadow,
  "levels/dungeon.tmx": meadow,
  "data/enemies.json":
    '[{ "name": "Slime", "health": 3, "sprite": "hero" }, { "name": "Bat", "health": 1, "sprite": "ghost" }]',
  "data/items.json": '{ "potion": { "name": "Potion", "price": 20 }, "iron-sword": { "name": "Sword", "price": 90 } }',
  "languages/ja.po": "",
  "sounds/chime.wav": example("sound/assets/sounds/chime.wav"),
  "music/theme.mod": example("sound/assets/music/stroll.mod"),
};

/** The samples are written only once the assets are built. */
export const sourceWords = { ...NO_WORDS, lookedInto: ["sprites"] };

export const settings = { "levels/dungeon.tmx": { editable: true }, languages: { languageName: "Japanese" } };

/** Declarations, by the name that each declares. A sample gets those that it uses and does not make itself. */
export const givens = new Map(
  [
    "const level = new TileMap(levels.meadow);",
    "const track = new TileMap(levels.meadow);",
    "const sea = new TileMap(levels.meadow);",
    "const camera = new Camera();",
    "const hero = Body.at(0, 0, 8, 16);",
    "const crate = Body.at(0, 0, 16, 16);",
    "const ball = Body.at(0, 0, 4, 4);",
    "const ship = new Vector();",
    "const ghost = new Vector();",
    "const tree = new Vector();",
    "const target = new Vector();",
    "const banner = new Vector();",
    "const solids: Rectangle[] = [];",
    "const style = new Style();",
    "const water = new Style();",
    "const enemies: Enemy[] = [];",
    "class Enemy extends Body { bump(other: Enemy): void {} }",
    "class Play extends Scene {}",
    "let x = 0;",
    "let y = 0;",
    "let time = 0;",
    "let wasHit = false;",
    "function loseLife(): void {}",
    "function addEnemy(): void {}",
    "function strike(box: SliceBox): void {}",
    "function moveTo(player: i32, place: i32): void {}",
    "function draw(player: i32): void {}",
  ].map((declaration) => [/ (\w+)/.exec(declaration)![1], declaration]),
);
