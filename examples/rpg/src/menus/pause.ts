import { audio, menu, screen, theme, wait } from "cartwright";
import { sounds, t } from "../assets";
import { travelTo } from "../field/travel";
import { styles } from "../look";
import { progress, saves } from "../progress";
import { type Action, isHelpful, isStanding } from "../rules/actions";
import type { Hero } from "../rules/heroes";
import { ITEMS, type Item, labelOf } from "../rules/items";
import { chooseLanguage } from "./language";
import { bagChoices, caption, chooseFriends, describe, drawGold, equip, skillChoices } from "./parts";

/** Says whether it did anyone any good. */
async function help(action: Action): Promise<boolean> {
  const friends = await chooseFriends(action);
  const good = friends.reduce((sum, hero) => sum + hero.receive(action.effect), 0);
  if (friends.length > 0) audio.play(good > 0 ? sounds.heal : sounds.refuse);
  return good > 0;
}

async function items(): Promise<void> {
  if (progress.bag.size === 0) return caption.say(t("The pack is empty."));
  const canUse = (item: Item) =>
    item.kind === "supply" ? isHelpful(item) : item.kind === "gear" || (item.kind === "rope" && progress.depth > 0);
  for await (const id of menu.browse(() => bagChoices(canUse), { x: 68, y: 0, width: 112, rows: 6, draw: describe })) {
    const item = ITEMS[id];
    if (item.kind === "gear") await equip(id);
    else if (item.kind === "rope" || (item.kind === "supply" && (await help(item)))) progress.lose(id);
    if (item.kind === "rope") await travelTo(0);
  }
}

async function skills(hero: Hero): Promise<void> {
  const choices = () => skillChoices(hero, (skill) => isHelpful(skill) && isStanding(hero));
  for await (const skill of menu.browse(choices, { x: 68, y: 0, draw: ({ about }) => caption.draw(t(about)) })) {
    if (await help(skill)) hero.spirit -= skill.cost;
  }
}

async function party(): Promise<void> {
  const sheets = new Map<Hero, string[]>();
  const choices = () =>
    progress.party.map((hero) => {
      const gear = Object.values(hero.gear).flatMap((worn) => (worn ? [labelOf(worn)] : []));
      sheets.set(hero, [
        t("Level {level}, {needed} to the next", { level: hero.level, needed: hero.toNextLevel }),
        `<tonic> ${hero.health}/${hero.maxHealth}   <dew> ${hero.spirit}/${hero.maxSpirit}   <blade> ${hero.attack}   <coat> ${hero.defence}`,
        gear.join("   "),
      ]);
      return { label: hero.name, value: hero };
    });
  const draw = (hero: Hero) => {
    screen.window(2, 88, 236, 46, theme.window);
    sheets
      .get(hero)
      ?.forEach((line, row) => screen.textOnLayer(line, 9, 93 + 12 * row, row === 0 ? styles.heading : theme.text));
  };
  for await (const hero of menu.browse(choices, { x: 68, y: 0, draw })) await skills(hero);
}

async function save(): Promise<void> {
  console.log("Saving");
  await wait.frame();
  await caption.say(saves.save(progress) ? t("Saved.") : t("The game could not be saved."));
}

export async function pauseMenu(): Promise<void> {
  const choices = () => [
    { label: t("Items"), value: items },
    { label: t("Party"), value: party },
    { label: t("Save"), value: save },
    { label: t("Language"), value: chooseLanguage },
  ];
  for await (const open of menu.browse(choices, { x: 0, y: 0, draw: drawGold })) await open();
}
