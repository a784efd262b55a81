// Fits the cartridge with mGBA's clock and rumble motor.
#include "host.h"

#include <stdlib.h>
#include <time.h>

enum { CLOCK_LOST_POWER = 0x82, SECONDS = 6, TEST_MODE = 0x80 };

bool clockIsInTestMode, directionIsInverted;

static time_t powerOnTime;

static time_t readClock(struct mRTCSource *source) {
  (void)source;
  return powerOnTime + currentCycle() / GBA_ARM7TDMI_FREQUENCY;
}

void fitClock(time_t time, bool lostPower) {
  static struct mRTCSource source = {.unixTime = readClock};
  powerOnTime = time;
  gba->rtcSource = &source;
  GBAHardwareInitRTC(&gba->memory.hw);
  if (lostPower) gba->memory.hw.rtc.control = CLOCK_LOST_POWER;
}

static void driveMotor(struct mRumble *motor, int on) {
  static bool wasOn;
  (void)motor;
  if (wasOn != !!on) printf("motor %d\n", wasOn = on);
}

void fitRumble(void) {
  static struct mRumble motor = {.setRumble = driveMotor};
  gba->rumble = &motor;
  GBAHardwareInitRumble(&gba->memory.hw);
}

void afterPinStore(void) {
  struct GBACartridgeHardware *pins = &gba->memory.hw;
  bool wasReset = !pins->rtc.control;
  if (wasReset) clockIsInTestMode = false;
  if (clockIsInTestMode) pins->rtc.time[SECONDS] |= TEST_MODE;
  if (directionIsInverted && pins->readWrite) pins->gpioBase[1] = ~pins->direction & 15;
}
