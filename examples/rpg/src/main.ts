import { scenes, screen } from "cartwright";
import "./look";
import { Title } from "./title";

// For the play tests.
export { field } from "./field/travel";
export { plan } from "./field/cave";
export { progress } from "./progress";

scenes.go(new Title());
while (true) {
  scenes.update();
  screen.commit();
}
