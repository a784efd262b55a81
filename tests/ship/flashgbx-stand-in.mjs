#!/usr/bin/env node
// Behaves as FlashGBX's command line does, with a file for a cartridge. STAND_IN is the situation to act out.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

const { version = 4, device = true, blank = false, outcome = "verified", cartridge } = JSON.parse(process.env.STAND_IN);
const text = { type: "string" };
const flag = { type: "boolean" };
const options = { cli: flag, help: flag, mode: text, action: text, "device-port": text, "flashcart-type": text };
Object.assign(options, { "ignore-bad-header": flag }, version >= 5 && { language: text });
const { values, positionals } = parseArgs({ options, allowPositionals: true });

function stop(message) {
  console.log(`\u001b[91m${message}\u001b[0m`);
  process.exit(version >= 5 ? 1 : 0);
}

if (values.help) {
  console.log(Object.keys(options).map((name) => `--${name}`));
  process.exit(0);
}
if (!values.cli || values.mode !== "agb" || values.action !== "flash-rom") process.exit(2);
if (!device) stop("No devices found.");
if (blank && !values["ignore-bad-header"]) stop("Invalid data was detected");
console.log("Port %s, type %s. Now writing:\n%s", values["device-port"], values["flashcart-type"], positionals[0]);
process.stdout.write("[█   ]  25%\r[██  ]  50%\r\n");

if (outcome === "hangs") {
  writeFileSync(cartridge, String(process.pid));
  setInterval(() => {}, 1000);
} else if (outcome === "differs" && version >= 5) {
  stop("The ROM was written completely, but verification of written data failed in the following sector: 0x0~0xFFFF.");
} else if (outcome === "differs") {
  console.log("ROM writing complete!\n{'action': 'FINISHED', 'method': 'ROM_WRITE_VERIFY', 'verified': False}");
  process.stdout.write("An error occured.");
  // Python waits for a line, and raises this at the end of its input.
  if (readFileSync(0).length === 0) console.error("EOFError: EOF when reading a line");
} else if (outcome === "verified") {
  copyFileSync(positionals[0], cartridge);
  const isEnglish = version < 5 || values.language === "en";
  console.log(isEnglish ? "\u001b[92mThe ROM was written and verified successfully!\u001b[0m" : "Erfolgreich!");
} else if (outcome === "unverified") {
  console.log("ROM writing complete!");
}
