import { checkLimit, imageSizeCheck, limits } from "../../limits.ts";
import { rgba, type Color } from "../../models/color.ts";
import { whyNotThatFormat } from "../file-types.ts";
import { broken, ByteReader } from "./byte-reader.ts";
import type { AsepriteDocument, Cel } from "./document.ts";

const FILE_MAGIC = 0xa5e0;
const FRAME_MAGIC = 0xf1fa;
const PALETTE_SIZE = 256;
const [OLD_PALETTE, OLD_6_BIT_PALETTE, PALETTE] = [0x0004, 0x0011, 0x2019];
const [RAW_CEL, LINKED_CEL, COMPRESSED_CEL, TILEMAP_CEL] = [0, 1, 2, 3];

type ChunkReader = (chunk: ByteReader, document: AsepriteDocument) => void;

/** Other chunks, such as colour profiles and user data, do not change the picture. */
const chunkReaders = new Map<number, ChunkReader>([
  [0x2004, readLayer],
  [0x2005, readCel],
  [0x2018, readTags],
  [0x2022, readSlice],
  [0x2023, readTileset],
]);

export function parseAseprite(bytes: Buffer, file: string, checkSize = imageSizeCheck(file)): AsepriteDocument {
  if (bytes.length < 6 || bytes.readUInt16LE(4) !== FILE_MAGIC) {
    broken(whyNotThatFormat(bytes), file);
  }
  const reader = new ByteReader(bytes, file);
  const header = reader.take(128);
  const [frameCount, width, height, depth, flags, , speed] = [6, 8, 10, 12, 14, 16, 18].map((at) =>
    header.readUInt16LE(at),
  );
  if (frameCount * width * height === 0 || ![8, 16, 32].includes(depth)) broken("its header is damaged", file);
  checkSize(width, height);
  checkLimit("The number of frames", frameCount, limits.frames, { file }, "Split the file into several.");
  const document: AsepriteDocument = {
    file,
    width,
    height,
    bytesPerPixel: depth / 8,
    transparentIndex: header[28],
    hasLayerOpacity: (flags & 1) !== 0,
    blendsGroups: (flags & 2) !== 0,
    layers: [],
    frames: [],
    tags: [],
    slices: [],
    tilesets: new Map(),
  };

  let chunkCount = 0;
  let hasNewPalette = false;
  while (document.frames.length < frameCount) {
    const block = reader.block();
    if (block.u16() !== FRAME_MAGIC) broken(`frame ${document.frames.length} is damaged`, file);
    const [shortCount, milliseconds, , longCount] = [block.u16(), block.u16(), block.u16(), block.u32()];
    const palette = [...(document.frames.at(-1)?.palette ?? [])];
    document.frames.push({ milliseconds: milliseconds || speed, cels: new Map(), palette });
    for (let left = longCount || shortCount; left > 0; left--) {
      checkLimit("The number of cels and other parts", ++chunkCount, limits.asepriteChunks, { file }, "Merge layers.");
      const chunk = block.block();
      const type = chunk.u16();
      hasNewPalette ||= type === PALETTE;
      if (type === PALETTE) readPalette(chunk, palette);
      else if (type !== OLD_PALETTE && type !== OLD_6_BIT_PALETTE) chunkReaders.get(type)?.(chunk, document);
      else if (!hasNewPalette) readOldPalette(chunk, palette, type === OLD_PALETTE ? 255 : 63);
    }
  }
  return document;
}

function readPalette(chunk: ByteReader, palette: Color[]): void {
  const [, first, last] = [chunk.u32(), chunk.u32(), chunk.u32(), chunk.skip(8)];
  for (let index = first; index <= Math.min(last, PALETTE_SIZE - 1); index++) {
    const hasName = chunk.u16() & 1;
    palette[index] = rgba(chunk.u8(), chunk.u8(), chunk.u8(), chunk.u8());
    if (hasName) chunk.text();
  }
}

function readOldPalette(chunk: ByteReader, palette: Color[], brightest: number): void {
  const channel = (): number => Math.round(((chunk.u8() & brightest) * 255) / brightest);
  for (let packets = chunk.u16(), index = 0; packets > 0 && index < PALETTE_SIZE; packets--) {
    index += chunk.u8();
    const end = index + (chunk.u8() || PALETTE_SIZE);
    while (index < end) palette[index++] = rgba(channel(), channel(), channel());
  }
}

