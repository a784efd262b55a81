import { Button, Camera, type Music, Scene, Script, type TileMap, audio, input, screen, wait } from "cartwright";
import { sprites } from "../assets";
import { pauseMenu } from "../menus/pause";
import { progress } from "../progress";
import type { HeroId } from "../rules/heroes";
import { type Figure, Person } from "./figures";

/** A place to walk about in. The pad moves the party, except while an event is running. */
export abstract class Field extends Scene {
  readonly camera: Camera;
  readonly hero: Person;
  /** All that blocks the way, with the hero. */
  readonly figures: Figure[];
  /** Whether an event is running. */
  busy = true;
  private readonly followers: Person[] = [];
  private event?: Script;
  private isBuilt = false;

  constructor(
    readonly map: TileMap,
    readonly music: Music,
  ) {
    super();
    this.camera = new Camera(map);
    this.hero = new Person(map, sprites.people.rowan);
    this.hero.speed = 1.5;
    this.figures = [this.hero];
  }

  /** Fills the place while the screen is black. It may take several frames. */
  protected abstract build(): Promise<void>;

  /** What happens once it can be seen. */
  protected async open(): Promise<void> {}

  /** Called in each frame in which the player has control. */
  protected live(): void {}

  enter(): void {
    this.run(async () => {
      await wait.fadeOut(0);
      await this.build();
      for (const { id } of progress.party.slice(1)) this.addFollower(id);
      await wait.frame();
      this.isBuilt = true;
      audio.playMusic(this.music, 30);
      await wait.fadeIn();
      await this.open();
    });
  }

  update(): void {
    this.busy = this.event?.running ?? false;
    if (!this.busy) this.explore();
    this.followers.forEach((follower, index) => follower.trail(index > 0 ? this.followers[index - 1] : this.hero));
  }

  draw(): void {
    if (!this.isBuilt) return;
    const { camera } = this;
    camera.follow(this.hero);
    screen.map(this.map, camera);
    for (let index = this.followers.length - 1; index >= 0; index--) this.followers[index].draw(camera);
    for (const figure of this.figures) figure.draw(camera);
  }

  /** Starts an event. */
  run(event: () => Promise<unknown>): void {
    this.busy = true;
    this.event = Script.start(event);
  }

  add<T extends Figure>(figure: T, use?: (figure: T) => Promise<void>): T {
    if (use) figure.use = () => use(figure);
    this.figures.push(figure);
    return figure;
  }

  remove(figure: Figure): void {
    this.figures.splice(this.figures.indexOf(figure), 1);
  }

  addFollower(id: HeroId, { column, row }: Figure = this.hero): void {
    const follower = new Person(this.map, sprites.people[id]);
    follower.placeAt(column, row);
    this.followers.push(follower);
  }

  private explore(): void {
    const { hero } = this;
    hero.update(input.x, input.y, this.figures);
    this.live();
    if (this.busy || hero.walking) return;
    if (input.justPressed(Button.Start)) return this.run(pauseMenu);
    const faced = input.justPressed(Button.A) ? this.figures.find((each) => hero.faces(each)) : undefined;
    if (faced instanceof Person) faced.turnTo(hero);
    if (faced?.use) this.run(faced.use);
  }
}
