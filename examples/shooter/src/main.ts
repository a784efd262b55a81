// Sunthief, a vertical shooter. README.md has the controls and a map of the code.
import { resume, scenes, screen, system } from "cartwright";
import { Play } from "./scenes/play";
import { Title } from "./scenes/title";
import { player } from "./world/player";

system.resetOn();

if (resume.keep(player).level < 0) scenes.fadeTo(new Title());
else scenes.go(new Play(resume.level)); // `cartwright dev` has reloaded the game
while (true) {
  scenes.update();
  screen.commit();
}