function readLayer(chunk: ByteReader, { file, layers, hasLayerOpacity }: AsepriteDocument): void {
  const [flags, type, level, , blendMode] = [chunk.u16(), chunk.u16(), chunk.u16(), chunk.skip(4), chunk.u16()];
  const [opacity, , name] = [chunk.u8(), chunk.skip(3), chunk.text()];
  const location = { file, detail: `layer ${JSON.stringify(name)}` };
  checkLimit("The number of layers", layers.length + 1, limits.asepriteLayers, location, "Merge some.");
  checkLimit("The nesting of groups", level, limits.nesting, location, "Use fewer groups inside groups.");
  const previous = layers.at(-1);
  if (type > 2 || level > (previous ? previous.level + Number(previous.isGroup) : 0)) {
    broken(`${location.detail} is damaged`, file);
  }
  const isBackground = (flags & 8) !== 0;
  layers.push({
    name,
    isGroup: type === 1,
    visible: (flags & 1) !== 0 && (flags & 64) === 0,
    isBackground,
    level,
    blendMode,
    opacity: hasLayerOpacity && !isBackground ? opacity : 255,
    tileset: type === 2 ? chunk.u32() : undefined,
  });
}

function readCel(chunk: ByteReader, { file, frames, layers }: AsepriteDocument): void {
  const [layer, x, y, opacity] = [chunk.u16(), chunk.i16(), chunk.i16(), chunk.u8()];
  const [type, zIndex] = [chunk.u16(), chunk.i16(), chunk.skip(5)];
  const content = readContent(chunk, type, (frame) => frames[frame]?.cels.get(layer));
  if (!content || layer >= layers.length) broken(`a cel of frame ${frames.length - 1} is damaged`, file);
  frames.at(-1)!.cels.set(layer, { x, y, opacity, zIndex, content });
}

function readContent(
  chunk: ByteReader,
  type: number,
  celIn: (frame: number) => Cel | undefined,
): Cel["content"] | undefined {
  if (type === LINKED_CEL) return celIn(chunk.u16())?.content;
  const size = { width: chunk.u16(), height: chunk.u16(), compressed: type !== RAW_CEL };
  if (type === RAW_CEL || type === COMPRESSED_CEL) return { ...size, data: chunk.take(chunk.remaining) };
  if (type !== TILEMAP_CEL || chunk.u16() !== 32) return undefined;
  const tileMasks = { id: chunk.u32(), horizontal: chunk.u32(), vertical: chunk.u32(), diagonal: chunk.u32() };
  chunk.skip(10);
  return { ...size, tileMasks, data: chunk.take(chunk.remaining) };
}

function readTags(chunk: ByteReader, { file, tags }: AsepriteDocument): void {
  const [count] = [chunk.u16(), chunk.skip(8)];
  checkLimit("The number of tags", tags.length + count, limits.frames, { file }, "Split the file into several.");
  for (let index = 0; index < count; index++) {
    const [from, to, direction, repeat] = [chunk.u16(), chunk.u16(), chunk.u8(), chunk.u16(), chunk.skip(10)];
    tags.push({ name: chunk.text(), from, to, reversed: (direction & 1) !== 0, pingPong: direction >= 2, repeat });
  }
}

function readSlice(chunk: ByteReader, { file, slices }: AsepriteDocument): void {
  const [count, flags, , name] = [chunk.u32(), chunk.u32(), chunk.skip(4), chunk.text()];
  const [hasCenter, hasPivot] = [(flags & 1) !== 0, (flags & 2) !== 0];
  checkLimit("The number of a slice's keys", count, limits.frames, { file }, "Make the slice again.");
  const keys = Array.from({ length: count }, () => {
    const [frame, x, y, width, height] = [chunk.u32(), chunk.i32(), chunk.i32(), chunk.i32(), chunk.i32()];
    const [centerX, centerY, centerWidth, centerHeight] = hasCenter
      ? [chunk.i32(), chunk.i32(), chunk.i32(), chunk.i32()]
      : [0, 0, width, height];
    const [pivotX, pivotY] = hasPivot ? [chunk.i32(), chunk.i32()] : [0, 0];
    return { frame, box: { x, y, width, height, pivotX, pivotY, centerX, centerY, centerWidth, centerHeight } };
  });
  slices.push({ name, hasPivot, keys });
}

function readTileset(chunk: ByteReader, { file, tilesets }: AsepriteDocument): void {
  const [id, flags, count, width, tileHeight] = [chunk.u32(), chunk.u32(), chunk.u32(), chunk.u16(), chunk.u16()];
  const [, name] = [chunk.skip(16), chunk.text()];
  if (width * tileHeight === 0) broken(`tileset ${JSON.stringify(name)} is damaged`, file);
  if (flags & 1) chunk.skip(8);
  const data = flags & 2 ? chunk.take(chunk.u32()) : undefined;
  tilesets.set(id, { name, tileHeight, column: data && { width, height: tileHeight * count, data, compressed: true } });
}
