import { scenes, screen, theme } from "cartwright";
import { sounds, sprites } from "./assets";
import { Town } from "./town";

export { progress } from "./progress";

theme.sounds = { type: sounds.blip, move: sounds.move, choose: sounds.choose };
theme.text.tagColor("key", 0xf8d860);
theme.text.tagIcon("coin", sprites.coin);

scenes.fadeTo(new Town());
while (true) {
  scenes.update();
  screen.commit();
}
