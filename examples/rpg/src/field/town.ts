import { type LevelObject, type SpriteSheet, TileMap } from "cartwright";
import { levels, music, sprites } from "../assets";
import { shop } from "../menus/shop";
import { progress } from "../progress";
import { ending } from "../story/ending";
import { opening } from "../story/opening";
import { child, elder, guard, innkeeper, miller, well } from "../story/townsfolk";
import { Field } from "./field";
import { Figure, Person } from "./figures";

const places = levels.town;

export class Town extends Field {
  readonly elder = this.settle(sprites.people.elder, places.elder, elder);

  constructor() {
    super(new TileMap(places), music.town);
  }

  /** Puts someone at one of the map's objects. */
  settle(sheet: SpriteSheet, place: LevelObject, talk?: (person: Person) => Promise<void>): Person {
    const person = this.add(new Person(this.map, sheet), talk);
    person.place(place);
    return person;
  }

  protected async build(): Promise<void> {
    const { people } = sprites;
    const { facts, party } = progress;
    const shaft = this.add(new Figure(this.map), well);
    shaft.place(places.well);
    if (facts.has("began")) this.hero.placeAt(shaft.column, shaft.row + 1);
    else this.hero.place(places.player);
    this.settle(people.keeper, places.keeper, innkeeper);
    this.settle(people.trader, places.trader, shop);
    this.settle(people.child, places.child, child);
    this.settle(people.miller, places.miller, miller);
    if (!party.some(({ id }) => id === "bram")) this.settle(people.bram, places.bram, (bram) => guard(this, bram));
  }

  protected async open(): Promise<void> {
    if (progress.facts.has("won")) await ending(this);
    else if (!progress.facts.has("began")) await opening(this);
  }
}
