import { audio, cutscene, dialogue, wait } from "cartwright";
import { levels, sounds, sprites, t } from "../assets";
import type { Field } from "../field/field";
import type { Person } from "../field/figures";
import type { Town } from "../field/town";
import { progress } from "../progress";
import { Hero, type HeroId } from "../rules/heroes";
import { ask, receive, say } from "./cast";

export async function join(field: Field, person: Person, id: HeroId): Promise<void> {
  const hero = new Hero(id, progress.party[0].level);
  progress.party.push(hero);
  field.remove(person);
  field.addFollower(id, person);
  audio.play(sounds.heal);
  await dialogue.say(t("<good>{name}</good> joins the party!", { name: hero.name }));
}

/** Start skips it, but for the question. */
export function opening(town: Town): Promise<void> {
  const { hero, elder, figures } = town;
  const pim = town.settle(sprites.people.pim, levels.town.pim);
  return cutscene(async () => {
    await Promise.all([wait.walk(hero, { column: 10, row: 10 }), wait.walk(elder, { column: 10, row: 9 }, figures)]);
    elder.turnTo(hero);
    await say(
      "elder",
      t(
        "You must be Rowan, the bell-founder's apprentice. I am afraid you have come for nothing.\n\nOur bell is not cracked. It rings when the well is full, and the well has been <key>dry for nine days</key>.",
      ),
    );
    await say("rowan", t("Then the trouble is at the other end of the rope."));
    const answer = await ask("elder", t("There are caves down there, and things in them. Would you go?"), [
      { label: t("Of course"), value: "gladly" },
      { label: t("What does it pay?"), value: "for pay" },
    ]);
    await say(
      "elder",
      answer === "gladly" ? t("Bless you. Take this, and my own wakeleaf too.") : t("Hm. All that is in the poor box."),
    );
    await receive(answer === "gladly" ? 40 : 65);
    if (answer === "gladly") await receive("leaf");
    await wait.walk(pim, hero, figures);
    hero.turnTo(pim);
    await say("pim", t("Not without me! My herbs are dying, and you look as if you bruise easily."));
    await join(town, pim, "pim");
    await say("elder", t("Talk to people before you go. <key>Start</key> opens your pack, where you can also save."));
    await wait.walk(elder, levels.town.elder, figures);
    elder.turnTo(hero);
    progress.facts.add("began");
  });
}
