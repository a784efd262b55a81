// A stack machine whose instructions are a union of tuples.
import { measure, mix } from "./workload";

let total: u32 = 0;
type Op = ["push", number] | ["add"] | ["mul"] | ["dup"] | ["jnz", number] | ["dec"] | ["swap"] | ["pop"];
const program: Op[] = [
  ["push", 1],
  ["push", 200],
  ["swap"],
  ["push", 3],
  ["mul"],
  ["push", 7],
  ["add"],
  ["pop"],
  ["push", 5],
  ["swap"],
  ["dec"],
  ["dup"],
  ["jnz", 2],
];

function setup(): void {}

function run(): void {
  const stack: number[] = [];
  let pc = 0;
  while (pc < program.length) {
    const op = program[pc++];
    switch (op[0]) {
      case "push":
        stack.push(op[1]);
        break;
      case "add":
        stack.push(stack.pop()! + stack.pop()!);
        break;
      case "mul":
        stack.push(stack.pop()! * stack.pop()!);
        break;
      case "dup":
        stack.push(stack[stack.length - 1]);
        break;
      case "dec":
        stack[stack.length - 1]--;
        break;
      case "swap": {
        const a = stack.pop()!,
          b = stack.pop()!;
        stack.push(a, b);
        break;
      }
      case "pop":
        total = mix(total, stack.pop()!);
        break;
      case "jnz":
        if (stack.pop() !== 0) pc = op[1];
    }
  }
}

measure(setup, run, (): u32 => total);
