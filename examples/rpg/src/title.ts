import { Ease, Scene, TileMap, Tween, audio, frameCount, menu, screen, wait } from "cartwright";
import { images, music, sprites, t } from "./assets";
import { travelTo } from "./field/travel";
import { chooseLanguage } from "./menus/language";
import { Progress, begin, progress, saves } from "./progress";

export class Title extends Scene {
  private readonly picture = new TileMap(images.title);
  private readonly logoY = new Tween(-32);

  enter(): void {
    audio.playMusic(music.title);
    void this.run();
  }

  draw(): void {
    screen.map(this.picture);
    screen.spriteAt(sprites.logo, 36, Math.floor(this.logoY.value));
  }

  private async run(): Promise<void> {
    await wait.fadeOut(0);
    const saved = saves.load();
    await Promise.all([wait.fadeIn(30), wait.tween(this.logoY, 16, 50, Ease.OutBack)]);
    console.log("Title");
    const choices = () => [
      { label: t("New game"), value: "new" as const },
      { label: t("Continue"), value: "continue" as const, disabled: saved === null },
      { label: t("Language"), value: "language" as const },
    ];
    for await (const choice of menu.browse(choices, { y: 100, start: saved ? 1 : 0, cancellable: false })) {
      if (choice === "language") {
        await chooseLanguage();
        continue;
      }
      // The moment of the press decides what the caves are like.
      begin(choice === "continue" && saved ? saved : new Progress(frameCount()));
      break;
    }
    await travelTo(progress.depth);
  }
}
