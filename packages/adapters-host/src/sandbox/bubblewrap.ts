import { lstatSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { accessAt, isWithin, type Layout, ordered, type Rule, rulesFor } from "./layout.ts";

const TEMPORARY = ["/tmp", "/var/tmp"];
/** What programs need of /run: names, and on NixOS and Guix the programs themselves. */
const KEPT_IN_RUN = ["systemd/resolve", "nscd", "current-system", "opengl-driver"].map((name) => `/run/${name}`);

/** Root would otherwise keep the right to undo the mounts. */
const ISOLATION = ["--unshare-pid", "--as-pid-1", "--unshare-ipc", "--cap-drop", "ALL"];
const ROOT = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];

/** As process 1, this shell takes everything with it when it exits, and leaves a SIGTERM to the program. */
const INIT = ["/bin/sh", "-c", '"$@"; exit $?', "railyard-sandbox"];

/** A read-only mount does not keep a program from connecting to a socket in it. */
function listeningSockets() {
  const paths = readFileSync("/proc/net/unix", "utf8").matchAll(/^\S+ \S+ \S+ 00010000 \S+ \S+ +\d+ (\/.*)$/gm);
  return rulesFor("hidden", [...new Set([...paths].flatMap(([, path]) => path ?? []))]).filter(({ path }) =>
    lstatSync(path, { throwIfNoEntry: false })?.isSocket(),
  );
}

/** Temporary folders and /run start empty. A home, a repository or a program that lies in one is shown, read-only. */
function withMachine({ rules, sockets, home, env }: Layout) {
  const emptied = [...rulesFor("scratch", TEMPORARY), ...rulesFor("hidden", ["/run", env.XDG_RUNTIME_DIR ?? ""])];
  const tools = [home, ...(env.PATH ?? "").split(delimiter)];
  const needed = [...tools, ...rules.filter(({ access }) => access === "write").map(({ path }) => path)];
  const tops = TEMPORARY.flatMap((folder) =>
    needed
      .filter((path) => isWithin(folder, dirname(path)))
      .map((path) => `${folder}/${path.split("/")[folder.split("/").length]}`),
  );
  const inRun = [...tools.filter((path) => isWithin("/run", path)), ...KEPT_IN_RUN];
  const shown = [
    ...rulesFor("read", [...tops, "/etc/resolv.conf"]),
    // These keep their names, which are often links.
    ...inRun.flatMap((path) => rulesFor("read", [path]).map((rule) => ({ ...rule, path }))),
  ].filter(({ path }) => !rules.some((rule) => isWithin(rule.path, path)));
  const all = ordered([...emptied, ...shown, ...rules]);
  const isAllowed = (path: string) =>
    [...KEPT_IN_RUN, ...sockets.map((socket) => socket.path)].some((folder) => isWithin(folder, path));
  const closed = listeningSockets().filter(({ path }) => accessAt(all, path) === "read" && !isAllowed(path));
  return ordered([...all, ...closed, ...sockets]);
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

function mount({ path, access, by = path }: Rule) {
  if (access === "scratch") return ["--perms", "1777", "--tmpfs", path];
  if (access === "hidden") return isFolder(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
  const writes = access === "write" || (access === "stand-in" && isFolder(by));
  return [writes ? "--bind" : "--ro-bind", by, path];
}

/** Not `--die-with-parent`: it would kill outright what a cancel first asks to end. */
export function bubblewrapArguments(layout: Layout, cwd: string, hasOwnTerminal = false) {
  const all = withMachine(layout);
  // What is out of sight already needs no mount, which would give its name away.
  const rules = all.filter(
    ({ path, access }) => access !== "hidden" || !["hidden", "scratch"].includes(accessAt(all, dirname(path))),
  );
  const emptied = rules.filter(({ path, access }) => access === "hidden" && isFolder(path));
  return [
    ...ISOLATION,
    // A new session keeps a program from typing into its starter's terminal. In one of its own, it needs resizes and hang-ups.
    ...(hasOwnTerminal ? [] : ["--new-session"]),
    ...(layout.network ? [] : ["--unshare-net"]),
    ...ROOT,
    ...rules.flatMap(mount),
    // Last, because the mounts within them need their places made.
    ...emptied.flatMap(({ path }) => ["--remount-ro", path]),
    "--chdir",
    cwd,
    "--",
    ...INIT,
  ];
}
