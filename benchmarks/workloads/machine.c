// A stack machine whose instructions are a union of tuples.
#include "workload.h"
static uint32_t total;
enum { PUSH, ADD, MUL, DUP, JNZ, DEC, SWAP, POP };
struct { int op, operand; } program[] = {
  {PUSH, 1}, {PUSH, 200}, {SWAP}, {PUSH, 3}, {MUL}, {PUSH, 7}, {ADD}, {POP}, {PUSH, 5}, {SWAP}, {DEC}, {DUP}, {JNZ, 2}};
void setup(void) {}
void run(void) {
  int stack[64], size = 0;
  for (int pc = 0; pc < 13;) {
    int op = program[pc].op, value = program[pc++].operand;
    switch (op) {
      case PUSH: stack[size++] = value; break;
      case ADD: size--, stack[size - 1] += stack[size]; break;
      case MUL: size--, stack[size - 1] *= stack[size]; break;
      case DUP: stack[size] = stack[size - 1], size++; break;
      case DEC: stack[size - 1]--; break;
      case SWAP: value = stack[size - 1], stack[size - 1] = stack[size - 2], stack[size - 2] = value; break;
      case POP: total = mix(total, stack[--size]); break;
      case JNZ: if (stack[--size]) pc = value;
    }
  }
}
uint32_t checksum(void) { return total; }
