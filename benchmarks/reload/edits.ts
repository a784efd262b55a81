import { PNG } from "pngjs";

/** Gives a file's new content. Each round's differs from all before, so no cache has seen it. */
export interface Edit {
  file: string;
  apply(content: Buffer, round: number): Uint8Array | string;
}

function replacing(file: string, pattern: RegExp, replacement: (round: number) => string): Edit {
  return {
    file,
    apply(content, round) {
      if (!pattern.test(content.toString())) throw new Error(`${file} no longer matches ${pattern}`);
      return content.toString().replace(pattern, replacement(round));
    },
  };
}

function recolouring(file: string): Edit {
  return {
    file,
    apply(content) {
      const picture = PNG.sync.read(content);
      for (let at = 0; at < picture.data.length; at += 4) picture.data[at] += 24;
      return PNG.sync.write(picture);
    },
  };
}

/** Changes one sample of a WAV file. */
function retouching(file: string): Edit {
  return {
    file,
    apply: (content, round) => content.map((byte, at) => (at === content.length - 64 * round - 1 ? byte ^ 0x40 : byte)),
  };
}

export const CODE_EDITS: Record<string, Edit> = {
  "a constant": replacing("src/world/hero.ts", /(?<=jumpSpeed = )[\d.]+/, (round) => `${5 + round / 8}`),
  "a statement": replacing(
    "src/world/hero.ts",
    /this\.stunned\.update\(\);/,
    (round) => `if (this.y > ${900 + round}) this.age = 0;\n$&`,
  ),
};

export const ASSET_EDITS: Record<string, Edit> = {
  "a sprite": recolouring("assets/sprites/heart.png"),
  "a level": replacing("assets/levels/mosswood.tmx", /(?<=<object [^>]*? x=")[\d.]+/, (round) => `${32 + round}`),
  "a sound": retouching("assets/sounds/hit.wav"),
};

export const MODULE_EDIT: Edit = replacing("room7.ts", /(?<=value: )\d+/, (round) => `${100 + round}`);
