// The four pins through which a cartridge's ROM chip reaches a clock or a motor.
import { read16, write16 } from "../hardware/memory";

declare function runsFromCartridge(): boolean;

const DATA: usize = 0x080000c4;
const DIRECTION: usize = 0x080000c6;
const READABLE: usize = 0x080000c8;
const MOTOR = 8;

/** The motor's pin, which the clock's traffic must leave as it is. */
let motor = 0;

/** Lets the pins be read. False in a multiboot game, which may have no cartridge, or another game's. */
export function openPins(): boolean {
  if (!runsFromCartridge()) return false;
  write16(READABLE, 1);
  return true;
}

/**
 * The pins' registers show only on request, whereas plain ROM never changes and a flash cart's RAM always does. What
 * they then hold differs between cartridges.
 */
export function hasPins(): boolean {
  if (!runsFromCartridge()) return false;
  write16(READABLE, 0);
  setOutputs(0);
  writePins(0);
  const hidden = read16(DIRECTION);
  write16(READABLE, 1);
  return hidden == 0 && (read16(READABLE) | read16(DIRECTION)) != 0;
}

/** Chooses which of the clock's pins the console drives. */
export function setOutputs(pins: i32): void {
  write16(DIRECTION, pins | MOTOR);
}

export function writePins(pins: i32): void {
  write16(DATA, pins | motor);
}

export function readPins(): i32 {
  return read16(DATA);
}

export function driveMotor(on: boolean): void {
  if (!runsFromCartridge()) return;
  motor = on ? MOTOR : 0;
  setOutputs(0);
  writePins(0);
}
