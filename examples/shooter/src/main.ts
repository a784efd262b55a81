// Sunthief, a vertical shooter. README.md has the controls and a map of the code.
import { scenes, screen, system } from "cartwright";
import { Title } from "./scenes/title";

system.resetOn();

scenes.fadeTo(new Title());
while (true) {
  scenes.update();
  screen.commit();
}
