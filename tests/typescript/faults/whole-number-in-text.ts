class Hero {
  hp: number = 20;
}
const hero = new Hero();
console.log(`HP ${hero.hp}`);
let n = 7;
const left = Math.max(0, n - 2);
console.log(`left ${left}`);
