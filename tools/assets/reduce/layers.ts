import type { Layer } from "../models/level.ts";

/** Splits layers into runs of neighbours that can share a background. */
export function runsOf(layers: readonly Layer[]): Layer[][] {
  const runs: Layer[][] = [];
  layers.forEach((layer, index) => {
    if (index > 0 && canShareBackground(layers[index - 1], layer)) runs.at(-1)!.push(layer);
    else runs.push([layer]);
  });
  return runs;
}

/** Whether two layers move alike and lie on the same side of the sprites, and a game sets the tiles of neither. */
export function canShareBackground(a: Layer, b: Layer): boolean {
  if (a.atlas || b.atlas) return false;
  return a.parallaxX === b.parallaxX && a.parallaxY === b.parallaxY && a.foreground === b.foreground;
}

/**
 * Gives the neighbours that move most alike one parallax, until there are only `limit` runs. The picture with the
 * camera at the top-left corner is unchanged, and a layer that moves with the level always keeps to it.
 */
export function alignParallax(layers: readonly Layer[], limit: number): Layer[] {
  const runs = runsOf(layers);
  if (runs.length <= limit) return [...layers];
  const gaps = runs.slice(1).map(([front], index) => {
    const [back] = runs[index];
    if (back.foreground !== front.foreground) return Infinity;
    const gap = Math.hypot(back.parallaxX - front.parallaxX, back.parallaxY - front.parallaxY);
    // Scenery that is fixed to the level may be taken for ground, so that join comes last.
    return movesWithLevel(back) || movesWithLevel(front) ? gap + 1 : gap;
  });
  const seam = gaps.indexOf(Math.min(...gaps));
  const joined = [...runs[seam], ...runs[seam + 1]];
  const { parallaxX, parallaxY } = joined.find(movesWithLevel) ?? joined[0];
  runs.splice(
    seam,
    2,
    joined.map((layer) => ({ ...layer, parallaxX, parallaxY })),
  );
  return alignParallax(runs.flat(), limit);
}

export function movesWithLevel(layer: Layer): boolean {
  return layer.parallaxX === 1 && layer.parallaxY === 1;
}
