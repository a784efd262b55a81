// A console can still take an interrupt just after IME is cleared, which mGBA never does. This finds work that counts
// on its not doing so: setting up a DMA, or using memory that handlers use, before IME has been read back.
#include "host.h"

enum { EWRAM = 2, IWRAM = 3, IO = 4 };
enum { IRQ_VECTOR = 0x18, DMA_REGISTERS = 0x0B0, DMA_REGISTERS_END = 0x0E0, DMA_STRIDE = 12, DMA_CONTROL = 10 };
enum { READ = 1, WRITTEN = 2 };

// The console needs three cycles. This is as many instructions, and one more, since a compiler may move any of them.
enum { UNGUARDED_INSTRUCTIONS = 4 };
/// The most that one instruction pushes.
enum { PUSH_BYTES = 64 };

/// The address of the instruction that cleared IME, until the game has read it back or jumped.
static uint32_t clearedAt;
static bool inHandler;
/// The two stack pointers as they were when the outermost handler began.
static uint32_t gameStack, irqStack;

/// How handlers have used a word of RAM. Null for any other address.
static uint8_t *handlerUse(uint32_t address) {
  static uint8_t ewram[0x40000 / 4], iwram[0x8000 / 4];
  if (address >> 24 == EWRAM) return &ewram[address / 4 % sizeof ewram];
  return address >> 24 == IWRAM ? &iwram[address / 4 % sizeof iwram] : NULL;
}

void followInterrupts(uint32_t target) {
  clearedAt = 0;
  if (inHandler) {
    inHandler = cpu->privilegeMode == MODE_IRQ || (uint32_t)cpu->bankedRegisters[BANK_IRQ][0] < irqStack;
  } else if (target == IRQ_VECTOR) {
    inHandler = true;
    irqStack = cpu->gprs[ARM_SP];
    gameStack = cpu->bankedRegisters[BANK_NONE][0];
  }
}

static bool isHandlersStack(uint32_t address) {
  uint32_t top = cpu->privilegeMode == MODE_IRQ ? irqStack : gameStack;
  return address < top && address >= (uint32_t)cpu->gprs[ARM_SP] - PUSH_BYTES;
}

static bool setsUpDma(uint32_t address) {
  uint32_t offset = address - (IO << 24);
  return offset >= DMA_REGISTERS && offset < DMA_REGISTERS_END && (offset - DMA_REGISTERS) % DMA_STRIDE < DMA_CONTROL;
}

static void checkUnguarded(uint32_t address, bool isStore, const uint8_t *use) {
  unsigned width = cpu->executionMode == MODE_THUMB ? 2 : 4;
  if (currentPc() - clearedAt > UNGUARDED_INSTRUCTIONS * width) return;
  bool isShared = use && *use & (isStore ? READ | WRITTEN : WRITTEN);
  if (!isShared && !(isStore && setsUpDma(address))) return;
  fault("interrupt-race", address, "%s just after IME was cleared, when a console can still take an interrupt",
        isShared ? "memory that a handler shares was used" : "a DMA was set up");
  clearedAt = 0;
}

static bool isInBios(void) { return currentPc() >> 24 == 0; }

void checkRace(uint32_t address, bool isStore, uint32_t value) {
  if (betweenInstructions) return;
  if (address == (IO << 24) + IME) {
    if (!isStore || value & 1) clearedAt = 0;
    else if (ioRegister(IME) & 1 && ioRegister(IE) && !cpu->cpsr.i && !isInBios()) clearedAt = currentPc();
  } else if (clearedAt || inHandler) {
    uint8_t *use = handlerUse(address);
    if (clearedAt) checkUnguarded(address, isStore, use);
    if (inHandler && use && !isHandlersStack(address)) *use |= isStore ? WRITTEN : READ;
  }
}
