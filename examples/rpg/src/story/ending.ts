import { Dialogue, audio, cutscene, scenes, wait } from "cartwright";
import { levels, music, plural, sounds, t } from "../assets";
import type { Town } from "../field/town";
import { progress } from "../progress";
import { Title } from "../title";
import { say } from "./cast";

const narrator = new Dialogue();
narrator.y = 0;
narrator.speed = 0.5;

async function flood({ map }: Town): Promise<void> {
  const { dry, water } = levels.town.tileNumber;
  for (let column = 0; column < map.columns; column++) {
    for (let row = 0; row < map.rows; row++) if (map.tileAt(column, row) === dry) map.setTile(column, row, water);
    await wait.frames(6);
  }
}

function* epilogue(): Generator<string> {
  const { facts, party, openedChests } = progress;
  if (facts.has("returnedPearl"))
    yield t(
      "The river never failed again. Each spring, the town lowers a cake down the well, and the plate comes back clean.",
    );
  else yield t("The river ran, though a little lower each year. On still nights, something could be heard drinking.");
  if (facts.has("soldPearl") && !facts.has("returnedPearl"))
    yield t("The pearl went to a duchess, who complained that it dripped.");
  if (facts.has("forgaveMiller")) yield t("The miller paid his debts, slowly, in flour.");
  if (facts.has("accusedMiller")) yield t("The miller left one night, and the wheel turns for no one.");
  if (party.some(({ id }) => id === "bram")) yield t("Bram's little blue flowers took second prize.");
  yield plural(
    openedChests.size,
    "Rowan went home with the contents of {count} chest.\n\n<key>The End</key>",
    "Rowan went home with the contents of {count} chests.\n\n<key>The End</key>",
  );
}

export async function ending(town: Town): Promise<void> {
  const { hero, elder, figures } = town;
  await cutscene(async () => {
    audio.stopMusic(20);
    await wait.walk(hero, { column: 10, row: 12 }, figures);
    town.camera.shake(2, 50);
    audio.play(sounds.rumble);
    await Promise.all([flood(town), wait.walk(elder, { column: 11, row: 12 }, figures)]);
    await wait.sound(audio.play(sounds.bell));
    audio.playMusic(music.title);
    elder.turnTo(hero);
    hero.turnTo(elder);
    await say("elder", t("Listen to that! It seems that you have mended our bell after all."));
    for (const text of epilogue()) await narrator.say(text);
  });
  console.log(progress.facts.has("returnedPearl") ? "The End: friends" : "The End: foes");
  scenes.fadeTo(new Title(), 60);
}
