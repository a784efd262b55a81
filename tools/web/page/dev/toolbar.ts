import { CONTROLS } from "../buttons.ts";
import type { Player } from "../player.ts";
import { keepChoice, readChoice } from "./choices.ts";
import { byId, element } from "../dom.ts";
import { playTestOf } from "./recording.ts";
import type { Sessions } from "./sessions.ts";

export function setPaused(player: Player, paused: boolean): void {
  player.paused = paused;
  byId("pause").ariaPressed = String(paused);
}

function setMuted(player: Player, muted: boolean): void {
  player.muted = muted;
  byId("mute").ariaPressed = String(muted);
  keepChoice("muted", muted ? "1" : undefined);
}

/** Shows whether play is being recorded or replayed. */
export function showTape({ mode, recording }: Sessions): void {
  byId("record").ariaPressed = String(mode === "record");
  byId("replay").ariaPressed = String(mode === "replay");
  for (const id of ["replay", "save-test"]) byId<HTMLButtonElement>(id).disabled = !recording;
}

function offerFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(element("a", ""), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Runs the buttons and the legend below the game. `onJump` is told why, as the game starts again or goes back. */
export function startToolbar(player: Player, sessions: Sessions, onJump: (reason: string) => void): void {
  const restart = (start: Parameters<Sessions["startNextWith"]>[0], reason: string): void => {
    sessions.startNextWith(start);
    void player.restart().then(() => onJump(reason));
  };
  const stopTape = (): void => {
    sessions.stopTape();
    showTape(sessions);
  };
  const actions: Record<string, () => void> = {
    pause: () => setPaused(player, !player.paused),
    mute: () => setMuted(player, !player.muted),
    step() {
      setPaused(player, true);
      player.step();
    },
    rewind() {
      const { paused } = player;
      player.frame = sessions.current!.rewind();
      onJump(`Rewound to frame ${player.frame}`);
      setPaused(player, paused);
      player.step();
    },
    restart: () => restart("power-on", "Restarted"),
    record: () => (sessions.mode === "record" ? stopTape() : restart("record", "Recording, from a blank save")),
    replay: () => (sessions.mode === "replay" ? stopTape() : restart("replay", "Replaying")),
    "save-test": () => offerFile("recording.play.ts", playTestOf(sessions.recording!)),
    "clear-save"() {
      if (!confirm("Erase this game's save, and restart it?")) return;
      sessions.startNextWith("power-on");
      void player.clearSave().then(() => onJump("Save cleared"));
    },
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  setMuted(player, readChoice("muted") !== null);

  for (const { button, keys, gamepad } of CONTROLS) {
    byId("legend").append(element("li", "", element("b", "", button), element("kbd", "", keys), gamepad));
  }
}
