// Usage: host ROM [--dirty] [--slow-cartridge] [--no-picture] [--allow=KIND]... [--save=FILE] [--worn-save]
//                 [--multiboot=cable|cartridge] [--clock=UNIX_TIME] [--flat-battery] [--rumble]
//                 [--clock-test-mode] [--inverted-pins]
// ROM and FILE are UTF-8 in hexadecimal, as mGBA wants UTF-8 and Windows gives arguments in a local code page.
//
// Reads one command a line. Numbers are decimal; text and bytes are hexadecimal.
//   run FRAMES [:PREFIX]   keys MASK   read ADDRESS SIZE   write ADDRESS BYTES   screenshot   profile 1|0
//   record 1|0   terminals LEVELS   linked CYCLES   transfer 0 BYTES
// It answers with any number of events, then "done CYCLE RESULT".
//   log LEVEL FRAME CYCLE TEXT   fault KIND ADDRESS PC FRAME TEXT   frame BUSY_CYCLES MISSED
//   saved OFFSET BYTES   motor 1|0   spent PLACES CHARGES
//
// It cannot outlive its parent: when idle it ends with its input, and when running, at its next write.
#include "host.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/// Decodes in place, adds a terminator and returns the number of bytes.
static size_t decodeHex(char *text) {
  size_t size = strspn(text, "0123456789abcdef") / 2;
  for (size_t i = 0; i < size; i++) text[i] = strtol((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
  text[size] = 0;
  return size;
}

static bool isSaveMemory(uint32_t address) { return address >= 0x0E000000; }

// Raw halfword reads have no side effects, and see write-only registers too.
static uint8_t readByte(uint32_t address) {
  if (isSaveMemory(address)) return core->busRead8(core, address);
  return core->rawRead16(core, address & ~1u, -1) >> (address & 1) * 8;
}

static void writeBytes(uint32_t address, const uint8_t *bytes, size_t size) {
  uint32_t end = address + size;
  if (isSaveMemory(address)) {
    while (address < end) core->busWrite8(core, address++, *bytes++);
    return;
  }
  for (uint32_t at = address & ~1u; at < end; at += 2) {
    uint8_t low = at >= address ? bytes[at - address] : readByte(at);
    uint8_t high = at + 1 < end ? bytes[at + 1 - address] : readByte(at + 1);
    if (at >= 0x08000000) core->rawWrite16(core, at, -1, low | high << 8);
    else core->busWrite16(core, at, low | high << 8);
  }
  displayChanged();
}

static void obey(char *line) {
  char *rest = line + strcspn(line, " \n");
  *rest++ = 0;
  uint32_t number = strtoul(rest, &rest, 10);
  rest += strspn(rest, " ");

  if (!strcmp(line, "run")) {
    char *prefix = *rest == ':' ? rest + 1 : NULL;
    if (prefix) decodeHex(prefix);
    stopAtLog(prefix);
    runFrames(number);
  } else if (!strcmp(line, "linked")) {
    runLinked(number);
  } else if (!strcmp(line, "profile")) {
    if (profiling) printProfile();
    profiling = false;
    if (number) startProfile();
  }
  printf("done %" PRIu64 " ", currentCycle());
  if (!strcmp(line, "keys")) {
    core->setKeys(core, number);
  } else if (!strcmp(line, "read")) {
    for (uint32_t size = strtoul(rest, NULL, 10); size; size--) printHex((uint8_t[]){readByte(number++)}, 1);
  } else if (!strcmp(line, "write")) {
    writeBytes(number, (uint8_t *)rest, decodeHex(rest));
  } else if (!strcmp(line, "screenshot")) {
    printHex(finishedPixels, sizeof finishedPixels);
  } else if (!strcmp(line, "linked")) {
    printPort();
  } else if (!strcmp(line, "terminals")) {
    setTerminals(number);
  } else if (!strcmp(line, "transfer")) {
    struct transfer transfer;
    decodeHex(rest);
    startTransfer(memcpy(&transfer, rest, sizeof transfer));
  } else if (!strcmp(line, "record")) {
    recordSound(number);
  }
  putchar('\n');
  fflush(stdout);
}

/// The line lasts until the next call. Null at the end of the input.
static char *readLine(void) {
  static char *line;
  static size_t capacity;
  for (size_t length = 0; !length || line[length - 1] != '\n'; length += strlen(line + length)) {
    if (length + 1 >= capacity) line = realloc(line, capacity = 2 * capacity + 256);
    if (!fgets(line + length, capacity - length, stdin)) return NULL;
  }
  return line;
}

int main(int argc, char **argv) {
  bool dirty = false, slowCartridge = false, picture = true;
  char *savePath = NULL, *clockTime = NULL;
  bool flatBattery = false, rumble = false;
  enum image image = CARTRIDGE;
  for (int i = 2; i < argc; i++) {
    if (!strncmp(argv[i], "--save=", 7)) decodeHex(savePath = argv[i] + 7);
    if (!strcmp(argv[i], "--worn-save")) saveIsWornOut = true;
    if (!strcmp(argv[i], "--multiboot=cable")) image = MULTIBOOT_BY_CABLE;
    if (!strcmp(argv[i], "--multiboot=cartridge")) image = MULTIBOOT_ON_CARTRIDGE;
    if (!strncmp(argv[i], "--clock=", 8)) clockTime = argv[i] + 8;
    if (!strcmp(argv[i], "--flat-battery")) flatBattery = true;
    if (!strcmp(argv[i], "--clock-test-mode")) clockIsInTestMode = true;
    if (!strcmp(argv[i], "--inverted-pins")) directionIsInverted = true;
    if (!strcmp(argv[i], "--rumble")) rumble = true;
    if (!strcmp(argv[i], "--dirty")) dirty = true;
    if (!strcmp(argv[i], "--slow-cartridge")) slowCartridge = true;
    if (!strcmp(argv[i], "--no-picture")) picture = false;
    if (!strncmp(argv[i], "--allow=", 8)) allowFault(argv[i] + 8);
  }
  prepareProcess();
  listenToLog();
  decodeHex(argv[1]);
  boot(argv[1], dirty, image);
  if (clockTime) fitClock(atoll(clockTime), flatBattery);
  if (rumble) fitRumble();
  loadSave(savePath);
  if (!picture) gba->video.frameskip = gba->video.frameskipCounter = INT_MAX;
  watchBus(slowCartridge);
  watchTime();

  for (char *line; (line = readLine());) obey(line);
  return 0;
}
