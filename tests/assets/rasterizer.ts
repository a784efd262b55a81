// Tiled's own renderer, as an oracle where it is installed (Debian's `tiled` package).
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { draw } from "./art.ts";

const run = (...options: string[]) =>
  spawnSync("tmxrasterizer", options, { env: { ...process.env, QT_QPA_PLATFORM: "offscreen" }, encoding: "utf8" });

export const hasRasterizer = run("--help").status === 0;

/** Draws a map's tile and image layers, and some object layers, over black. It writes a PNG beside the map. */
export function rasterize(map: string, hidden: string[] = [], shownObjects: string[] = []) {
  const text = readFileSync(map, "utf8");
  const objectLayers = map.endsWith(".tmx")
    ? [...text.matchAll(/<objectgroup [^>]*name="([^"]*)"/g)].map((match) => match[1])
    : objectLayersOf(JSON.parse(text));
  const result = run(
    "--no-smoothing",
    ...[...objectLayers.filter((name) => !shownObjects.includes(name)), ...hidden].flatMap((name) => [
      "--hide-layer",
      name,
    ]),
    map,
    `${map}.png`,
  );
  if (result.status !== 0) throw new Error(result.stderr);
  return overBlack(PNG.sync.read(readFileSync(`${map}.png`)));
}

export function overBlack({ width, height, data }: PNG) {
  return draw(width, height, (x, y) => {
    const at = (y * width + x) * 4;
    const channel = (index: number) => Math.round((data[at + index] * data[at + 3]) / 255) >> 3;
    return channel(0) + channel(1) * 32 + channel(2) * 1024;
  });
}

function objectLayersOf(holder): string[] {
  return holder.type === "objectgroup" ? [holder.name] : (holder.layers ?? []).flatMap(objectLayersOf);
}
