import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../../mgba/mgba.ts";

/** From this many of the display's pixels to a CSS pixel, columns of uneven width are too fine to see. */
const DENSE_DISPLAY = 2;

/** Keeps the canvas centred in `stage`, as large as it can be with every pixel of the game the same size. */
export function fitScreen(canvas: HTMLCanvasElement, stage: HTMLElement): void {
  const fit = (): void => {
    const [width, height] = [stage.clientWidth * devicePixelRatio, stage.clientHeight * devicePixelRatio];
    const largest = Math.min(width / SCREEN_WIDTH, height / SCREEN_HEIGHT);
    // Rounding down from below 2 could leave most of a small frame empty.
    const scale = devicePixelRatio >= DENSE_DISPLAY || largest < 2 ? largest : Math.floor(largest);
    const css = (pixels: number): string => `${Math.floor(pixels) / devicePixelRatio}px`;
    Object.assign(canvas.style, {
      width: css(SCREEN_WIDTH * scale),
      height: css(SCREEN_HEIGHT * scale),
      left: css((width - SCREEN_WIDTH * scale) / 2),
      top: css((height - SCREEN_HEIGHT * scale) / 2),
    });
  };
  new ResizeObserver(fit).observe(stage);
}
