// Each event is an async function, which waits for the player without stopping the game.
import { audio, dialogue, menu, wait } from "cartwright";
import { sounds, sprites } from "./assets";
import { progress, saves } from "./progress";

export const KEEPER = { name: "Innkeeper", portrait: sprites.keeperFace };
const ROOM_PRICE = 20;

export async function innkeeper(): Promise<void> {
  const answer = await dialogue.ask(`A room is <coin> ${ROOM_PRICE}.`, ["Stay", "Leave"], KEEPER);
  if (answer === "Leave") return;
  if (!progress.pay(ROOM_PRICE)) return dialogue.say("Short of gold? Try <key>over the river</key>.", KEEPER);
  await wait.fadeOut(30);
  console.log(`Night ${++progress.nights}`);
  await wait.frames(40);
  await wait.fadeIn(30);
  await dialogue.say("Good morning!", KEEPER);
}

export async function chest(): Promise<void> {
  if (progress.hasOpenedChest) return dialogue.say("It is empty.");
  progress.hasOpenedChest = true;
  progress.gold += 50;
  audio.play(sounds.coin);
  await dialogue.say("You found <coin> <key>50</key>!");
}

export async function pauseMenu(): Promise<void> {
  for await (const choice of menu.browse(["Purse", "Save"], { x: 0, y: 0 })) {
    if (choice === "Purse") await dialogue.say(`You have <coin> ${progress.gold}.`);
    else await dialogue.say(saves.save(progress) ? "Saved." : "The game could not be saved.");
  }
}
