import { defineConfig } from "vitest/config";

/** These replace modules, so each needs a process of its own. */
const MOCKING = ["tests/project/build.test.ts"];

export default defineConfig({
  // Vite cannot read that file, which only makes Node load TypeScript sooner.
  resolve: { alias: [{ find: /^.*\/typescript\.cts$/, replacement: "typescript" }] },
  test: {
    setupFiles: ["tests/support/each-file.ts"],
    // Most tests compile a ROM, and share the machine with others that do.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: "100%",
    projects: [
      // A compiler that is loaded and warm is several times as fast as a new one.
      { extends: true, test: { name: "shared", include: ["tests/**/*.test.ts"], exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: "isolated", include: MOCKING } },
    ],
  },
});
