// Asks the player what a hero does.
import { type MenuItem, menu } from "cartwright";
import { t } from "../assets";
import { bagChoices, chooseFriends, skillChoices } from "../menus/parts";
import { progress } from "../progress";
import { ATTACK, type Action, type Fighter, GUARD, isHelpful, isStanding } from "../rules/actions";
import type { Hero } from "../rules/heroes";
import { ITEMS } from "../rules/items";
import type { Monster } from "../rules/monsters";
import { type Arena, banner } from "./arena";

export interface Order {
  action: Action;
  targets: Fighter[];
}

interface Command {
  action: Action;
  about?: string;
  /** Spends the spirit or the item. */
  pay?: () => void;
}

function commandsFor(hero: Hero, canRun: boolean): MenuItem<Command | "run">[] {
  const skills = skillChoices(hero).map(({ value: skill, ...shown }) => ({
    ...shown,
    value: { action: skill, about: skill.about, pay: () => (hero.spirit -= skill.cost) },
  }));
  const items = bagChoices(() => true).flatMap(({ value: id, ...shown }) => {
    const item = ITEMS[id];
    if (item.kind !== "supply") return [];
    return [{ ...shown, value: { action: item, about: item.about, pay: () => progress.lose(id) } }];
  });
  return [
    { label: t(ATTACK.name), value: { action: ATTACK } },
    { label: t("Skills"), items: skills },
    { label: t("Items"), items, disabled: items.length === 0 },
    { label: t(GUARD.name), value: { action: GUARD } },
    { label: t("Run"), value: "run", disabled: !canRun },
  ];
}

async function chooseTargets(action: Action, hero: Hero, foes: Monster[], arena: Arena): Promise<Fighter[]> {
  if (isHelpful(action)) return chooseFriends(action);
  if (action.target === "self") return [hero];
  if (action.target === "foes" || foes.length === 1) return foes;
  const choices = foes.map((foe) => ({ label: foe.name, value: foe }));
  const foe = await menu.choose(choices, { x: 0, y: 160, width: 80, draw: (under) => arena.pointAt(under) });
  return foe ? [foe] : [];
}

export async function orderFor(hero: Hero, monsters: Monster[], arena: Arena): Promise<Order | "run"> {
  const commands = commandsFor(hero, !monsters.some(({ breed }) => breed.isBoss));
  const draw = (command: Command | "run") => {
    if (command !== "run" && command.about) banner.draw(t(command.about));
  };
  while (true) {
    console.log(`Turn: ${hero.id}`);
    const command = (await menu.choose(commands, { x: 0, y: 160, width: 80, cancellable: false, draw }))!;
    if (command === "run") return command;
    const targets = await chooseTargets(command.action, hero, monsters.filter(isStanding), arena);
    if (targets.length === 0) continue;
    command.pay?.();
    return { action: command.action, targets };
  }
}
