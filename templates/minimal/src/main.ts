import { Button, input, resume, screen } from "cartwright";
import { sprites } from "./assets";
import { Player } from "./player";

const player = new Player();
resume.keep(player); // stays where it was when `cartwright dev` reloads the game

while (true) {
  player.move(input.x, input.y);
  if (input.justPressed(Button.A)) console.log(`Hello from ${player.x}, ${player.y}`);

  screen.text("Move with the pad", 8, 8);
  screen.spriteAt(sprites.player, player.x, player.y);
  screen.commit(); // waits for the next frame; what was not drawn disappears
}
