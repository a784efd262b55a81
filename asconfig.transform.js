// asc takes a transform in a subfolder for a package name, so asconfig.json names this file instead.
export { default } from "./dist/compiler/asc/check-sdk.js";
