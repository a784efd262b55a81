import { FRAME_CYCLES } from "../../emulator/timing.ts";
import { byId } from "../../web/page/dom.ts";
import { type Profile, formatCycles, frameRange, playedFrames, shareOfFrame, busiestFrame } from "../profile.ts";
import { showTooltip } from "./tooltip.ts";

const MARGIN = { left: 44, right: 8, top: 16, bottom: 22 };
const LOG_LINES_SHOWN = 4;

/** A bar for each frame's busy cycles. A click or a drag chooses frames, as do the arrow keys. */
export class FramePlot {
  private chosen = new Set<number>();
  private dragStart?: number;
  private readonly magnify = byId<HTMLInputElement>("magnify");

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly profile: Profile,
    onChoose: (frames: number[]) => void,
  ) {
    const span = (event: PointerEvent): number[] => {
      const [from, to] = [this.dragStart!, this.frameAt(event)];
      return frameRange(Math.min(from, to), Math.max(from, to) + 1);
    };
    canvas.onpointerdown = (event): void => {
      canvas.setPointerCapture(event.pointerId);
      this.dragStart = this.frameAt(event);
    };
    canvas.onpointermove = (event): void => {
      showTooltip(event, this.describe(this.frameAt(event)));
      if (this.dragStart !== undefined) this.show(span(event));
    };
    canvas.onpointerup = (event): void => {
      if (this.dragStart !== undefined) onChoose(span(event));
      this.dragStart = undefined;
    };
    canvas.onkeydown = ({ key }): void => {
      const [first] = this.chosen;
      const next = first + (key === "ArrowLeft" ? -1 : key === "ArrowRight" ? 1 : NaN);
      if (next in profile.frames) onChoose([next]);
    };
    this.magnify.onchange = (): void => this.draw();
    new ResizeObserver(() => this.draw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = (): void => this.draw();
  }

  show(frames: readonly number[]): void {
    this.chosen = new Set(frames);
    this.draw();
  }

  private get plotWidth(): number {
    return Math.max(1, this.canvas.clientWidth - MARGIN.left - MARGIN.right);
  }

  /** Where frames are narrower than the pointer, it means the busiest one near it, so that a spike can be hit. */
  private frameAt({ offsetX }: PointerEvent): number {
    const { length } = this.profile.frames;
    const at = (x: number): number =>
      Math.max(0, Math.min(length - 1, Math.floor(((x - MARGIN.left) / this.plotWidth) * length)));
    const reach = this.plotWidth / length < 4 ? 2 : 0;
    return busiestFrame(this.profile, frameRange(at(offsetX - reach), at(offsetX + reach) + 1));
  }

  /** The share of a frame at the top of the plot. */
  private get topPercent(): number {
    if (!this.magnify.checked) return 100;
    const { busyCycles } = this.profile.frames[busiestFrame(this.profile, playedFrames(this.profile))];
    return Math.min(100, 4 * Math.ceil((25 * busyCycles) / FRAME_CYCLES)) || 100;
  }

  private kindOf(index: number): "start-up" | "missed" | "on-time" {
    if (index < this.profile.startUpFrames) return "start-up";
    return this.profile.frames[index].missed ? "missed" : "on-time";
  }

  private describe(index: number): string[] {
    const { busyCycles } = this.profile.frames[index];
    const kind = this.kindOf(index);
    const logged = this.profile.log.filter(({ frame }) => frame === index).slice(0, LOG_LINES_SHOWN);
    return [
      `Frame ${index}${kind === "on-time" ? "" : ` (${kind})`}`,
      `${formatCycles(busyCycles)} cycles, ${shareOfFrame(busyCycles)} of a frame`,
      ...logged.map(({ text }) => `Log: ${text}`),
    ];
  }

  private draw(): void {
    const { canvas, plotWidth, topPercent } = this;
    const { frames, log } = this.profile;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d")!;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const use = (color: string): void => void (pen.fillStyle = style.getPropertyValue(`--${color}`));
    const floor = canvas.clientHeight - MARGIN.bottom;
    const xOf = (frame: number): number => MARGIN.left + (frame / frames.length) * plotWidth;
    const yOf = (cycles: number): number =>
      floor - Math.min(1, (100 * cycles) / FRAME_CYCLES / topPercent) * (floor - MARGIN.top);
    const bar = (index: number, top: number, height: number, leastWidth: number): void => {
      const width = Math.round(xOf(index + 1)) - Math.round(xOf(index));
      pen.fillRect(Math.round(xOf(index)), top, Math.max(leastWidth, width > 5 ? width - 1 : width), height);
    };

    pen.font = `11px ${style.fontFamily}`;
    if (this.chosen.size < frames.length - this.profile.startUpFrames) {
      use("chosen");
      for (const index of this.chosen) bar(index, 0, floor + 6, 3);
    }
    pen.textAlign = "right";
    for (const percent of [0, 1, 2, 3, 4].map((quarters) => (quarters * topPercent) / 4)) {
      const y = Math.round(yOf((FRAME_CYCLES * percent) / 100));
      use("line");
      pen.fillRect(MARGIN.left, y, plotWidth, 1);
      use("faint");
      pen.fillText(`${percent}%`, MARGIN.left - 8, y + 4);
    }
    pen.textAlign = "center";
    const decade = 10 ** Math.floor(Math.log10(Math.max(1, (frames.length * 70) / plotWidth)));
    const tick = [1, 2, 5, 10].map((times) => times * decade).find((step) => xOf(step) - xOf(0) >= 70)!;
    for (let frame = 0; frame < frames.length; frame += tick) pen.fillText(`${frame}`, xOf(frame + 0.5), floor + 18);
    use("text");
    for (const { frame } of log) pen.fillRect(xOf(frame + 0.5) - 1, floor + 2, 2, 4);

    // Missed frames come last, so that no neighbour hides one.
    for (const kind of ["on-time", "start-up", "missed"]) {
      use(kind);
      frames.forEach(({ busyCycles }, index) => {
        if (this.kindOf(index) !== kind) return;
        bar(index, yOf(busyCycles), floor - yOf(busyCycles), kind === "missed" ? 2 : 1);
        if (kind === "missed") bar(index, MARGIN.top - 10, 6, 2);
      });
    }
    if (topPercent < 100) return;
    use("missed");
    for (let x = 0; x < plotWidth - 5; x += 9) pen.fillRect(MARGIN.left + x, MARGIN.top, 5, 1);
  }
}
