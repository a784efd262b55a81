import { Button, Camera, TileMap, input, resume, screen } from "cartwright";
import { GameLevel, images, levels, sprites } from "./assets";
import { Gems, drawGemCount } from "./gems";
import { Hero } from "./hero";

const LEVELS: GameLevel[] = [levels.meadow, levels.cavern, levels.summit];
const NAMES = ["meadow", "cavern", "summit"];
const cave = new TileMap(images.cave);

/** Plays a level until the hero reaches its goal, and returns the gems that they then have. */
function play(index: i32, gemsBefore: i32): i32 {
  console.log(`Level: ${NAMES[index]}`);
  const level = LEVELS[index];
  const scenery = level == levels.cavern ? cave : null;
  const map = new TileMap(level);
  const camera = new Camera(map);
  const hero = new Hero(level.player);
  let gems = new Gems(level.objects.gem);
  resume.at(index).keep(hero); // when `cartwright dev` reloads the game, it goes on from here

  while (!hero.touches(map.goal)) {
    if (hero.y > map.height) {
      console.log("Fell off");
      hero.place(level.player);
      gems = new Gems(level.objects.gem);
    }
    hero.update(map);
    gems.collect(hero);
    camera.follow(hero);

    if (scenery) screen.map(scenery);
    screen.map(map, camera);
    gems.draw(camera);
    hero.draw(camera);
    drawGemCount(gemsBefore + gems.collected);
    screen.commit();
  }
  return gemsBefore + gems.collected;
}

function showEnding(gems: i32): void {
  console.log(`The end. Gems: ${gems}`);
  const picture = new TileMap(images.ending);
  while (!input.justPressed(Button.Start)) {
    screen.map(picture);
    screen.spriteAt(sprites.hero.standing, 116, 128);
    drawGemCount(gems);
    screen.commit();
  }
}

while (true) {
  let gems = 0;
  for (let index = Math.max(resume.level, 0); index < LEVELS.length; index++) gems = play(index, gems);
  showEnding(gems);
}
