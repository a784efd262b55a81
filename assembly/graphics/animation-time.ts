import { frameCount } from "../system/frame";
import { uses } from "./features";

/** The frames that what is being drawn has spent standing still, as under a pause menu. */
export let heldFrames: i32 = 0;

export function setHeldFrames(frames: i32): void {
  heldFrames = frames;
}

/** The time by which animations play when they are drawn directly. */
export function animationTime(): i32 {
  return uses.heldFrames ? frameCount() - heldFrames : frameCount();
}
