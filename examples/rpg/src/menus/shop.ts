import { audio, menu } from "cartwright";
import { sounds, t } from "../assets";
import { progress } from "../progress";
import { ITEMS, type ItemId, labelOf } from "../rules/items";
import { confirm, say } from "../story/cast";
import { describe, drawGold, equip } from "./parts";

const STOCK: ItemId[] = ["tonic", "dew", "leaf", "cracker", "rope", "knife", "coat", "sword", "mail"];
const LIST = { x: 58, y: 0, width: 122, rows: 6, draw: describe };

function offerFor(id: ItemId): i32 {
  return Math.floor(ITEMS[id].price / 2);
}

async function buy(): Promise<void> {
  const wares = () =>
    (progress.facts.has("soldPearl") ? [...STOCK, "pearl" as const] : STOCK).map((id) => ({
      label: labelOf(id),
      detail: `${ITEMS[id].price}`,
      value: id,
      disabled: ITEMS[id].price > progress.gold,
    }));
  for await (const id of menu.browse(wares, LIST)) {
    progress.gold -= ITEMS[id].price;
    progress.gain(id);
    if (id === "pearl") progress.facts.delete("soldPearl");
    audio.play(sounds.coin);
    await equip(id);
  }
}

async function sell(): Promise<void> {
  const goods = () =>
    [...progress.bag].map(([id, count]) => ({
      label: `${labelOf(id)} ×${count}`,
      detail: `${offerFor(id)}`,
      value: id,
    }));
  for await (const id of menu.browse(goods, LIST)) {
    if (id === "pearl") {
      if (!(await confirm("trader", t("Oh my. I ask no questions, and I sell it back at double. Agreed?")))) continue;
      progress.facts.add("soldPearl");
    }
    progress.lose(id);
    progress.gold += offerFor(id);
    audio.play(sounds.coin);
  }
}

export async function shop(): Promise<void> {
  await say("trader", t("Everything for the well-dressed well-diver!"));
  console.log("Shop");
  const choices = () => [
    { label: t("Buy"), value: buy },
    { label: t("Sell"), value: sell, disabled: progress.bag.size === 0 },
  ];
  for await (const trade of menu.browse(choices, { x: 0, y: 0, draw: drawGold })) await trade();
}
