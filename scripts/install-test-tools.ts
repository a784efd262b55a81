// Installs the programs that the tests drive or compare with. A test whose program is missing skips, and says so.
import { aptCommand, runApt } from "../tools/toolchain/apt.ts";
import { findOnPath, thisMachine } from "../tools/toolchain/machine.ts";

const TOOLS = [
  { programs: ["tmxrasterizer"], packages: ["tiled"] },
  { programs: ["sox"], packages: ["sox", "libsox-fmt-mp3"] },
  { programs: ["msgfmt"], packages: ["gettext"] },
  { programs: ["/usr/share/fonts/truetype/misaki/misaki_gothic.ttf"], packages: ["fonts-misaki"] },
  { programs: ["chromium", "google-chrome"], packages: ["chromium"] },
  { programs: ["gdb-multiarch"], packages: ["gdb-multiarch"] },
  { programs: ["mgba", "/usr/games/mgba"], packages: ["mgba-sdl"] },
  { programs: ["mgba-qt", "/usr/games/mgba-qt"], packages: ["mgba-qt"] },
];

const machine = thisMachine();
const missing = TOOLS.filter(({ programs }) => programs.every((name) => findOnPath(machine, name).length === 0));
const packages = missing.flatMap((tool) => tool.packages);

function install(apt: string[]): boolean {
  runApt([...apt, "update"]);
  return runApt([...apt, "install", "--yes", "--no-install-recommends", ...packages]);
}

if (packages.length > 0) {
  const apt = aptCommand(machine, process.stdin.isTTY);
  if (!apt || !install(apt)) console.warn(`Some tests will be skipped without these: ${packages.join(", ")}.`);
}
