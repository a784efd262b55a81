// Node's module hooks for play tests, which must run in a project that has installed nothing.
import type { InitializeHook, ResolveHook } from "node:module";

let driverUrl: string;

export const initialize: InitializeHook<string> = (url) => {
  driverUrl = url;
};

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  // Another copy, in the project's node_modules, would keep its own list of tests.
  const resolved = await nextResolve(specifier === "cartwright/play" ? driverUrl : specifier, context);
  // Without "type": "module" in package.json, a .ts file would be taken for CommonJS.
  const isOwnSource = /\.ts($|\?)/.test(resolved.url) && !resolved.url.includes("/node_modules/");
  return isOwnSource ? { ...resolved, format: "module" } : resolved;
};
