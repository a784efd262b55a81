import { Scene, audio, dialogue, scenes, wait } from "cartwright";
import { music, plural, sounds, sprites, t, translatable } from "../assets";
import type { Field } from "../field/field";
import { travelTo } from "../field/travel";
import { dice, progress } from "../progress";
import { ATTACK, type Effect, type Fighter, damageOf, isHelpful, isStanding } from "../rules/actions";
import { Hero } from "../rules/heroes";
import { type BreedId, Monster } from "../rules/monsters";
import { Arena, banner } from "./arena";
import { type Order, orderFor } from "./orders";

type Outcome = "won" | "lost" | "fled";

/** The Toad Queen's turn, once she is a friend. */
const TONGUE = { name: translatable("Royal tongue"), damage: 24 };

/** Fights a battle from a field, and calls `onWin` before that is seen again. A party that loses wakes up in the town. */
export async function fight(field: Field, band: BreedId[], onWin?: () => void): Promise<Outcome> {
  audio.play(sounds.fire);
  await wait.fadeOut(14, "white");
  const battle = new Battle(band.map((id) => new Monster(id)));
  await wait.scene(battle);
  console.log(`Battle ${battle.outcome}`);
  await wait.fadeOut(0);
  if (battle.outcome === "lost") {
    progress.gold = Math.floor(progress.gold / 2);
    progress.rest();
    await travelTo(0);
    // The rest of the caller's script ends with this scene.
    await wait.frame();
  }
  if (battle.outcome === "won") onWin?.();
  audio.playMusic(field.music, 30);
  await wait.fadeIn();
  return battle.outcome;
}

class Battle extends Scene {
  outcome: Outcome = "fled";
  private readonly heroes = progress.party;
  private readonly arena: Arena;
  private readonly guarding = new Set<Fighter>();
  private taunter: Fighter | null = null;

  constructor(private readonly monsters: Monster[]) {
    super();
    this.arena = new Arena(this.heroes, monsters);
  }

  enter(): void {
    void this.run();
  }

  draw(): void {
    this.arena.draw();
  }

  private async run(): Promise<void> {
    const [leader] = this.monsters;
    console.log("Battle");
    audio.playMusic(leader.breed.isBoss ? music.boss : music.battle);
    await wait.fadeOut(0, "white");
    await wait.fadeIn(14);
    await banner.say(
      plural(this.monsters.length, "{name} bars the way!", "{count} monsters bar the way!", { name: leader.name }),
    );
    let outcome: Outcome | undefined;
    while (!outcome) outcome = await this.playRound();
    this.outcome = outcome;
    if (outcome === "won") await this.celebrate();
    if (outcome === "lost")
      await dialogue.say(t("All goes dark. Someone hauls you up in the bucket, and takes half your gold for it."));
    await wait.fadeOut();
    scenes.pop();
  }

  private async playRound(): Promise<Outcome | undefined> {
    const { heroes, monsters, arena } = this;
    const bosses = monsters.filter(({ breed }) => breed.isBoss);
    const turns = [...[...heroes, ...monsters].sort((a, b) => b.speed - a.speed), ...bosses];
    for (const fighter of turns) {
      if (!isStanding(fighter)) continue;
      this.guarding.delete(fighter);
      if (this.taunter === fighter) this.taunter = null;
      arena.active = fighter instanceof Hero ? fighter : null;
      const order = fighter instanceof Hero ? await orderFor(fighter, monsters, arena) : this.planFor(fighter);
      if (order !== "run") await this.carryOut(fighter, order);
      else if (await this.flee()) return "fled";
      arena.active = null;
      if (!monsters.some(isStanding)) return "won";
      if (!heroes.some(isStanding)) return "lost";
    }
    if (bosses.length === 0 || !progress.facts.has("returnedPearl")) return undefined;
    await Promise.all([banner.say(t(TONGUE.name)), this.hurt(bosses[0], TONGUE.damage, false)]);
    return isStanding(bosses[0]) ? undefined : "won";
  }

  private planFor({ breed: { trick } }: Monster): Order {
    const standing = this.heroes.filter(isStanding);
    if (trick && dice.integer(1, 3) === 1) return { action: trick, targets: standing };
    return { action: ATTACK, targets: [standing.find((hero) => hero === this.taunter) ?? dice.pick(standing)] };
  }

  private async flee(): Promise<boolean> {
    const escapes = dice.chance(0.7);
    audio.play(escapes ? sounds.steps : sounds.refuse);
    await banner.say(escapes ? t("You get away.") : t("There is no way past!"));
    return escapes;
  }

  private async carryOut(fighter: Fighter, { action, targets }: Order): Promise<void> {
    const told = banner.say(t("{name}: <key>{action}</key>", { name: fighter.name, action: t(action.name) }));
    await (fighter instanceof Monster ? this.arena.blink(fighter, 2) : wait.frames(6));
    const effects = targets.map(async (target, index) => {
      await wait.frames(4 * index);
      if (target instanceof Hero && isHelpful(action)) await this.heal(target, action.effect);
      else await this.affect(fighter, target, action.effect);
    });
    await Promise.all([told, ...effects]);
  }

  private heal(hero: Hero, effect: Effect): Promise<void> {
    audio.play(sounds.heal);
    return this.arena.mark(hero, sprites.effects.glow.once, hero.receive(effect), 0x88f0a0);
  }

  private async affect(fighter: Fighter, target: Fighter, effect: Effect): Promise<void> {
    if (effect.kind === "guard") {
      this.guarding.add(fighter);
      if (effect.taunts) this.taunter = fighter;
      return;
    }
    const percent = dice.integer(85, 115) >> (this.guarding.has(target) ? 1 : 0);
    await this.hurt(target, Math.ceil((damageOf(effect, fighter, target) * percent) / 100), effect.kind === "burn");
  }

  private async hurt(target: Fighter, damage: i32, isFire: boolean): Promise<void> {
    const { fire, slash } = sprites.effects;
    audio.play(isFire ? sounds.fire : sounds.hit);
    if (target instanceof Hero) this.arena.shake();
    target.health = Math.max(target.health - damage, 0);
    await this.arena.mark(target, isFire ? fire.once : slash.once, damage, 0xffffff);
    if (isStanding(target)) return;
    audio.play(sounds.fall);
    if (target instanceof Monster) await this.arena.blink(target, 3);
  }

  private async celebrate(): Promise<void> {
    const experience = this.monsters.reduce((sum, { breed }) => sum + breed.experience, 0);
    const gold = this.monsters.reduce((sum, { breed }) => sum + breed.gold, 0);
    audio.playMusicOnce(music.victory);
    progress.gold += gold;
    const lines = [
      t("Victory! <key>{experience}</key> experience and <coin> <key>{gold}</key>.", { experience, gold }),
    ];
    for (const hero of this.heroes) {
      // The fallen get up again, only just.
      hero.health = Math.max(hero.health, 1);
      const known = hero.skills.length;
      if (hero.learn(experience))
        lines.push(t("{name} is now <good>level {level}</good>.", { name: hero.name, level: hero.level }));
      for (const { name } of hero.skills.slice(known))
        lines.push(t("{name} learns <key>{skill}</key>!", { name: hero.name, skill: t(name) }));
    }
    await dialogue.say(lines.join("\n"));
  }
}
