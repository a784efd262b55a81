// What a game imports. The story folder is TypeScript, as a game is, so asc and packages for it see index.ts alone.
export * from "./index";
export { Dialogue, type Speaker, dialogue } from "./story/dialogue";
export { type Choice, type Chosen, type MenuItem, type MenuOptions, menu } from "./story/menu";
export { Script, cutscene } from "./story/script";
export { Theme, theme } from "./story/theme";
export { wait } from "./story/wait";
