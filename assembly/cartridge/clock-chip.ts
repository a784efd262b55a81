// The three-wire protocol of the Seiko S-3511.
import { readPins, setOutputs, writePins } from "./pins";

const TICK = 1;
const DATA = 2;
const SELECT = 4;

export enum Command {
  Reset = 0x60,
  WriteStatus = 0x62,
  ReadStatus = 0x63,
  ReadDateAndTime = 0x65,
  ReadTime = 0x67,
}

/** Sets the pins for at least a microsecond, as the chip is slow, and returns their levels at the end of it. */
function hold(pins: i32): i32 {
  writePins(pins);
  for (let wait = 0; wait < 3; wait++) readPins();
  return readPins();
}

/** The chip takes a bit as TICK rises, and gives one as it falls. */
function exchangeBit(bit: i32): i32 {
  hold(SELECT | (bit * DATA));
  return (hold(SELECT | (bit * DATA) | TICK) & DATA) / DATA;
}

/** Sends a command, top bit first. Its bytes follow, and then `endCommand`. */
export function beginCommand(command: Command): void {
  setOutputs(TICK | DATA | SELECT);
  hold(TICK);
  hold(TICK | SELECT);
  for (let bit = 7; bit >= 0; bit--) exchangeBit((command >> bit) & 1);
  const isRead = (command & 1) != 0;
  if (isRead) setOutputs(TICK | SELECT);
}

/** Sends or receives a byte, as the command has it, low bit first. */
export function exchangeByte(sent: i32 = 0): i32 {
  let received = 0;
  for (let bit = 0; bit < 8; bit++) received |= exchangeBit((sent >> bit) & 1) << bit;
  return received;
}

export function endCommand(): void {
  hold(TICK);
}
