// A headless, strict Game Boy Advance on libmgba. main.c describes how it is driven.
#pragma once

// The layout of mGBA's structures depends on these flags, so they come first.
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/internal/arm/arm.h>
#include <mgba/internal/gba/gba.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { SCREEN_WIDTH = 240, SCREEN_HEIGHT = 160, SPRITE_COUNT = 128 };

// Offsets of the I/O registers that the host looks at.
enum {
  DISPCNT = 0x000,
  DISPSTAT = 0x004,
  BG0CNT = 0x008,
  BG0HOFS = 0x010,
  BG2PA = 0x020,
  WIN0H = 0x040,
  MOSAIC = 0x04C,
  DISPLAY_REGISTERS_END = 0x056,
  IE = 0x200,
  WAITCNT = 0x204,
  IME = 0x208,
};

extern struct mCore *core;
extern struct GBA *gba;
extern struct ARMCore *cpu;

static inline unsigned ioRegister(unsigned offset) { return gba->memory.io[offset / 2]; }
/// Between two instructions, the address of the second.
static inline uint32_t nextPc(void) { return cpu->gprs[ARM_PC] - (cpu->executionMode == MODE_THUMB ? 2 : 4); }

// platform.c
void prepareProcess(void);
/// Ends the process if it has not been called again within `seconds`, or if nothing reads its output. 0 cancels it.
void setWatchdog(unsigned seconds);
#ifdef _WIN32
#define putchar_unlocked(character) _fputc_nolock(character, stdout)
#endif

// boot.c
enum image { CARTRIDGE, MULTIBOOT_BY_CABLE, MULTIBOOT_ON_CARTRIDGE };
void boot(const char *romPath, bool dirty, enum image image);
extern uint32_t romFileSize;
extern color_t drawnPixels[SCREEN_WIDTH * SCREEN_HEIGHT];

// report.c
void listenToLog(void);
void allowFault(const char *kind);
void stopAtLog(const char *prefix);
void fault(const char *kind, uint32_t address, const char *format, ...) __attribute__((format(printf, 3, 4)));
void printHex(const void *bytes, size_t size);

// run.c
/// Whatever uses the bus meanwhile is DMA.
extern bool betweenInstructions;
void watchTime(void);
void runFrames(uint32_t count);
void stopRunning(void);
uint64_t currentCycle(void);
extern color_t finishedPixels[SCREEN_WIDTH * SCREEN_HEIGHT];

// save.c
void loadSave(const char *path);
/// Call after each store to save memory.
void noticeSaveChanges(void);
bool flashTakesStore(uint32_t address, uint8_t value);
uint32_t flashAnswer(uint32_t address, uint32_t stored);
extern bool saveIsWornOut;

// cartridge.c
void fitClock(time_t time, bool lostPower);
void fitRumble(void);
extern bool clockIsInTestMode, directionIsInverted;
void afterPinStore(void);

// link-port.c
struct transfer {
  uint16_t words[4], player, consoles, error;
};
/// Plugs a cable in. `levels` are the SI and SD bits of SIOCNT.
void setTerminals(unsigned levels);
/// Stops early if the game starts a transfer.
void runLinked(uint32_t cycles);
void printPort(void);
void startTransfer(const struct transfer *transfer);

// sound.c
void recordSound(bool on);

// profile.c
/// The roots of the tree of places. DMA that the display or the sound starts belongs to no code.
enum { MAIN_PATH, INTERRUPT_PATH, TIMED_DMA_PATH, FIRST_PLACE };
extern bool profiling;
void startProfile(void);
uint32_t placeAt(uint32_t path, uint32_t address);
/// An odd address stands for DMA that held up the instruction just below it.
void charge(uint32_t path, uint32_t address, uint32_t cycles, uint32_t instructions);
void printProfile(void);

// calls.c
uint32_t currentPath(void);
void forgetCalls(void);
/// Call after each instruction, with its address and the state that it ran in.
void noticeJump(uint32_t from, bool fromThumb, bool fromIrqMode);
/// Call after events, with the address of the instruction that was due.
void noticeInterrupt(uint32_t interrupted);

// bus.c
void watchBus(bool slowCartridge);
uint32_t currentPc(void);
/// Whether the game is in the BIOS's wait, halted or not.
bool isWaitingForVBlank(void);
/// The address that is being read, written or jumped to.
extern uint32_t busAddress;
/// Set while the host itself uses the bus, which no check applies to.
extern bool hostAccess;

// video.c
void checkVideoStore(uint32_t address, unsigned size, uint32_t value);

// on-display.c
bool isOnDisplay(uint32_t vramOffset);
void displayChanged(void);
bool isBackgroundShown(unsigned layer);

// sprites.c
struct sprite {
  const uint16_t *attributes;
  /// In tiles.
  unsigned across, down;
  /// The lines that it takes time on, and the cycles on each.
  unsigned top, height, cycles;
  bool reachesScreen;
};
/// False if the entry is hidden.
bool readSprite(unsigned index, struct sprite *sprite);
/// Call before OAM or DISPCNT changes, so that each line is judged by what it was drawn from.
void checkSpritesSoFar(void);
void checkSpritesAtVBlank(void);

// races.c
/// Call before each load and store by the game.
void checkRace(uint32_t address, bool isStore, uint32_t value);
/// Call at each jump.
void followInterrupts(uint32_t target);
