// Runs frames and accounts for their cycles. A frame ends where VBlank begins.
#include "host.h"

#include <mgba/core/timing.h>
#include <string.h>

// One frame takes milliseconds. Should mGBA ever spin inside one, the watchdog ends the process.
enum { STUCK_SECONDS = 60 };

color_t finishedPixels[SCREEN_WIDTH * SCREEN_HEIGHT];

bool betweenInstructions;

static bool stopped, frameEnded, missed;
static uint64_t frameStart;
static uint32_t idleCycles, dmaCycles, timedDmaCycles;
static void (*processEvents)(struct ARMCore *);
static void (*serviceDma)(struct mTiming *, void *, uint32_t);

// mGBA's clock wraps every 256 seconds; the distance from the frame's start does not.
static uint32_t now(void) { return mTimingCurrentTime(&gba->timing); }
static uint32_t cyclesIntoFrame(void) { return now() - (uint32_t)frameStart; }
uint64_t currentCycle(void) { return frameStart + cyclesIntoFrame(); }

static void countDma(struct mTiming *timing, void *board, uint32_t late) {
  static uint32_t previous;
  static bool wasTimed;
  if (gba->cpuBlocked) dmaCycles += now() - previous;
  if (gba->cpuBlocked && wasTimed) timedDmaCycles += now() - previous;
  previous = now();
  wasTimed = GBADMARegisterGetTiming(gba->memory.dma[gba->memory.activeDMA].reg) != GBA_DMA_TIMING_NOW;
  serviceDma(timing, board, late);
}

// All the time for which the CPU is halted passes inside this call.
static void countIdle(struct ARMCore *processor) {
  bool halted = processor->halted;
  uint32_t before = now();
  dmaCycles = timedDmaCycles = 0;
  betweenInstructions = true;
  processEvents(processor);
  betweenInstructions = false;
  if (halted) idleCycles += now() - before - dmaCycles;
}

static void onVBlank(void *context) {
  (void)context;
  frameEnded = true;
  checkSpritesAtVBlank();
  // A handler that wakes the CPU just now does not make a game late that has already gone to sleep in this frame.
  missed = !cpu->halted && !(isWaitingForVBlank() && idleCycles);
}

void watchTime(void) {
  processEvents = cpu->irqh.processEvents;
  cpu->irqh.processEvents = countIdle;
  serviceDma = gba->memory.dmaEvent.callback;
  gba->memory.dmaEvent.callback = countDma;
  core->addCoreCallbacks(core, &(struct mCoreCallbacks){.videoFrameEnded = onVBlank});
}

void stopRunning(void) {
  stopped = true;
  // Leaves mGBA's loop once the current instruction, or DMA unit, is done.
  if (gba->performingDMA) gba->earlyExit = true;
  else cpu->nextEvent = cpu->cycles;
}

static uint32_t busyClock(void) { return now() - idleCycles; }
static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static void profileEvents(void) {
  uint32_t pc = nextPc(), before = busyClock();
  countIdle(cpu);
  uint32_t cycles = busyClock() - before, dma = least(dmaCycles, cycles), timed = least(timedDmaCycles, dma);
  charge(TIMED_DMA_PATH, pc + 1, timed, 0);
  charge(currentPath(), pc + 1, dma - timed, 0);
  noticeInterrupt(pc);
  charge(currentPath(), nextPc(), cycles - dma, 0);
}

static void profileInstruction(void) {
  uint32_t pc = nextPc(), before = busyClock();
  bool thumb = cpu->executionMode == MODE_THUMB, irqMode = cpu->privilegeMode == MODE_IRQ;
  core->step(core);
  charge(currentPath(), pc, busyClock() - before, 1);
  noticeJump(pc, thumb, irqMode);
}

static void finishFrame(void) {
  if (profiling) printProfile();
  printf("frame %u %d\n", cyclesIntoFrame() - idleCycles, missed);
  frameStart = currentCycle();
  idleCycles = 0;
  frameEnded = false;
  memcpy(finishedPixels, drawnPixels, sizeof finishedPixels);
}

void runFrames(uint32_t count) {
  hostAccess = stopped = false;
  for (; count && !stopped; count--) {
    setWatchdog(STUCK_SECONDS);
    while (!frameEnded && !stopped) {
      if (!profiling) core->runLoop(core);
      else if (cpu->cycles >= cpu->nextEvent) profileEvents();
      else profileInstruction();
    }
    if (frameEnded) finishFrame();
  }
  setWatchdog(0);
  hostAccess = true;
}
