import { heldFrames, setHeldFrames } from "../graphics/animation-time";
import { uses } from "../graphics/features";
import { effects } from "../graphics/effects";
import { shortcuts } from "../graphics/sprites/shortcuts";
import { enterGroup } from "../language/runtime/task-groups";
import { Fixed } from "../math/fixed";
import { Stage, newStage } from "./stage";

/** One screen of a game, such as its title, a level or a pause menu. Override the methods that it needs. */
export class Scene {
  /** Whether the scene beneath this one is still drawn, though not updated. Its animations stand still. */
  overlay: boolean = false;
  /** @internal The frames that it has spent beneath overlays. */
  _heldFrames: i32 = 0;
  /** @internal Its scripts since it was last entered, in a game that has any. */
  _stage: Stage | null = null;

  /** Called when the scene joins the stack, before its first `update`. */
  enter(): void {}

  /** Called each frame while the scene is on top. */
  update(): void {}

  /** Called each frame while the scene can be seen, after `update`. */
  draw(): void {}

  /** Called when the scene leaves the stack. */
  exit(): void {}
}

const MAX_DEPTH = 8;

/** A stack of scenes. Changes wait for the next `update`, so a scene always finishes the frame that it has begun. */
export class Scenes {
  private readonly entered: StaticArray<Scene | null> = new StaticArray<Scene | null>(MAX_DEPTH);
  private depth: i32 = 0;
  /** The stack as it has been asked to be, and how many scenes at its bottom have stayed since it was entered. */
  private readonly wanted: StaticArray<Scene | null> = new StaticArray<Scene | null>(MAX_DEPTH);
  private wantedDepth: i32 = 0;
  private kept: i32 = 0;
  /** The scene that a fade is leading to. The picture is `darkness / fadeFrames` of the way to black. */
  private awaited: Scene | null = null;
  private darkness: i32 = 0;
  private fadeFrames: i32 = 0;

  /** The scene on top, or null before the first. */
  get current(): Scene | null {
    return this.depth > 0 ? this.entered[this.depth - 1] : null;
  }

  /** Leaves every scene, and enters this one. It may be one of those left, which then starts again. */
  go(scene: Scene): void {
    this.awaited = null;
    while (this.wantedDepth > 0) this.pop();
    this.push(scene);
  }

  /**
   * Like `go`, but first fades to black over `frames`, during which scenes are drawn and not updated. `exit` and `enter`
   * run while the screen is black, so they may take their time. The new scene runs as the picture fades in again.
   */
  fadeTo(scene: Scene, frames: i32 = 16): void {
    frames = max(frames, 1);
    // With nothing to fade out, as at power-on, the picture is black already.
    if (this.wantedDepth == 0) this.darkness = frames;
    else if (this.darkness > 0) this.darkness = (this.darkness * frames) / this.fadeFrames;
    this.fadeFrames = frames;
    this.awaited = scene;
  }

  /** Enters a scene on top of the current one, which waits. */
  push(scene: Scene): void {
    if (this.wantedDepth == MAX_DEPTH) throw new RangeError("push() would stack 9 scenes, but the limit is 8");
    this.wanted[this.wantedDepth++] = scene;
  }

  /** Leaves the scene on top. The one beneath goes on from where it was. */
  pop(): void {
    if (this.wantedDepth == 0) throw new RangeError("pop() found no scene to leave");
    this.wanted[--this.wantedDepth] = null;
    this.kept = min(this.kept, this.wantedDepth);
  }

  /** Makes the changes asked for, updates the scene on top, and draws those that can be seen, from the bottom up. */
  update(): void {
    if (this.fadeFrames > 0) this.advanceFade();
    this.change();
    if (this.depth == 0) return;
    let lowest = this.depth - 1;
    if (this.awaited === null) {
      if (uses.heldFrames) holdAnimations(this.entered[lowest]!._heldFrames);
      updateScene(this.entered[lowest]!);
    }
    while (lowest > 0 && this.entered[lowest]!.overlay) {
      uses.heldFrames = true;
      const beneath = this.entered[--lowest]!;
      beneath._heldFrames++;
    }
    for (let index = lowest; index < this.depth; index++) {
      if (uses.heldFrames) holdAnimations(this.entered[index]!._heldFrames);
      drawScene(this.entered[index]!);
    }
    if (uses.heldFrames) holdAnimations(0);
    if (this.fadeFrames > 0 && this.darkness > 0) effects.fadeToBlack(Fixed.from(this.darkness) / this.fadeFrames);
  }

  private advanceFade(): void {
    const awaited = this.awaited;
    if (awaited === null) this.darkness = max(this.darkness - 1, 0);
    else if (this.darkness < this.fadeFrames) this.darkness++;
    else this.go(awaited);
  }

  /** One scene at a time, because `enter` and `exit` may ask for further changes. */
  private change(): void {
    while (this.depth > this.kept || this.depth < this.wantedDepth) {
      if (this.depth > this.kept) {
        const scene = this.entered[--this.depth]!;
        this.entered[this.depth] = null;
        exitScene(scene, this.current);
      } else {
        const beneath = this.current;
        const scene = this.wanted[this.depth]!;
        this.entered[this.depth] = scene;
        this.kept = ++this.depth;
        enterScene(scene, beneath);
      }
    }
  }
}

function enterScene(scene: Scene, beneath: Scene | null): void {
  const stage = newStage();
  if (stage === null) return scene.enter();
  uses.scripts = true;
  if (beneath !== null) beneath._stage!.isPaused = true;
  scene._stage = stage;
  const before = enterGroup(stage);
  scene.enter();
  enterGroup(before);
  // Its first update is in the same frame as this.
  stage.time--;
}

function exitScene(scene: Scene, beneath: Scene | null): void {
  if (uses.scripts) {
    scene._stage!.end();
    if (beneath !== null) beneath._stage!.resume();
  }
  scene.exit();
}

/** Its scripts go second, so that the press which ends a dialogue cannot also start the next. */
function updateScene(scene: Scene): void {
  if (!uses.scripts) return scene.update();
  const stage = changetype<Stage>(scene._stage);
  stage.time++;
  const before = enterGroup(stage);
  scene.update();
  enterGroup(before);
  stage.update();
}

function drawScene(scene: Scene): void {
  scene.draw();
  if (uses.scripts) changetype<Stage>(scene._stage).draw();
}

/** Puts the animations that are drawn from now on this many frames behind. */
function holdAnimations(frames: i32): void {
  if (frames == heldFrames) return;
  setHeldFrames(frames);
  shortcuts.forgetAnimations();
}

/** The game's scenes. */
export const scenes = new Scenes();
