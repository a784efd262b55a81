import { resume, scenes, screen } from "cartwright";
import { Progress, saves } from "./progress";
import { Play } from "./scenes/play";
import { Title } from "./scenes/title";

screen.backdrop = 0x181028;
if (resume.level < 0) scenes.fadeTo(new Title());
else scenes.go(new Play(saves.load() ?? new Progress(), resume.level)); // `cartwright dev` has reloaded the game

while (true) {
  scenes.update();
  screen.commit();
}
