import { createRequire } from "node:module";

// `zlib.crc32` needs Node 20.15. This package's typings for `import` are broken.
const { unsigned } = createRequire(import.meta.url)("buffer-crc32") as { unsigned: (data: Buffer | string) => number };

export const crc32: (data: Buffer | string) => number = unsigned;
