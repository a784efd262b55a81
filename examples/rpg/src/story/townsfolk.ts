import { audio, menu, wait } from "cartwright";
import { sounds, t } from "../assets";
import type { Field } from "../field/field";
import type { Person } from "../field/figures";
import { SPRING_DEPTH, travelTo } from "../field/travel";
import { progress } from "../progress";
import { ask, confirm, receive, say } from "./cast";
import { join } from "./opening";

const ROOM_PRICE = 8;
const WAGE = 30;

export async function elder(): Promise<void> {
  if (progress.has("pearl"))
    await say("elder", t("That belongs to the one below. My grandmother curtsied to her, and so should you."));
  else if (progress.facts.has("heardOfTheft"))
    await say("elder", t("Flour on his boots? There is only one <key>mill</key> in Bellwater."));
  else
    await say(
      "elder",
      t("The spring lies under four caves. If you are hurt, look for a <key>pool</key>, or climb back up."),
    );
}

export async function innkeeper(): Promise<void> {
  if (
    !(await confirm(
      "keeper",
      t("A room is <coin> {price}. No baths, I'm afraid. Will you stay?", { price: ROOM_PRICE }),
      progress.gold >= ROOM_PRICE,
    ))
  )
    return;
  progress.gold -= ROOM_PRICE;
  await wait.fadeOut(30);
  progress.rest();
  await wait.sound(audio.play(sounds.heal));
  await wait.fadeIn(30);
  await say("keeper", t("Good morning! You look <good>as good as new</good>."));
}

export async function child(): Promise<void> {
  progress.facts.add("heardOfGarden");
  await say(
    "child",
    t(
      "Want a secret? Those flowers are <key>Bram's</key>. He sings to them when he thinks no one is about.\n\nAnd the miller goes for walks at night, with a ladder. Grown-ups are odd.",
    ),
  );
}

export async function guard(town: Field, bram: Person): Promise<void> {
  const answer = await ask("bram", t("I guard the well. Going down it is extra."), [
    { label: t("Hire him"), detail: `<coin> ${WAGE}`, value: "hire", disabled: progress.gold < WAGE },
    {
      label: progress.facts.has("heardOfGarden") ? t("Your flowers are wilting") : "???",
      value: "flowers",
      disabled: !progress.facts.has("heardOfGarden"),
    },
    { label: t("Not now"), value: "leave" },
  ]);
  if (answer === "leave") return;
  if (answer === "hire") progress.gold -= WAGE;
  await say(
    "bram",
    answer === "hire"
      ? t("Done. Stay behind me.")
      : t("Who told you... Even the little blue ones?\n\nRight. I'll get my helmet. I have my helmet. Let's go."),
  );
  await join(town, bram, "bram");
}

export async function miller(): Promise<void> {
  const { facts } = progress;
  if (facts.has("forgaveMiller")) return say("miller", t("Tell her I am sorry. From a distance, if you can."));
  if (facts.has("accusedMiller")) return say("miller", t("You have had all that you will get from me."));
  if (!facts.has("heardOfTheft")) return say("miller", t("The well? Never been near it. Why, what have you heard?"));
  const answer = await ask("miller", t("Why are you looking at my boots?"), [
    { label: t("Are you in trouble?"), value: "kindly" },
    { label: t("Thief! Pay up."), value: "harshly" },
  ]);
  facts.add(answer === "kindly" ? "forgaveMiller" : "accusedMiller");
  await say(
    "miller",
    answer === "kindly"
      ? t(
          "I owe the whole valley money. I thought she would never miss it, and then the river stopped.\n\nPlease, take it back to her.",
        )
      : t("Not so loud! Take it, and my savings, and leave me be."),
  );
  await receive("pearl");
  if (answer === "harshly") await receive(80);
}

export async function well(): Promise<void> {
  const stops = Array.from({ length: SPRING_DEPTH }, (_, index) => ({
    label: index + 1 === SPRING_DEPTH ? t("The spring") : t("Cave {depth}", { depth: index + 1 }),
    value: index + 1,
    disabled: index >= progress.deepest,
  }));
  const depth = await menu.choose(stops, { title: t("Climb down to"), x: 240, start: progress.deepest - 1 });
  if (depth === undefined) return;
  audio.play(sounds.steps);
  await travelTo(depth);
}
