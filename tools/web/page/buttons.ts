/** In the order of their bits in KEYINPUT. */
const BUTTONS = ["A", "B", "Select", "Start", "Right", "Left", "Up", "Down", "R", "L"] as const;
export type Button = (typeof BUTTONS)[number];

export interface Control {
  button: Button;
  /** The keys and the gamepad's buttons, as a legend names them. */
  keys: string;
  gamepad: string;
  /** Values of `KeyboardEvent.code`. */
  codes: readonly string[];
  /** Button numbers in the standard gamepad layout. */
  padButtons: readonly number[];
}

/** The keys are those of desktop mGBA, with Space added. */
export const CONTROLS: readonly Control[] = [
  { button: "Up", keys: "↑", gamepad: "Up", codes: ["ArrowUp"], padButtons: [12] },
  { button: "Down", keys: "↓", gamepad: "Down", codes: ["ArrowDown"], padButtons: [13] },
  { button: "Left", keys: "←", gamepad: "Left", codes: ["ArrowLeft"], padButtons: [14] },
  { button: "Right", keys: "→", gamepad: "Right", codes: ["ArrowRight"], padButtons: [15] },
  { button: "A", keys: "X or Space", gamepad: "Bottom or top", codes: ["KeyX", "Space"], padButtons: [0, 3] },
  { button: "B", keys: "Z", gamepad: "Right or left", codes: ["KeyZ"], padButtons: [1, 2] },
  { button: "L", keys: "A", gamepad: "Left shoulder", codes: ["KeyA"], padButtons: [4, 6] },
  { button: "R", keys: "S", gamepad: "Right shoulder", codes: ["KeyS"], padButtons: [5, 7] },
  { button: "Start", keys: "Enter", gamepad: "Start", codes: ["Enter", "NumpadEnter"], padButtons: [9] },
  { button: "Select", keys: "Backspace", gamepad: "Select", codes: ["Backspace"], padButtons: [8] },
];

export function maskOf(...buttons: Button[]): number {
  return buttons.reduce((mask, button) => mask | (1 << BUTTONS.indexOf(button)), 0);
}

export function buttonsIn(mask: number): Button[] {
  return BUTTONS.filter((button) => mask & maskOf(button));
}

/** The directions that a stick or a thumb presses, in eight sectors. `x` and `y` run from -1 to 1, `y` downwards. */
export function directionMask(x: number, y: number, deadZone: number): number {
  const distance = Math.hypot(x, y);
  if (distance < deadZone) return 0;
  // Diagonals get 30 degrees and straight directions 60, since a diagonal is more often pressed by mistake.
  const along = (offset: number, less: Button, more: Button): number =>
    Math.abs(offset) < distance / 2 ? 0 : maskOf(offset < 0 ? less : more);
  return along(x, "Left", "Right") | along(y, "Up", "Down");
}

/** What each key, finger or gamepad holds. */
export class HeldButtons {
  private readonly bySource = new Map<string, number>();
  private pressed = 0;

  set(source: string, mask: number): void {
    this.pressed |= mask & ~(this.bySource.get(source) ?? 0);
    if (mask) this.bySource.set(source, mask);
    else this.bySource.delete(source);
  }

  releaseAll(): void {
    this.bySource.clear();
  }

  /** The buttons for the next frame, which include any that were pressed and released since the last. */
  take(): number {
    let mask = this.pressed;
    this.pressed = 0;
    for (const held of this.bySource.values()) mask |= held;
    // A console's pad cannot press opposite directions, so games need not expect them.
    for (const pair of [maskOf("Left", "Right"), maskOf("Up", "Down")]) if ((mask & pair) === pair) mask &= ~pair;
    return mask;
  }
}
