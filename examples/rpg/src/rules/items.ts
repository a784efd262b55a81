import { t, translatable } from "../assets";
import type { Action } from "./actions";

export type ItemId = "tonic" | "dew" | "leaf" | "cracker" | "rope" | "knife" | "sword" | "coat" | "mail" | "pearl";
export type Slot = "weapon" | "armor";

interface Ware {
  name: string;
  about: string;
  /** One of the tags in look.ts. */
  icon: string;
  price: i32;
}

export type Item =
  | (Ware & Action & { kind: "supply" })
  | (Ware & { kind: "gear"; slot: Slot; bonus: i32 })
  | (Ware & { kind: "rope" | "treasure" });

export const ITEMS: Record<ItemId, Item> = {
  tonic: {
    kind: "supply",
    name: translatable("Tonic"),
    about: translatable("Heals a friend by 40."),
    icon: "tonic",
    price: 10,
    target: "ally",
    effect: { kind: "heal", health: 40 },
  },
  dew: {
    kind: "supply",
    name: translatable("Dew"),
    about: translatable("Restores 15 spirit."),
    icon: "dew",
    price: 18,
    target: "ally",
    effect: { kind: "refresh", spirit: 15 },
  },
  leaf: {
    kind: "supply",
    name: translatable("Wakeleaf"),
    about: translatable("Wakes a fallen friend."),
    icon: "leaf",
    price: 30,
    target: "fallen",
    effect: { kind: "revive" },
  },
  cracker: {
    kind: "supply",
    name: translatable("Cracker"),
    about: translatable("Burns every foe."),
    icon: "cracker",
    price: 24,
    target: "foes",
    effect: { kind: "burn", damage: 10 },
  },
  rope: {
    kind: "rope",
    name: translatable("Rope"),
    about: translatable("Leads from any cave to the town."),
    icon: "rope",
    price: 12,
  },
  knife: {
    kind: "gear",
    name: translatable("Knife"),
    about: translatable("A weapon. Attack +3."),
    icon: "blade",
    price: 30,
    slot: "weapon",
    bonus: 3,
  },
  sword: {
    kind: "gear",
    name: translatable("Sword"),
    about: translatable("A weapon. Attack +8."),
    icon: "blade",
    price: 110,
    slot: "weapon",
    bonus: 8,
  },
  coat: {
    kind: "gear",
    name: translatable("Oilskin"),
    about: translatable("Armour. Defence +4."),
    icon: "coat",
    price: 26,
    slot: "armor",
    bonus: 4,
  },
  mail: {
    kind: "gear",
    name: translatable("Mail"),
    about: translatable("Armour. Defence +10."),
    icon: "coat",
    price: 90,
    slot: "armor",
    bonus: 10,
  },
  pearl: {
    kind: "treasure",
    name: translatable("Pearl"),
    about: translatable("As big as a plum, and always wet."),
    icon: "pearl",
    price: 400,
  },
};

/** An item's icon and name. */
export function labelOf(id: ItemId): string {
  const { icon, name } = ITEMS[id];
  return `<${icon}> ${t(name)}`;
}
