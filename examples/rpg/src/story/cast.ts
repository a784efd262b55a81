import { type Choice, type Speaker, audio, dialogue } from "cartwright";
import { sounds, sprites, t, translatable } from "../assets";
import { progress } from "../progress";
import { type ItemId, labelOf } from "../rules/items";

const NAMES = {
  rowan: "Rowan",
  pim: "Pim",
  bram: "Bram",
  elder: translatable("Elder Maud"),
  keeper: translatable("Innkeeper"),
  trader: translatable("Trader"),
  miller: translatable("Miller"),
  child: "Tilly",
  mole: translatable("Mole"),
  toad: translatable("Toad Queen"),
};

type Role = keyof typeof NAMES;

function speaker(role: Role): Speaker {
  return { name: t(NAMES[role]), portrait: sprites.faces[role] };
}

export function say(role: Role, text: string): Promise<void> {
  return dialogue.say(text, speaker(role));
}

/** With no role, the game itself asks. */
export function ask<const C extends Choice>(role: Role | null, text: string, choices: readonly C[]) {
  console.log("Question");
  return dialogue.ask(text, choices, role ? speaker(role) : {});
}

export function confirm(role: Role | null, text: string, canAgree = true): Promise<boolean> {
  return ask(role, text, [
    { label: t("Yes"), value: true, disabled: !canAgree },
    { label: t("No"), value: false },
  ]);
}

/** An item, or an amount of gold. */
export function receive(gift: ItemId | i32): Promise<void> {
  audio.play(sounds.coin);
  if (typeof gift === "string") progress.gain(gift);
  else progress.gold += gift;
  return dialogue.say(
    t("You got <key>{gift}</key>!", { gift: typeof gift === "string" ? labelOf(gift) : `<coin> ${gift}` }),
  );
}
