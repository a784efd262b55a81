class Fighter {
  hp = this.maxHp;
  constructor(public maxHp: i32) {}
}
console.log(new Fighter(10).hp);
