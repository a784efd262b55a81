import { missedFramesFrom } from "../../emulator/timing.ts";
import {
  type Report,
  formatCycles,
  frameRange,
  listRuns,
  meanCycles,
  playedFrames,
  shareOfFrame,
  worstFrames,
} from "../profile.ts";
import { byId, element } from "../../web/page/dom.ts";
import { FlameGraph } from "./flame-graph.ts";
import { FramePlot } from "./frame-plot.ts";
import { FunctionTable } from "./function-table.ts";

const packed = Uint8Array.from(atob(byId("data").textContent), (character) => character.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const { title, profile, errors } = (await new Response(unpacked).json()) as Report;

const played = playedFrames(profile);
const missed = missedFramesFrom(profile.frames, profile.startUpFrames);
const worst = worstFrames(profile);
const startUp = frameRange(0, profile.startUpFrames);

const plot = new FramePlot(byId("plot"), profile, choose);
const flames = new FlameGraph(byId("flames"), profile);
const table = new FunctionTable(profile, (id) => flames.mark(id));

function choose(frames: readonly number[], card?: HTMLElement): void {
  for (const other of byId("cards").children) other.ariaPressed = String(other === card);
  const which = frames.length === 1 ? `Frame ${frames[0]}` : `Mean of frames ${listRuns(frames, 8)}`;
  const mean = meanCycles(profile, frames);
  byId("chosen").textContent = `${which}: ${formatCycles(mean)} cycles, ${shareOfFrame(mean)} of a frame`;
  for (const view of [plot, flames, table]) view.show(frames);
}

function addCard(heading: string, figure: string, note: string, frames: readonly number[]): HTMLButtonElement {
  const parts = [element("span", "", heading), element("strong", "", figure), element("small", "", note)];
  const card = byId("cards").appendChild(element("button", "", ...parts));
  card.disabled = frames.length === 0;
  card.onclick = (): void => choose(frames, card);
  return card;
}

document.title = `${title}: profile`;
byId("title").textContent = title;
byId("length").textContent = `${formatCycles(profile.frames.length)} frames`;
byId("errors").append(...errors.map((text) => element("pre", "", text)));
for (const { warning, pictures } of profile.overflows)
  byId("errors").append(element("pre", "", `${pictures} × ${warning}`));
const [mean, most] = [meanCycles(profile, played), profile.frames[worst[0]].busyCycles];
const first = addCard("Mean frame", shareOfFrame(mean), `${formatCycles(mean)} cycles`, played);
if (missed.length === 0) {
  addCard("Worst frame", shareOfFrame(most), `${formatCycles(most)} cycles, in frame ${worst[0]}`, worst);
} else {
  const length = `${worst.length} frame${worst.length === 1 ? "" : "s"}`;
  addCard("Worst frame", length, `The longest stall, from frame ${worst[0]}`, worst);
}
const missedNote = missed.length > 0 ? listRuns(missed, 4) : "Every frame was on time";
addCard("Missed frames", `${missed.length}`, missedNote, missed).classList.toggle("alarming", missed.length > 0);
addCard("Start-up frames", `${startUp.length}`, "Until the game first waits", startUp);
first.click();
