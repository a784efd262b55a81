import { writeFileSync } from "node:fs";
import { surfaceListing } from "./listing.ts";
import { readModules } from "./modules.ts";
import { apiReference } from "./reference.ts";
import { brokenPromises, readPromises } from "./released.ts";

const modules = readModules();
const listing = await surfaceListing(modules);
writeFileSync("surface.txt", listing);
writeFileSync("docs/reference/api.md", apiReference(modules));

for (const problem of brokenPromises(listing, readPromises())) {
  console.error(problem);
  process.exitCode = 1;
}
