import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, readlinkSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, vi } from "vitest";
import { packageRoot } from "../../tools/package-root.ts";

const PORT = 2345;
export const MGBA = ["/usr/games/mgba", "/usr/bin/mgba"].find((file) => existsSync(file));

export const canDebug = MGBA !== undefined && spawnSync("gdb-multiarch", ["--version"]).status === 0;

/** The sockets that listen on the stub's port, and their addresses, as /proc names them. */
function listeners() {
  const rows = ["tcp", "tcp6"]
    .filter((table) => existsSync(`/proc/net/${table}`))
    .flatMap((table) => readFileSync(`/proc/net/${table}`, "utf8").trim().split("\n").slice(1))
    .map((row) => row.trim().split(/\s+/));
  const isListener = (row: string[]) => row[3] === "0A" && parseInt(row[1].split(":")[1], 16) === PORT;
  return rows.filter(isListener).map((row) => ({ socket: `socket:[${row[9]}]`, address: row[1].split(":")[0] }));
}

/** The child of a process that listens on the stub's port. */
function listeningChild(parent: number) {
  const children = readFileSync(`/proc/${parent}/task/${parent}/children`, "utf8").split(" ").filter(Boolean);
  const sockets = listeners().map(({ socket }) => socket);
  return children.find((child) =>
    readdirSync(`/proc/${child}/fd`).some((file) => sockets.includes(readlinkSync(`/proc/${child}/fd/${file}`))),
  );
}

/** Has `cartwright run --gdb` start mGBA, and gives what GDB answers to each command. */
export async function debugSession(romPath: string, commands: string[], program = MGBA) {
  // Someone's own debugging session must not be taken for ours.
  expect(listeners(), `port ${PORT} must be free`).toEqual([]);
  const home = path.dirname(romPath);
  const silent = {
    SDL_VIDEODRIVER: "dummy",
    SDL_AUDIODRIVER: "dummy",
    QT_QPA_PLATFORM: "offscreen",
    XDG_CONFIG_HOME: home,
  };
  const env = {
    ...process.env,
    ...silent,
    CARTWRIGHT_MGBA: program,
    CARTWRIGHT_CACHE: path.join(home, "a cache"),
    LC_ALL: "C.UTF-8",
  };
  const args = ["--import", "tsx", "tools/cli/main.ts", "run", romPath, "--gdb"];
  const cli = spawn(process.execPath, args, { cwd: packageRoot, env });
  const exited = once(cli, "exit");
  let printed = "";
  for (const stream of [cli.stdout, cli.stderr]) stream.on("data", (text) => (printed += text));
  let mgba: string | undefined;
  try {
    await vi.waitFor(() => expect((mgba = listeningChild(cli.pid!)), printed).toBeDefined(), { timeout: 60_000 });
    const addresses = listeners().map(({ address }) => address);
    const opening = ["set width 0", "set trust-readonly-sections on", `target remote 127.0.0.1:${PORT}`];
    const script = [...opening, ...commands.flatMap((command) => ["echo <next>\\n", command]), "echo <next>\\n"];
    const gdb = ["-nx", "-batch", romPath.replace(/gba$/, "elf"), ...script.flatMap((line) => ["-ex", line])];
    const { stdout } = await promisify(execFile)("gdb-multiarch", [...gdb, "-ex", "disconnect"], {
      env,
      timeout: 120_000,
    });
    const answers = stdout.split("<next>\n").slice(1, -1);
    // As on Ctrl-C. Nothing may stay behind.
    cli.kill();
    await vi.waitFor(() => expect(listeners()).toEqual([]), { timeout: 20_000 });
    mgba = undefined;
    return { printed, addresses, answers: answers.map((answer) => answer.trim()) };
  } finally {
    if (mgba && existsSync(`/proc/${mgba}`)) process.kill(Number(mgba), "SIGKILL");
    cli.kill();
    await exited;
  }
}
