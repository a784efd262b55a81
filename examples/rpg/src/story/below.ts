import { audio, dialogue, wait } from "cartwright";
import { sounds, t } from "../assets";
import { fight } from "../battle/battle";
import type { Field } from "../field/field";
import { travelTo } from "../field/travel";
import { progress } from "../progress";
import { ask, confirm, receive, say } from "./cast";

export async function ladder(): Promise<void> {
  if (await confirm(null, t("Climb up to Bellwater?"))) await travelTo(0);
}

export async function pool(): Promise<void> {
  progress.rest();
  audio.play(sounds.heal);
  await dialogue.say(t("A little water is left here. <good>Everyone feels better.</good>"));
}

export async function mole(): Promise<void> {
  const { facts } = progress;
  if (!facts.has("helpedMole")) {
    if (
      !(await confirm(
        "mole",
        t("Ow. Someone ran right over me in the dark. Could you spare a <tonic> tonic?"),
        progress.has("tonic"),
      ))
    ) {
      return say("mole", t("Never mind. I have three other paws."));
    }
    progress.lose("tonic");
    facts.add("helpedMole").add("heardOfTheft");
    await say("mole", t("Ah, that's better. Here, for your trouble."));
    await receive("rope");
  }
  await say(
    "mole",
    t(
      "He was carrying the Queen's <pearl> <key>pearl</key>, and he had <key>flour on his boots</key>. I would not visit her without it.",
    ),
  );
}

export async function queen(spring: Field): Promise<void> {
  await say("toad", t("More of you. Have you come for my other jewels?"));
  const gives = progress.has("pearl") && (await confirm(null, t("Give her the <pearl> pearl?")));
  if (gives) {
    progress.lose("pearl");
    progress.facts.add("returnedPearl");
  }
  if (progress.facts.has("returnedPearl")) {
    await say(
      "toad",
      t(
        "My pearl! Its light kept the <key>Old Thirst</key> asleep. I have sat on the spring ever since, so that he could not drink it all.\n\nI am going to stand up now. Be ready.",
      ),
    );
    spring.camera.shake(3, 50);
    await wait.sound(audio.play(sounds.rumble));
    await fight(spring, ["root"]);
    await say("toad", t("Nicely done, for things with so few warts. Go up, and mind your feet."));
  } else {
    progress.facts.add("heardOfTheft");
    const answer = await ask(
      "toad",
      t("A man with <key>flour on his boots</key> took my pearl. Until I have it back, I sit on this spring."),
      [
        { label: t("We will find it"), value: "search" },
        { label: t("Then we will move you"), value: "fight" },
      ],
    );
    if (answer === "search") return;
    await fight(spring, ["toad"]);
    await say("toad", t("Have your water, then. You will learn what else I was sitting on."));
  }
  progress.facts.add("won");
  await travelTo(0);
}
