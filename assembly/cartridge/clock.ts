import { Command, beginCommand, endCommand, exchangeByte } from "./clock-chip";
import { openPins } from "./pins";

const COUNTS_24_HOURS = 0x40;
const LOST_POWER = 0x80;
/** No chip sets these bits of its status. */
const NEVER_SET = 0x15;
/** In the seconds. */
const TEST_MODE = 0x80;
const FIRST_YEAR = 2000;
const FIRST_WEEKDAY = 6;
const NOT_A_NUMBER = 100;
const EAGER_TRIES: u32 = 16;
const TRIES_APART: u32 = 64;

/** A reading of the cartridge's clock, which knows no time zone. */
export class DateTime {
  /** 2000 to 2099. */
  year: i32 = FIRST_YEAR;
  /** 1 to 12. */
  month: i32 = 1;
  /** 1 to 31. */
  day: i32 = 1;
  /** 0 to 23. */
  hour: i32 = 0;
  minute: i32 = 0;
  second: i32 = 0;

  /** Whole days since 1 January 2000. */
  get totalDays(): i32 {
    // In years that start in March, a leap day comes last and the months' lengths repeat every five.
    const isEarly = this.month < 3;
    const years = this.year - (FIRST_YEAR - 4) - (isEarly ? 1 : 0);
    const months = this.month + (isEarly ? 9 : -3);
    const daysFromMarch1996To2000 = 1401;
    return years * 365 + (years >> 2) + (153 * months + 2) / 5 + this.day - 1 - daysFromMarch1996To2000;
  }

  /** Seconds since 2000 began. Save it, to tell later how long the player was away. */
  get totalSeconds(): u32 {
    return <u32>this.totalDays * 86400 + <u32>(this.hour * 3600 + this.minute * 60 + this.second);
  }

  /** 0 for Sunday to 6 for Saturday. */
  get weekday(): i32 {
    return (this.totalDays + FIRST_WEEKDAY) % 7;
  }
}

/** The next byte's two decimal digits, without the flags that are outside `mask`. */
function readDigits(mask: i32 = 0xff): i32 {
  const digits = exchangeByte() & mask;
  return (digits & 15) > 9 ? NOT_A_NUMBER : (digits >> 4) * 10 + (digits & 15);
}

function readStatus(): i32 {
  beginCommand(Command.ReadStatus);
  const status = exchangeByte();
  endCommand();
  return status;
}

function isInTestMode(): boolean {
  beginCommand(Command.ReadTime);
  exchangeByte();
  exchangeByte();
  const seconds = exchangeByte();
  endCommand();
  return (seconds & TEST_MODE) != 0;
}

/** Returns whether the chip had lost its time. Only a reset ends its test mode. */
function prepareChip(status: i32): boolean {
  const lostTime = (status & LOST_POWER) != 0 || isInTestMode();
  if (lostTime) {
    beginCommand(Command.Reset);
    endCommand();
  }
  if (lostTime || (status & COUNTS_24_HOURS) == 0) {
    beginCommand(Command.WriteStatus);
    exchangeByte(COUNTS_24_HOURS);
    endCommand();
  }
  return lostTime;
}

/** The cartridge's real-time clock, which runs on while the console is off. */
class Clock {
  private constructor() {}

  private static hasLostPower: boolean = false;
  private static hasAnswered: boolean = false;
  private static tries: u32 = 0;

  /** Fills in `time`. False, with `time` as it was, if the cartridge has no clock or it gives no valid date. */
  static read(time: DateTime): boolean {
    // Asking is slow, so a chip that has never answered is soon asked only now and then.
    if (!Clock.hasAnswered && ++Clock.tries > EAGER_TRIES && Clock.tries % TRIES_APART != 0) return false;
    // Only a valid status and date show that there is a clock.
    if (!openPins()) return false;
    const status = readStatus();
    if ((status & NEVER_SET) != 0) return false;
    const lostPower = prepareChip(status);
    beginCommand(Command.ReadDateAndTime);
    const year = readDigits();
    const month = readDigits();
    const day = readDigits();
    // The chip's weekday is a counter that may start anywhere.
    exchangeByte();
    const hour = readDigits(0x3f);
    const minute = readDigits();
    const second = readDigits();
    endCommand();
    if (year > 99 || month < 1 || month > 12 || day < 1 || day > 31 || hour > 23 || minute > 59 || second > 59) {
      return false;
    }
    Clock.hasAnswered = true;
    if (lostPower) Clock.hasLostPower = true;
    time.year = FIRST_YEAR + year;
    time.month = month;
    time.day = day;
    time.hour = hour;
    time.minute = minute;
    time.second = second;
    return true;
  }

  /** Whether a `read` since the game began found that the battery had failed, and started the clock again from 2000. */
  static get lostPower(): boolean {
    return Clock.hasLostPower;
  }
}

// Its members are static because an object would add its class to every game.
export { Clock as clock };
