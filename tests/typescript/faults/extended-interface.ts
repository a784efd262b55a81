interface Named {
  name: string;
}
interface Foe extends Named {
  hp: i32;
}
const foe: Foe = { name: "bat", hp: 2 };
console.log(foe.name, foe.hp);
