import {
  Button,
  Ease,
  Flip,
  Scene,
  Style,
  TileMap,
  Tween,
  Vector,
  audio,
  clamp,
  input,
  resume,
  scenes,
  screen,
} from "cartwright";
import { images, music, sounds, sprites } from "../assets";
import { centered, heading } from "../display/text-styles";
import { records } from "../records";
import { player } from "../world/player";
import { Play } from "./play";
import { Scores } from "./scores";

export class Title extends Scene {
  private readonly coast = new TileMap(images.night);
  private readonly logo = new Vector(120, 0);
  private readonly logoY = new Tween(-20);
  private readonly crown = new Style();
  private stageIndex = 0;
  private age = 0;

  enter(): void {
    resume.at(-1);
    const best = records.scores[0];
    console.log("Title, best", best.initials, best.points);
    audio.playMusic(music.title);
    this.logoY.to(26, 70, Ease.OutBack);
  }

  update(): void {
    this.age++;
    this.logo.y = this.logoY.update();
    this.crown.angle += 0.25;
    if (input.justPressed(Button.Left | Button.Right)) {
      this.stageIndex = clamp(this.stageIndex + input.x, 0, records.furthestStage);
      audio.play(sounds.select);
    }
    if (input.justPressed(Button.Start | Button.A)) this.startGame();
    else if (input.justPressed(Button.Select) || this.age % 1200 == 0) scenes.fadeTo(new Scores(-1));
  }

  draw(): void {
    screen.map(this.coast);
    screen.spriteAt(sprites.crown, 120, 78, Flip.None, this.crown);
    screen.sprite(sprites.logo, this.logo);
    if (this.age % 60 < 44) screen.text("PRESS START", 120, 116, heading);
    if (records.furthestStage > 0) screen.text(`< STAGE ${this.stageIndex + 1} >`, 120, 131, centered);
    screen.text("A FIRE    B BOMB    R FOCUS", 120, 147, centered);
  }

  private startGame(): void {
    audio.play(sounds.power);
    audio.stopMusic(20);
    player.startAt(this.stageIndex);
    scenes.fadeTo(new Play(this.stageIndex));
  }
}
