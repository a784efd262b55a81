import {
  Button,
  Camera,
  Rectangle,
  Scene,
  Script,
  TileMap,
  audio,
  cutscene,
  dialogue,
  input,
  screen,
  wait,
} from "cartwright";
import { levels, music, sprites } from "./assets";
import { KEEPER, chest, innkeeper, pauseMenu } from "./events";
import { Person } from "./person";
import { progress } from "./progress";

const level = levels.town;

export class Town extends Scene {
  private readonly map = new TileMap(level);
  private readonly camera = new Camera(this.map);
  private readonly hero = new Person(this.map, level.player, sprites.hero);
  private readonly keeper = new Person(this.map, level.keeper, sprites.keeper);
  private readonly solids = [this.hero, this.keeper, Rectangle.from(level.chest)];
  /** While one is running, the pad does not move the hero. */
  private event?: Script;

  enter(): void {
    audio.playMusic(music.town);
    if (progress.nights === 0) this.event = Script.start(() => cutscene(() => this.welcome()));
  }

  update(): void {
    const { hero } = this;
    if (this.event?.running) return;
    hero.update(input.x, input.y, this.solids);
    if (hero.walking) return;
    if (input.justPressed(Button.Start)) this.event = Script.start(pauseMenu);
    else if (input.justPressed(Button.A) && hero.faces(this.keeper)) this.event = Script.start(innkeeper);
    else if (input.justPressed(Button.A) && hero.faces(level.chest)) this.event = Script.start(chest);
  }

  draw(): void {
    const { camera } = this;
    camera.follow(this.hero);
    screen.map(this.map, camera);
    screen.sprite(sprites.chest.frames[progress.hasOpenedChest ? 1 : 0], level.chest, camera);
    this.keeper.draw(camera);
    this.hero.draw(camera);
  }

  /** Start skips it. */
  private async welcome(): Promise<void> {
    await wait.walk(this.keeper, this.hero, this.solids);
    await dialogue.say("A traveller! You look tired. My <key>inn</key> has the red roof.", KEEPER);
    await wait.walk(this.keeper, level.keeper, this.solids);
    this.keeper.facingX = 0;
    this.keeper.facingY = 1;
  }
}
