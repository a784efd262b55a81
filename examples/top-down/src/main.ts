// Take every fish on the rink. The snowman catches a penguin that stays in his sight for too long.
import {
  Align,
  Body,
  Button,
  Rectangle,
  TextStyle,
  TileMap,
  TopDownController,
  flipFor,
  input,
  resume,
  screen,
} from "cartwright";
import { levels, sprites } from "./assets";
import { Balls } from "./balls";
import { Lookout } from "./lookout";

const map = new TileMap(levels.rink);
const INK = 0x182858;
const label = new TextStyle(INK);
const centered = new TextStyle(INK);
centered.align = Align.Center;

/** Plays one round, and returns whether it was won. */
function play(): boolean {
  const hero = new Body(levels.rink.player, 8, 8);
  resume.at(0).keep(hero); // stays where it was when `cartwright dev` reloads the game
  const controller = new TopDownController(hero);
  controller.speed = 1.25;
  const lookout = new Lookout(levels.rink.lookout);
  const balls = new Balls();
  const places = levels.rink.objects.fish;
  const fish: Rectangle[] = [];
  for (const place of places) fish.push(new Rectangle(place.x, place.y, 16, 8));

  while (fish.length > 0 && !lookout.alarmed) {
    controller.update(input.x, input.y, map);
    balls.update(hero, map);
    lookout.watch(hero, map);
    const found = fish.findIndex((one) => one.overlaps(hero));
    if (found >= 0) {
      fish.splice(found, 1);
      console.log(`Fish ${places.length - fish.length}`);
    }

    screen.map(map);
    for (const one of fish) screen.sprite(sprites.fish, one);
    balls.draw();
    lookout.draw();
    const pose = input.x == 0 && input.y == 0 ? sprites.penguin.standing : sprites.penguin.walking;
    screen.sprite(pose, hero, null, flipFor(controller.facingX));
    screen.textOnLayer("Fish left:", 4, 0, label);
    screen.textOnLayer(fish.length, 54, 0, label);
    screen.commit();
  }
  return fish.length == 0;
}

while (true) {
  const result = play() ? "You have all the fish!" : "Caught!";
  console.log(result);
  do {
    screen.map(map);
    screen.textOnLayer(result, 120, 32, centered);
    screen.textOnLayer("Press Start", 120, 98, centered);
    screen.commit();
  } while (!input.justPressed(Button.Start));
}
