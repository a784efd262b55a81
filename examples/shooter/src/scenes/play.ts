import { Button, Ease, Fixed, Scene, Sequence, audio, effects, input, lerp, resume, scenes, screen } from "cartwright";
import { music, sounds } from "../assets";
import { Stage, stages } from "../design/stages";
import { drawWorld } from "../display/draw-world";
import { drawHud } from "../display/hud";
import { Scenery } from "../display/scenery";
import { centered, heading } from "../display/text-styles";
import { unlockStage } from "../records";
import { bomb } from "../world/bomb";
import { Boss } from "../world/boss";
import { enemies } from "../world/enemies";
import { player } from "../world/player";
import { ship } from "../world/ship";
import { resetWorld, updateWorld } from "../world/world";
import { Ending } from "./ending";
import { sceneAfterGame } from "./initials";
import { Pause } from "./pause";

/** One stage, from the ship's arrival to its departure. */
export class Play extends Scene {
  private readonly stage: Stage;
  private readonly scenery: Scenery;
  private readonly script = new Sequence();
  private readonly defeat = new Sequence();
  private readonly isResumed: bool = resume.level >= 0;
  private boss: Boss | null = null;
  private waveFrame = 0;
  private isPiloted = false;
  private glare: Fixed = 0;
  private headline = "";
  private caption = "";

  constructor(private readonly index: i32) {
    super();
    this.stage = stages[index];
    this.scenery = new Scenery(this.stage.scenery);
  }

  enter(): void {
    unlockStage(this.index);
    resetWorld();
    resume.at(this.index).keep(this).keep(this.scenery).keep(ship);
    audio.playMusic(this.stage.theme);
  }

  update(): void {
    this.announce("", "");
    this.glare = 0;
    if (player.lives > 0) this.runStage();
    else this.runDefeat();

    if (this.isPiloted) {
      if (input.justPressed(Button.Start)) scenes.push(new Pause());
      ship.update();
    }
    bomb.update(this.isPiloted);
    updateWorld(this.boss);
    this.scenery.scroll(this.stage.scrollSpeed);
  }

  draw(): void {
    this.scenery.draw();
    drawWorld(this.boss);
    drawHud();
    if (this.glare > 0) effects.fadeToWhite(this.glare);
    if (scenes.current != this) return;
    screen.textOnLayer(this.headline, 120, 56, heading);
    screen.textOnLayer(this.caption, 120, 70, centered);
  }

  private runStage(): void {
    const { script, stage } = this;
    script.update();

    if (!this.isResumed && script.during(120)) {
      this.announce(`STAGE ${this.index + 1}`, stage.name);
      ship.y = script.tween(180, 128, Ease.OutBack);
    }
    if (script.once()) {
      console.log("Stage", this.index + 1);
      this.isPiloted = true;
    }
    if (script.until(this.areWavesOver)) {
      for (const wave of stage.waves) wave.update(this.waveFrame);
      this.waveFrame++;
    }

    if (script.once()) audio.stopMusic(60);
    for (let alarm = 0; alarm < 3; alarm++) {
      if (script.once()) audio.play(sounds.siren);
      if (script.during(36)) this.announce("WARNING!", stage.boss.name);
      if (script.during(12)) this.announce("", stage.boss.name);
    }
    if (script.once()) {
      console.log("Boss", this.index + 1);
      audio.playMusic(stage.bossTheme);
      this.boss = new Boss(stage.boss);
    }
    script.until(this.boss?.isDying ?? false);
    if (script.once()) audio.stopMusic(90);
    script.until(this.boss?.isGone ?? false);

    if (script.once()) this.clearStage();
    if (script.during(50)) this.glare = script.tween(1, 0, Ease.OutQuad);
    if (script.once()) audio.playMusicOnce(music.clear);
    if (script.during(200)) {
      this.announce("STAGE CLEAR", `BONUS ${this.bonus}`);
      ship.set(lerp(ship.x, 120, 0.04), lerp(ship.y, 120, 0.04));
    }
    if (script.once()) player.score += this.bonus;
    if (script.during(50)) ship.y = script.tween(120, -30, Ease.InBack);
    if (script.done) scenes.fadeTo(this.index + 1 < stages.length ? new Play(this.index + 1) : new Ending());
  }

  private runDefeat(): void {
    const { defeat } = this;
    defeat.update();
    if (defeat.once()) {
      console.log("Game over");
      this.isPiloted = false;
      audio.playMusicOnce(music.defeat);
    }
    defeat.during(40);
    if (defeat.during(240)) this.announce("GAME OVER", "THE NIGHT GOES ON");
    if (defeat.done) scenes.fadeTo(sceneAfterGame());
  }

  private clearStage(): void {
    console.log("Cleared", this.index + 1);
    this.isPiloted = false;
    ship.release();
  }

  private announce(headline: string, caption: string): void {
    this.headline = headline;
    this.caption = caption;
  }

  private get areWavesOver(): boolean {
    const { waves } = this.stage;
    return this.waveFrame > (waves[waves.length - 1].second + 3) * 60 && enemies.length == 0;
  }

  private get bonus(): i32 {
    return 2000 * player.lives + 1000 * player.bombs;
  }
}
