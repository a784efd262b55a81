let hp = 5;
hp = Math.max(0, hp - 2);
console.log(hp);
