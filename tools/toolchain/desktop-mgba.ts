import { hasApt } from "./apt.ts";
import { type Machine, findOnPath, pathsOf } from "./machine.ts";
import { msys2Prefixes } from "./test-host.ts";

const FLATPAK_ID = "io.mgba.mGBA";

export interface DesktopMgba {
  program: string;
  /** A Flatpak sees only the folders that it is given. */
  isFlatpak: boolean;
}

/** The mGBA that has a window. Its Qt build, which has menus, is preferred to its SDL one. */
export function findDesktopMgba(machine: Machine): DesktopMgba | undefined {
  const program = candidates(machine).find((file) => machine.isFile(file));
  return program === undefined ? undefined : { program, isFlatpak: program.endsWith(`/exports/bin/${FLATPAK_ID}`) };
}

/** What starts mGBA, before its own arguments. */
export interface Launch {
  command: string[];
  env: Machine["env"];
}

/** What mGBA needs from outside a sandbox. */
interface Needs {
  folders: string[];
  network?: boolean;
  variables?: Record<string, string>;
}

export function launchOf(mgba: DesktopMgba, { env }: Machine, { folders, network, variables = {} }: Needs): Launch {
  if (!mgba.isFlatpak) return { command: [mgba.program], env: { ...env, ...variables } };
  const sandbox = [
    ...folders.map((folder) => `--filesystem=${folder}`),
    ...(network ? ["--share=network"] : []),
    ...Object.entries(variables).map(([name, value]) => `--env=${name}=${value}`),
  ];
  return { command: ["flatpak", "run", "--die-with-parent", ...sandbox, FLATPAK_ID], env };
}

function candidates(machine: Machine): string[] {
  const { env, home, platform } = machine;
  const paths = pathsOf(machine);
  const onPath = (name: string): string[] => findOnPath(machine, name);
  const inBundle = (bundle: string): string => paths.join(bundle, "Contents", "MacOS", "mGBA");
  const chosen = env.CARTWRIGHT_MGBA;
  if (chosen) return [paths.resolve(chosen), inBundle(paths.resolve(chosen)), ...onPath(chosen)];

  if (platform === "win32") {
    const installers = [
      env.ProgramFiles,
      env["ProgramFiles(x86)"],
      env.LOCALAPPDATA && paths.join(env.LOCALAPPDATA, "Programs"),
    ];
    return [
      ...onPath("mgba-qt"),
      ...onPath("mgba"),
      ...installers.flatMap((folder) => (folder ? [paths.join(folder, "mGBA", "mGBA.exe")] : [])),
      paths.join(env.SCOOP || paths.join(home, "scoop"), "apps", "mgba", "current", "mGBA.exe"),
      ...msys2Prefixes(machine).map((prefix) => paths.join(prefix, "bin", "mgba-qt.exe")),
    ];
  }
  const qt = [...onPath("mgba-qt"), ...onPath("mGBA")];
  if (platform === "darwin") {
    const folders = [
      "/Applications",
      paths.join(home, "Applications"),
      "/opt/homebrew/opt/mgba",
      "/usr/local/opt/mgba",
    ];
    return [...qt, ...folders.map((folder) => inBundle(paths.join(folder, "mGBA.app"))), ...onPath("mgba")];
  }
  const flatpaks = [
    paths.join(env.XDG_DATA_HOME || paths.join(home, ".local", "share"), "flatpak"),
    "/var/lib/flatpak",
  ];
  return [
    ...qt,
    "/usr/games/mgba-qt",
    ...flatpaks.map((folder) => paths.join(folder, "exports", "bin", FLATPAK_ID)),
    ...onPath("mgba"),
    "/usr/games/mgba",
  ];
}

/** How to get a desktop mGBA on this computer. */
export function desktopMgbaFix(machine: Machine): string {
  const chosen = machine.env.CARTWRIGHT_MGBA;
  if (chosen) return `CARTWRIGHT_MGBA is ${chosen}, which is not a program. Correct it, or unset it.`;
  const elsewhere = "If it is installed elsewhere, set CARTWRIGHT_MGBA to its path.";
  if (machine.platform === "darwin") return `Run \`brew install mgba\`. ${elsewhere}`;
  if (machine.platform === "win32") return `Install it from https://mgba.io/downloads.html. ${elsewhere}`;
  if (hasApt(machine)) return `As root, run \`apt-get install mgba-qt\`. ${elsewhere}`;
  return `Install your system's mGBA package, or run \`flatpak install ${FLATPAK_ID}\`. ${elsewhere}`;
}
