abstract class A {
  hp = 1;
  abstract go(n: number, f: () => string): string | number;
  hit(by = 1) {
    this.hp -= by;
  }
}
class K0 extends A {
  go(n: number, f: () => string) {
    return f() + 0;
  }
}
class K1 extends A {
  go(n: number, f: () => string) {
    return n / 2 + 1;
  }
  override hit(by = 1) {
    this.hp += by;
  }
}
class K2 extends A {
  go(n: number, f: () => string) {
    return f() + 2;
  }
  override hit(by = 2) {
    this.hp += by;
  }
}
class K3 extends A {
  go(n: number, f: () => string) {
    return n / 2 + 3;
  }
}
class K4 extends A {
  go(n: number, f: () => string) {
    return f() + 4;
  }
  override hit(by = 4) {
    this.hp += by;
  }
}
class K5 extends A {
  go(n: number, f: () => string) {
    return n / 2 + 5;
  }
  override hit(by = 5) {
    this.hp += by;
  }
}
class K6 extends A {
  go(n: number, f: () => string) {
    return f() + 6;
  }
}
class K7 extends A {
  go(n: number, f: () => string) {
    return n / 2 + 7;
  }
  override hit(by = 7) {
    this.hp += by;
  }
}
class K8 extends A {
  go(n: number, f: () => string) {
    return f() + 8;
  }
  override hit(by = 8) {
    this.hp += by;
  }
}
class K9 extends A {
  go(n: number, f: () => string) {
    return n / 2 + 9;
  }
}
class K10 extends A {
  go(n: number, f: () => string) {
    return f() + 10;
  }
  override hit(by = 10) {
    this.hp += by;
  }
}
class K11 extends A {
  go(n: number, f: () => string) {
    return n / 2 + 11;
  }
  override hit(by = 11) {
    this.hp += by;
  }
}
const all: A[] = [
  new K0(),
  new K1(),
  new K2(),
  new K3(),
  new K4(),
  new K5(),
  new K6(),
  new K7(),
  new K8(),
  new K9(),
  new K10(),
  new K11(),
];
let t = "x";
function run() {
  let c = 0;
  for (const a of all) {
    a.hit();
    a.hit(2);
    a.hp++;
    console.log(
      a.go(3, () => t + c++),
      a.hp,
    );
  }
}
run();
