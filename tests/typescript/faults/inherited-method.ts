interface Updatable {
  update(): void;
}
class Actor {
  update(): void {
    console.log("updated");
  }
}
class Slime extends Actor implements Updatable {}
const things: Updatable[] = [new Slime()];
for (const thing of things) thing.update();
