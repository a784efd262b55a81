// Elements that are not there, where the code allows for that.
{
  const src = "12+x";
  let i = 0;
  const isDigit = (c: string) => c >= "0" && c <= "9";
  const peek = () => src[i];
  const toks: string[] = [];
  while (peek()) {
    let t = "";
    while (isDigit(src.charAt(i))) t += src[i++];
    toks.push(t || src[i++]);
  }
  console.log(toks);
}

{
  const g = [
    [1, 2],
    [3, 4],
  ];
  const at = (x: number, y: number) => g[y]?.[x];
  console.log(at(5, 0), at(0, 5), at(1, 1) === 4);
  const names: Record<string, string> = { a: "A" };
  function name(k: string) {
    return names[k];
  }
  console.log(name("b") ?? "none");
  const cell = g[0][7];
  switch (cell) {
    case undefined:
      console.log("u");
  }
}

{
  const first = <T>(xs: T[]) => xs[0];
  if (!first([] as string[])) console.log("none");
  const [cmd, arg] = "go".split(" ");
  console.log(cmd, arg ? 1 : 2);
  const [a, b = "d", ...c] = "x".split(",");
  console.log(a, b, c);
  const counts: Record<string, number> = {};
  for (const ch of "aab") {
    if (counts[ch]) counts[ch]++;
    else counts[ch] = 1;
  }
  const n = counts["z"];
  if (!n) console.log("no z");
}

{
  const a: string[] = [];
  a[2] = "c";
  console.log(a.length, a[0] === undefined);
  let n = 0;
  a.forEach(() => n++);
  console.log(n);
  console.log(a.map((s) => s.length).length);
}

{
  const g: number[][] = [];
  for (let y = 0; y < 2; y++) {
    g[y] = [];
    for (let x = 0; x < 2; x++) g[y][x] = x + y;
  }
  console.log(g);
  const seen: boolean[] = [];
  seen[3] = true;
  console.log(!seen[1], !seen[9]);
  const memo: number[] = [];
  const f = (n: number): number => (memo[n] ??= n < 2 ? n : f(n - 1) + f(n - 2));
  console.log(f(20));
  const slots = new Array<{ a: number }>(3);
  slots[1] = { a: 1 };
  console.log(slots.filter((s) => s).length, slots.filter(Boolean));
}

{
  const objs: { a: number }[] = [];
  objs[2] = { a: 1 };
  for (const o of objs) console.log(o?.a);
  console.log(JSON.stringify(objs));
  const grid = new Array(2).fill(new Array(2).fill(0));
  grid[0][0] = 1;
  console.log(grid);
}

{
  const board = new Array<{ id: string }>(4);
  board[1] = { id: "k" };
  board[2] = board[1];
  delete board[1];
  delete board[9];
  console.log(
    board[1]?.id,
    board[2]?.id,
    board.length,
    board.filter(() => true),
  );
  const ages = [1, 2, 3];
  delete ages[1];
  console.log(ages[1] === undefined, ages[2] + 1);
}

{
  const db: Record<string, { hp: number }> = { a: { hp: 1 } };
  const find = (k: string) => db[k];
  const outer = (k: string) => find(k);
  console.log(find("a").hp, find("z")?.hp, outer("q")?.hp);
  class Grid<T> {
    constructor(private c: T[][]) {}
    at(x: number, y: number) {
      return this.c[y]?.[x];
    }
    row(y: number) {
      return this.c[y];
    }
  }
  const g = new Grid([["a"]]);
  console.log(g.at(3, 0) ?? "-", g.row(4)?.length, g.row(0)[0]);
}

{
  class Repo {
    private items: Record<string, { n: number }> = {};
    get(k: string): { n: number } {
      return this.items[k];
    }
  }
  if (!new Repo().get("x")) console.log("none");
}

{
  class Room {
    constructor(
      readonly cells: string[],
      readonly exits: Room[],
    ) {}
    cell(i: number): string {
      return this.cells[i];
    }
    exit(i: number): Room {
      return this.exits[i];
    }
  }
  const r = new Room(["a"], [new Room([], [])]);
  const c = r.cell(3);
  console.log(c ?? "-", r.cell(0).length, r.exit(2)?.cells, r.exit(0).cells, r.exit(0).cell(0) ?? "none");
}

export {};
