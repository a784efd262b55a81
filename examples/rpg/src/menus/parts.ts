// What the pack, the shop and battles all show.
import { Dialogue, menu, screen, theme } from "cartwright";
import { t } from "../assets";
import { styles } from "../look";
import { progress } from "../progress";
import { type Action, type Skill, isStanding } from "../rules/actions";
import type { Hero } from "../rules/heroes";
import { ITEMS, type Item, type ItemId, labelOf } from "../rules/items";

/** One line at the bottom of the screen. */
export const caption = new Dialogue();
caption.lines = 1;
caption.speed = 3;

export function describe(id: ItemId): void {
  caption.draw(t(ITEMS[id].about));
}

export function drawGold(): void {
  screen.window(182, 2, 56, 22, theme.window);
  screen.textOnLayer("<coin>", 189, 7, theme.text);
  screen.textOnLayer(progress.gold, 232, 7, styles.number);
}

export function bagChoices(canUse: (item: Item) => boolean) {
  return [...progress.bag].map(([id, count]) => ({
    label: labelOf(id),
    detail: `${count}`,
    value: id,
    disabled: !canUse(ITEMS[id]),
  }));
}

export function skillChoices(hero: Hero, canUse: (skill: Skill) => boolean = () => true) {
  return hero.skills.map((skill) => ({
    label: t(skill.name),
    detail: `<dew>${skill.cost}`,
    value: skill,
    disabled: skill.cost > hero.spirit || !canUse(skill),
  }));
}

/** Whom a helpful action is for. None, if the player goes back. */
export async function chooseFriends({ target, effect }: Action): Promise<Hero[]> {
  if (target === "allies") return progress.party.filter(isStanding);
  const choices = progress.party.map((hero) => ({
    label: hero.name,
    detail: effect.kind === "refresh" ? `${hero.spirit}/${hero.maxSpirit}` : `${hero.health}/${hero.maxHealth}`,
    value: hero,
    disabled: isStanding(hero) === (target === "fallen"),
  }));
  const hero = await menu.choose(choices, { x: 240, y: 56 });
  return hero ? [hero] : [];
}

/** Asks who is to have a piece of gear from the bag. What it replaces goes back there. */
export async function equip(id: ItemId): Promise<void> {
  const item = ITEMS[id];
  if (item.kind !== "gear") return;
  const choices = progress.party.map((hero) => {
    const worn = hero.gear[item.slot];
    return { label: hero.name, detail: worn ? labelOf(worn) : "-", value: hero };
  });
  const hero = await menu.choose(choices, { title: t("Give it to"), x: 240, y: 56 });
  if (!hero) return;
  const worn = hero.gear[item.slot];
  if (worn) progress.gain(worn);
  progress.lose(id);
  hero.gear[item.slot] = id;
}
