import { TEST_HOST_PACKAGES, hasApt } from "./apt.ts";
import { type Machine, pathsOf } from "./machine.ts";

/** How to compile the headless emulator, and run it, on one computer. */
export interface HostRecipe {
  compiler: string;
  compileFlags: string[];
  linkFlags: string[];
  /** A folder of DLLs, which both the compiler and the emulator need on PATH. */
  libraryFolder?: string;
}

/** What the headless emulator is built from. Building a ROM needs neither. */
export interface TestHostParts {
  /** The host C compiler's command, if it works. */
  compiler: string | undefined;
  hasLibmgba: boolean;
}

const HEADER = "mgba/flags.h";
/** MSYS2's environments that have an mGBA package, with the start of their packages' names. */
const MSYS2_ENVIRONMENTS = new Map([
  ["ucrt64", "mingw-w64-ucrt-x86_64"],
  ["mingw64", "mingw-w64-x86_64"],
  ["clang64", "mingw-w64-clang-x86_64"],
  ["clangarm64", "mingw-w64-clang-aarch64"],
]);

/** Only looks for files, so it is quick. */
export function hostRecipe(machine: Machine): HostRecipe {
  const plain = { compiler: machine.env.CC || "cc", compileFlags: [], linkFlags: ["-lmgba"] };
  return (machine.platform === "win32" ? msys2Recipe(machine) : homebrewRecipe(machine, plain)) ?? plain;
}

function homebrewRecipe(machine: Machine, plain: HostRecipe): HostRecipe | undefined {
  const isMac = machine.platform === "darwin";
  if (!isMac && machine.isFile(`/usr/include/${HEADER}`)) return undefined;
  const usual = isMac ? ["/opt/homebrew", "/usr/local"] : ["/home/linuxbrew/.linuxbrew"];
  const prefix = [machine.env.HOMEBREW_PREFIX, ...usual].find(
    (folder) => folder && machine.isFile(`${folder}/opt/mgba/include/${HEADER}`),
  );
  if (prefix === undefined) return undefined;
  // Node and Homebrew may each be Intel's on Apple silicon, and the library has only its Homebrew's architecture.
  const architecture = isMac && usual.includes(prefix) ? ["-arch", prefix === "/usr/local" ? "x86_64" : "arm64"] : [];
  const keg = `${prefix}/opt/mgba`;
  return {
    compiler: plain.compiler,
    compileFlags: [...architecture, `-I${keg}/include`],
    linkFlags: [`-L${keg}/lib`, `-Wl,-rpath,${keg}/lib`, ...plain.linkFlags],
  };
}

/** The folders, such as `C:\msys64\ucrt64`, where MSYS2 may be. Those on PATH come first. */
export function msys2Prefixes(machine: Machine): string[] {
  const { env, home } = machine;
  const paths = pathsOf(machine);
  const onPath = (env.PATH ?? env.Path ?? "").split(paths.delimiter).map((folder) => paths.dirname(folder));
  const roots = [
    "C:\\msys64",
    "C:\\tools\\msys64",
    paths.join(env.SCOOP || paths.join(home, "scoop"), "apps", "msys2", "current"),
    "C:\\devkitPro\\msys2",
  ];
  return [
    ...onPath.filter((folder) => MSYS2_ENVIRONMENTS.has(paths.basename(folder).toLowerCase())),
    ...roots.flatMap((root) => [...MSYS2_ENVIRONMENTS.keys()].map((name) => paths.join(root, name))),
  ];
}

interface Msys2 {
  prefix: string;
  compiler: string | undefined;
  hasLibmgba: boolean;
}

/** The environment that is nearest to complete. The compiler and the library must come from the same one. */
function findMsys2(machine: Machine): Msys2 | undefined {
  const paths = pathsOf(machine);
  const found = msys2Prefixes(machine).map((prefix) => ({
    prefix,
    compiler: ["gcc.exe", "clang.exe"]
      .map((name) => paths.join(prefix, "bin", name))
      .find((file) => machine.isFile(file)),
    hasLibmgba: machine.isFile(paths.join(prefix, "include", HEADER)),
  }));
  return (
    found.find(({ compiler, hasLibmgba }) => compiler && hasLibmgba) ??
    found.find(({ hasLibmgba }) => hasLibmgba) ??
    found.find(({ compiler }) => compiler)
  );
}

function msys2Recipe(machine: Machine): HostRecipe | undefined {
  const { prefix, compiler } = findMsys2(machine) ?? {};
  if (prefix === undefined || compiler === undefined) return undefined;
  const libraryFolder = pathsOf(machine).join(prefix, "bin");
  return { compiler, compileFlags: [], linkFlags: ["-lmgba"], libraryFolder };
}

export function findTestHostParts(machine: Machine): TestHostParts {
  const msys2 = machine.platform === "win32" ? findMsys2(machine) : undefined;
  if (msys2) return { compiler: msys2.compiler, hasLibmgba: msys2.hasLibmgba };
  const { compiler, compileFlags } = hostRecipe(machine);
  const hasHeader = (header: string): boolean =>
    machine.output(compiler, [...compileFlags, "-fsyntax-only", "-include", header, "-x", "c", "-"]) !== undefined;
  return { compiler: hasHeader("stdio.h") ? compiler : undefined, hasLibmgba: hasHeader(HEADER) };
}

/** How to install each part on this computer. */
export function testHostFixes(machine: Machine): { compiler: string; libmgba: string } {
  if (machine.platform === "darwin") {
    return { compiler: "Run `xcode-select --install`.", libmgba: "Run `brew install mgba`." };
  }
  if (machine.platform === "win32") {
    const found = findMsys2(machine);
    const name = found ? pathsOf(machine).basename(found.prefix).toLowerCase() : "ucrt64";
    const packages = ["mgba", name.startsWith("clang") ? "clang" : "gcc"].map(
      (each) => `${MSYS2_ENVIRONMENTS.get(name)}-${each}`,
    );
    const where = found ? "In MSYS2's shell," : "Install MSYS2 from https://www.msys2.org, and in its shell";
    const fix = `${where} run \`pacman -S ${packages.join(" ")}\`.`;
    return { compiler: fix, libmgba: fix };
  }
  if (hasApt(machine)) {
    const fix = `Run \`cartwright setup\`, or as root \`apt-get install ${TEST_HOST_PACKAGES.join(" ")}\`.`;
    return { compiler: fix, libmgba: fix };
  }
  return {
    compiler: "Install your system's gcc package, or set CC.",
    libmgba: "Install your system's package of mGBA's library and headers.",
  };
}

/** The host reaches into mGBA's structures, which change with each series of releases. */
export function explainUnsupportedLibmgba(version: string): { detail: string; fix: string } | undefined {
  if (/^0\.10\b/.test(version)) return undefined;
  return {
    detail: `libmgba ${version} is installed, and the strict emulator supports only 0.10`,
    fix: "Install libmgba 0.10 in its place. `test` and `run --headless` work without it.",
  };
}

/** False where it is not worth trying: without its command line tools, macOS answers `cc` with a dialog. */
export function mayHaveLibmgba(machine: Machine): boolean {
  if (machine.platform !== "darwin" || machine.env.CC) return true;
  return hostRecipe(machine).compileFlags.length > 0 || machine.isFile(`/usr/local/include/${HEADER}`);
}
