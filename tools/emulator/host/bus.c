// Stands between mGBA's CPU and its memory. DMA and the built-in BIOS pass through here too.
#include "host.h"

uint32_t busAddress;
bool hostAccess = true;

static struct ARMMemory memory;
static struct ARMInterruptHandler handlers;
static bool inBiosCall, jumping, slowCartridge;

// The pipeline keeps r15 two instructions ahead during an instruction, and one ahead between two, where DMA runs.
// A jump has already overwritten it.
uint32_t currentPc(void) {
  if (jumping) return busAddress;
  unsigned width = cpu->executionMode == MODE_THUMB ? 2 : 4;
  return cpu->gprs[ARM_PC] - (gba->performingDMA ? 1 : 2) * width;
}

static bool isRom(uint32_t address) { return address >= 0x08000000 && address < 0x0D000000; }
static bool isPin(uint32_t address) { return address >= 0x080000C4 && address < 0x080000CA; }

// A slow cartridge needs 5 cycles for a first access and 3 for a sequential one, in each of its three mirrors.
static bool isTooFast(uint32_t address) {
  if (!slowCartridge || hostAccess || !isRom(address)) return false;
  unsigned region = address >> 24;
  return 1 + gba->memory.waitstatesNonseq16[region] < 5 || 1 + gba->memory.waitstatesSeq16[region] < 3;
}

// Flips at least one bit of every byte.
static uint32_t corruption(uint32_t address) { return address * 0x9E3779B1u | 0x10101010; }

static void checkFetch(uint32_t address) {
  if (!isTooFast(address)) return;
  fault("slow-cartridge", address, "code runs from ROM with WAITCNT 0x%04X, too fast for this cartridge",
        ioRegister(WAITCNT));
}

static void checkAlignment(uint32_t address, unsigned size, const char *access) {
  busAddress = address;
  if (!(address & (size - 1)) || inBiosCall || gba->memory.activeRegion == 0) return;
  fault("misaligned", address, "%u-bit %s at an address that is no multiple of %u", size * 8, access, size);
}

static inline void checkLoad(uint32_t address, unsigned size) {
  if (hostAccess) return;
  checkAlignment(address, size, "load");
  checkRace(address, false, 0);
  // mGBA itself reports reads beyond the padding.
  uint32_t offset = address & 0x01FFFFFF;
  if (isRom(address) && offset >= romFileSize && offset < gba->memory.romSize) {
    fault("game-error", address, "read past the end of the ROM, which has %u bytes", romFileSize);
  }
}

static inline void checkStore(uint32_t address, unsigned size, uint32_t value) {
  if (hostAccess) return;
  checkAlignment(address, size, "store");
  checkRace(address, true, value);
  if (address >= 0x04000000 && address < 0x08000000) checkVideoStore(address & -size, size, value);
  if (isRom(address) && !isPin(address)) fault("game-error", address, "store to the ROM");
}

// A store to WAITCNT changes how the very next instruction is fetched.
static inline void afterStore(uint32_t address) {
  // DMA writes to an EEPROM without the bus, so that is noticed at the next store to a register.
  enum SavedataType chip = gba->memory.savedata.type;
  bool hasEeprom = chip == SAVEDATA_EEPROM || chip == SAVEDATA_EEPROM512;
  if (address >= 0x0E000000 || (hasEeprom && address >> 24 == 0x04)) noticeSaveChanges();
  if (isPin(address)) afterPinStore();
  if ((address & ~3u) == 0x04000000 + WAITCNT) checkFetch(cpu->gprs[ARM_PC]);
}

