import { scenes, screen } from "cartwright";
import { Title } from "./scenes/title";

screen.backdrop = 0x181028;
scenes.fadeTo(new Title());

while (true) {
  scenes.update();
  screen.commit();
}
