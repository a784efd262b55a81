import { Button, Ease, Flip, Scene, Style, TileMap, Vector, audio, scenes, screen, wait } from "cartwright";
import { images, music, sprites } from "../assets";
import { centered, heading } from "../display/text-styles";
import { sceneAfterGame } from "./initials";

const PAGES = [
  "THE CROWN BREAKS,\nAND THE SUN ROLLS FREE.",
  "AFTER A HUNDRED NIGHTS,\nTHE SEA REMEMBERS ITS COLOUR.",
  "ONE SMALL SHIP TURNS FOR HOME,\nIN TIME FOR BREAKFAST.",
];

export class Ending extends Scene {
  private readonly coast = new TileMap(images.dawn);
  private readonly ship = new Vector(120, 190);
  private readonly distance = new Style();
  private page = "";
  private typed = 0;

  enter(): void {
    console.log("Ending");
    audio.playMusic(music.dawn);
    void this.tell();
  }

  update(): void {
    this.typed++;
  }

  draw(): void {
    screen.map(this.coast);
    screen.sprite(sprites.ship.level, this.ship, null, Flip.None, this.distance);
    screen.textOnLayer(this.page, 120, 24, centered, this.typed / 2);
    if (this.distance.scale > 0) return;
    screen.textOnLayer("THE END", 120, 24, heading);
    screen.textOnLayer("THANK YOU FOR PLAYING", 120, 38, centered);
  }

  private async tell(): Promise<void> {
    for (const page of PAGES) {
      this.turnTo(page);
      await wait.frames(220);
    }
    this.turnTo("");
    await Promise.all([
      wait.change(190, 106, 180, (y) => (this.ship.y = y), Ease.OutQuad),
      wait.change(2, 0, 180, (scale) => (this.distance.scale = scale), Ease.OutSine),
    ]);
    console.log("The end");
    await wait.button(Button.Start | Button.A);
    scenes.fadeTo(sceneAfterGame());
  }

  private turnTo(page: string): void {
    this.page = page;
    this.typed = 0;
  }
}