#define WATCH_ACCESSES(BITS)                                                                                           \
  static uint32_t load##BITS(struct ARMCore *processor, uint32_t address, int *cycles) {                               \
    checkLoad(address, BITS / 8);                                                                                      \
    uint32_t value = memory.load##BITS(processor, address, cycles);                                                    \
    if (address >= 0x0E000000) return flashAnswer(address, value);                                                     \
    return isTooFast(address) ? value ^ (uint##BITS##_t)corruption(address) : value;                                   \
  }                                                                                                                    \
  static void store##BITS(struct ARMCore *processor, uint32_t address, int##BITS##_t value, int *cycles) {             \
    checkStore(address, BITS / 8, (uint##BITS##_t)value);                                                              \
    if (address < 0x0E000000 || flashTakesStore(address, value)) memory.store##BITS(processor, address, value, cycles);\
    afterStore(address);                                                                                               \
  }
WATCH_ACCESSES(8)
WATCH_ACCESSES(16)
WATCH_ACCESSES(32)

// Whatever the direction, the lowest register goes to the lowest address.
static uint32_t lowestAddress(uint32_t base, int mask, enum LSMDirection direction) {
  if (direction & LSM_D) return base - 4 * __builtin_popcount(mask) + (direction & LSM_B ? 0 : 4);
  return base + (direction & LSM_B ? 4 : 0);
}

static uint32_t loadMultiple(struct ARMCore *processor, uint32_t base, int mask, enum LSMDirection direction,
                             int *cycles) {
  uint32_t first = lowestAddress(base, mask, direction);
  checkLoad(first, 4);
  if (!isRom(first)) return memory.loadMultiple(processor, base, mask, direction, cycles);

  if (!(first & 3)) checkLoad(first + 4 * (__builtin_popcount(mask) - 1), 4);
  uint32_t result = memory.loadMultiple(processor, base, mask, direction, cycles);
  if (isTooFast(first)) {
    for (uint32_t at = first; mask; mask &= mask - 1, at += 4) processor->gprs[__builtin_ctz(mask)] ^= corruption(at);
  }
  return result;
}

static uint32_t storeMultiple(struct ARMCore *processor, uint32_t base, int mask, enum LSMDirection direction,
                              int *cycles) {
  uint32_t at = lowestAddress(base, mask, direction);
  checkAlignment(at, 4, "store");
  if (at < 0x04000000) {
    checkRace(at, true, 0);
    return memory.storeMultiple(processor, base, mask, direction, cycles);
  }

  at &= ~3u;
  for (int rest = mask; rest; rest &= rest - 1, at += 4) checkStore(at, 4, processor->gprs[__builtin_ctz(rest)]);
  uint32_t result = memory.storeMultiple(processor, base, mask, direction, cycles);
  checkFetch(processor->gprs[ARM_PC]);
  return result;
}

enum { VBLANK_WAIT = 5 };
/// Where the game goes on when its wait is over, or 0 if it is not waiting.
static uint32_t afterWait;

bool isWaitingForVBlank(void) { return afterWait; }

static void jump(struct ARMCore *processor, uint32_t address) {
  if ((address & ~1u) == afterWait) afterWait = 0;
  followInterrupts(address);
  busAddress = address;
  jumping = true;
  checkFetch(address);
  memory.setActiveRegion(processor, address);
  jumping = false;
}

// mGBA carries out some BIOS calls itself, with the PC still in the game.
#define WATCH_BIOS_CALLS(NAME)                                                                                         \
  static void NAME(struct ARMCore *processor, int number) {                                                            \
    if (number == VBLANK_WAIT) afterWait = nextPc();                                                                   \
    inBiosCall = true;                                                                                                 \
    handlers.NAME(processor, number);                                                                                  \
    inBiosCall = false;                                                                                                \
  }
WATCH_BIOS_CALLS(swi16)
WATCH_BIOS_CALLS(swi32)

// mGBA only warns of these, and then spins in the BIOS.
static void illegalInstruction(struct ARMCore *processor, uint32_t opcode) {
  fault("game-error", currentPc(), "illegal instruction 0x%X", opcode);
  handlers.hitIllegal(processor, opcode);
}

void watchBus(bool slow) {
  slowCartridge = slow;
  memory = cpu->memory;
  handlers = cpu->irqh;
  cpu->memory.load8 = load8;
  cpu->memory.load16 = load16;
  cpu->memory.load32 = load32;
  cpu->memory.store8 = store8;
  cpu->memory.store16 = store16;
  cpu->memory.store32 = store32;
  cpu->memory.loadMultiple = loadMultiple;
  cpu->memory.storeMultiple = storeMultiple;
  cpu->memory.setActiveRegion = jump;
  cpu->irqh.swi16 = swi16;
  cpu->irqh.swi32 = swi32;
  cpu->irqh.hitIllegal = illegalInstruction;
}
