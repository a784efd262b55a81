import { CONTROLS, type Control } from "../buttons.ts";
import { byId, element } from "../dom.ts";
import { download } from "../download.ts";
import { Player } from "../player.ts";
import { BrowserStore, type GameIdentity } from "./browser-store.ts";
import { fitScreen } from "./fit-screen.ts";
import { listenToTouch } from "./touch.ts";

const NOTICE_MILLISECONDS = 10_000;

/** Runs an exported game's page. `export-start.js` calls it, and shows any error. */
export async function start(): Promise<void> {
  const canvas = byId<HTMLCanvasElement>("screen");
  fitScreen(canvas, byId("stage"));
  showLegend();
  offerFullscreen();
  const [player, rom] = await Promise.all([
    Player.create({ canvas, onNotice: showNotice, onLog: ({ text }) => console.log(text) }),
    download(document.body.dataset.rom!),
  ]);
  const game = JSON.parse(document.body.dataset.game!) as GameIdentity;
  await player.load(rom, new BrowserStore(game));
  byId("message").hidden = true;
  listenToTouch(byId("pad"), player.buttons);
  followFocus();
  offerMute(player, game.name);
}

function offerMute(player: Player, name: string): void {
  const setMuted = (muted: boolean): void => {
    player.muted = muted;
    byId("mute").ariaPressed = String(muted);
  };
  const item = `cartwright-muted:${name}`;
  byId("mute").addEventListener("click", () => {
    setMuted(!player.muted);
    unlessBlocked(() => localStorage.setItem(item, String(player.muted)));
  });
  unlessBlocked(() => setMuted(localStorage.getItem(item) === "true"));
}

function unlessBlocked(useStorage: () => void): void {
  try {
    useStorage();
  } catch {
    // The choice then lasts until the page closes.
  }
}

function showLegend(): void {
  const isArrow = ({ codes }: Control): boolean => codes[0].startsWith("Arrow");
  const arrows = CONTROLS.filter(isArrow).map(({ keys }) => keys);
  const entries = [{ button: "Move", keys: arrows.join("") }, ...CONTROLS.filter((control) => !isArrow(control))];
  for (const { button, keys } of entries) {
    const item = element("li", "", `${button}:`, element("kbd", "", keys.split(" ")[0]));
    byId("legend").appendChild(item).title = `${button}: ${keys}`;
  }
}

function showNotice(text: string): void {
  const notice = Object.assign(byId("notice"), { textContent: text, hidden: false });
  // It stays for as long as the tab is not looked at.
  const hideSoon = (): unknown => setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
  if (document.hasFocus()) hideSoon();
  else addEventListener("focus", hideSoon, { once: true });
}

/** An iPhone has no full screen for pages, and the page around an iframe may forbid it. */
function offerFullscreen(): void {
  const button = byId("fullscreen");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  });
}

/** Keys reach an iframe only once it has the focus, which is not taken from the outer page unasked. */
function followFocus(): void {
  const update = (): void => {
    byId("focus-hint").hidden = document.hasFocus();
  };
  addEventListener("focus", update);
  addEventListener("blur", update);
  addEventListener("pointerdown", () => focus());
  update();
}
