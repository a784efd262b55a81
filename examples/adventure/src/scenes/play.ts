import { Button, Ease, Scene, Sequence, audio, input, resume, scenes } from "cartwright";
import { GameLevel, music, sounds } from "../assets";
import { populate } from "../populate";
import { Progress, saves } from "../progress";
import { STAGES } from "../stages";
import { drawBanner, drawStatus } from "../ui/status";
import { Attempt } from "../world/attempt";
import { World } from "../world/world";
import { Ending } from "./ending";
import { Pause } from "./pause";
import { Talk } from "./talk";

const BANNER_HIDDEN = 160;
const BANNER_SHOWN = 130;

/** One try at a stage, from its start or from a lantern. */
export class Play extends Scene {
  private readonly level: GameLevel;
  private readonly attempt: Attempt;
  private world!: World;
  private readonly opening = new Sequence();
  private readonly closing = new Sequence();
  private banner: string;
  private bannerY = BANNER_HIDDEN;

  constructor(
    private readonly progress: Progress,
    private readonly stage: i32,
    attempt: Attempt | null = null,
  ) {
    super();
    this.level = STAGES[stage].level;
    this.attempt = attempt ?? new Attempt(this.level.player);
    this.banner = this.level.properties.title;
  }

  // The screen is black in `enter` and `exit`, so the time that loading and saving take does not show.
  enter(): void {
    this.world = populate(this.level, this.attempt);
    resume.at(this.stage).keep(this.world.hero);
    audio.playMusic(STAGES[this.stage].music);
  }

  exit(): void {
    if (!this.world.cleared) return;
    this.progress.record(this.stage, this.attempt.sparks);
    saves.save(this.progress);
  }

  update(): void {
    const world = this.world;
    if (world.cleared) return this.celebrate();
    if (world.hero.health == 0) return this.faint();
    this.announce();
    world.update();
    const speech = world.speech;
    world.speech = null;
    if (speech) scenes.push(new Talk(speech));
    else if (input.justPressed(Button.Start)) scenes.push(new Pause());
  }

  draw(): void {
    this.world.draw();
    if (scenes.current instanceof Talk) return;
    drawStatus(this.world.hero.health, this.attempt.sparks);
    drawBanner(this.banner, this.bannerY);
  }

  private announce(): void {
    const steps = this.opening;
    steps.update();
    if (steps.during(20)) this.bannerY = Math.round(steps.tween(BANNER_HIDDEN, BANNER_SHOWN, Ease.OutBack));
    if (steps.once()) console.log(`Play: ${this.level.properties.title}`);
    steps.during(70);
    if (steps.during(20)) this.bannerY = Math.round(steps.tween(BANNER_SHOWN, BANNER_HIDDEN, Ease.InQuad));
  }

  private celebrate(): void {
    const steps = this.closing;
    steps.update();
    this.world.particles.update();
    if (steps.once()) {
      const total = this.level.objects.spark.length;
      this.banner = total > 0 ? `Clear! ${this.attempt.sparks} of ${total} sparks` : "The way is clear!";
      audio.playMusicOnce(music.fanfare);
      console.log(this.banner);
    }
    if (steps.during(20)) this.bannerY = Math.round(steps.tween(BANNER_HIDDEN, BANNER_SHOWN, Ease.OutBack));
    steps.during(130);
    if (!steps.done) return;
    const next = this.stage + 1;
    if (next < STAGES.length) scenes.fadeTo(new Play(this.progress, next));
    else scenes.fadeTo(new Ending(this.progress), 40);
  }

  private faint(): void {
    const steps = this.closing;
    steps.update();
    if (steps.once()) {
      audio.play(sounds.faint);
      console.log("Fainted");
    }
    if (steps.during(40)) this.world.update();
    if (steps.done) scenes.fadeTo(new Play(this.progress, this.stage, this.attempt));
  }
}
