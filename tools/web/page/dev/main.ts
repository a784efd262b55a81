import { overflowIn } from "../../../mgba/overflow.ts";
import { Player } from "../player.ts";
import { byId } from "../dom.ts";
import { GameLog } from "./game-log.ts";
import { type Situation, isOptimisedWaiting, showHeadline } from "./headline.ts";
import { startInspector } from "./inspector.ts";
import { ProblemLists } from "./problem-lists.ts";
import { ServerStore } from "./server-store.ts";
import { Sessions } from "./sessions.ts";
import type { Status } from "./status.ts";
import { setPaused, showTape, startToolbar } from "./toolbar.ts";

const RECONNECT_MILLISECONDS = 500;

const situation: Situation = { isConnected: false, hasCrashed: false };
const log = new GameLog();
const problemLists = new ProblemLists();
const sessions = new Sessions();
const player: Player = await Player.create({
  canvas: byId<HTMLCanvasElement>("screen"),
  onLog(line, isCrash) {
    log.add(line, player.frame, isCrash);
    const overflow = overflowIn(line);
    if (overflow) problemLists.addOverflow(overflow);
    if (isCrash) update({ hasCrashed: true });
  },
  onNotice: warn,
  director: sessions,
});
let saves: ServerStore | undefined;
let swaps = Promise.resolve();

startToolbar(player, sessions, beginRun);
startInspector(() => player.snapshot());
byId("run-optimised").addEventListener("click", () => swap(true));
connect();

function update(change: Partial<Situation>): void {
  showHeadline(Object.assign(situation, change));
}

function warn(text: string): void {
  log.add({ level: "warn", text }, player.frame);
}

function beginRun(reason: string): void {
  log.divide(reason);
  problemLists.beginRun();
  setPaused(player, false);
  showTape(sessions);
  update({ hasCrashed: false });
}

function connect(): void {
  const events = new EventSource("events");
  const reconnect = (): void => {
    events.close();
    document.onvisibilitychange = null;
    setTimeout(connect, RECONNECT_MILLISECONDS);
  };
  // A browser allows six connections to one address, so forgotten tabs must not each keep one open.
  const leaveIfHidden = (): void => (document.hidden ? reconnect() : undefined);
  document.onvisibilitychange = leaveIfHidden;
  events.addEventListener("message", ({ data }: MessageEvent<string>) => {
    leaveIfHidden();
    receive(JSON.parse(data) as Status);
  });
  // Left to themselves, browsers retry slowly, and give up after some kinds of failure.
  events.addEventListener("error", () => {
    update({ isConnected: false });
    reconnect();
  });
}

function receive(status: Status): void {
  // Another game has taken the port.
  if (situation.status && situation.status.project.id !== status.project.id) return location.reload();
  update({ status, isConnected: true });
  problemLists.show(status);
  swap(false);
}

function swap(isAsked: boolean): void {
  swaps = swaps
    .then(() => swapIfStale(isAsked))
    .catch((error: unknown) => warn(`Cannot load the new ROM: ${String(error)}`));
}

/** An optimised ROM waits to be asked for, since it would interrupt play to change nothing that shows. */
async function swapIfStale(isAsked: boolean): Promise<void> {
  const { rom, project } = situation.status!;
  if (!rom) return;
  if (rom.digest !== situation.runningDigest && (isAsked || !isOptimisedWaiting(situation))) {
    const response = await fetch("game.gba");
    // A later build has ended meanwhile, and its status is on the way.
    if (response.headers.get("ETag") !== `"${rom.digest}"`) return;
    const bytes = new Uint8Array(await response.arrayBuffer());
    await player.load(bytes, (saves ??= new ServerStore(project.id)));
    situation.runningDigest = rom.digest;
    byId<HTMLFieldSetElement>("game-controls").disabled = false;
    beginRun(`Build ${rom.number}`);
  }
  document.documentElement.dataset.build = String(rom.number);
}
