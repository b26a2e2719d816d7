import type { Variables } from "../settings/environment.ts";
import type { Confinement } from "./sandbox.ts";

export const WRITE_DENIED = "The sandbox refused a write";

const READ_ONLY = /read-only file system/i;
/** Seatbelt gives one error for all that it refuses. */
const NOT_PERMITTED = /operation not permitted/i;
const ABSENT =
  /no such file|\bENOENT\b|not found|cannot (?:find|connect)|permission denied|\bEACCES\b|connection refused|\bECONNREFUSED\b/i;
const SOCKET = /\.sock(?:et)?\b|\.s\.PGSQL\.|docker daemon/i;
const UNREACHABLE =
  /network is unreachable|\bENETUNREACH\b|\bEAI_AGAIN\b|\bECONNREFUSED\b|could not resolve|name resolution|connection refused/i;
const KEYS =
  /\/\.(?:ssh|gnupg|aws|azure|kube|docker|netrc|pypirc|git-credentials|config\/(?:gh|glab-cli|tea|gcloud))\b/;
const REGISTRY_LOGIN = /\bcode (?:E401|ENEEDAUTH)\b|ERR_PNPM_FETCH_401/;
/** What Node says when it cannot make a folder's parents. */
const NO_PARENT = /\bENOENT\b.*, mkdir '/;
const SIDE_EFFECTS: [RegExp, string][] = [
  [
    /\bEXDEV\b|invalid cross-device link/i,
    "The sandbox mounts the worktree and $TMPDIR apart, so a file has to be copied from one to the other.",
  ],
  [/cannot change ownership/i, "The sandbox lets not even root change a file's owner. For tar, add --no-same-owner."],
];
const QUOTED_PATH = /(?<=['"‘])\/[\p{L}\p{N}_.@+/ -]+(?=['"’])/gu;
const PATH = /(?:(?<![\w.:/~-])|(?<=unix:\/\/))\/[\p{L}\p{N}_.@+/-]+/gu;

/** The home folder is not known here, so `~/a` stands for any `/a`. */
const isIn = (folders: readonly string[], path: string) =>
  folders.some((folder) =>
    folder.startsWith("~") ? `${path}/`.includes(`${folder.slice(1)}/`) : `${path}/`.startsWith(`${folder}/`),
  );

const allow = (setting: string, path: string) => `run \`railyard config add ${setting} '${path}'\``;

/** A shell's complaint begins with its own path. */
const lastPathIn = (line: string) =>
  (line.match(QUOTED_PATH) ?? line.replace(/^\/\S+: /, "").match(PATH))?.at(-1)?.replace(/\.+$/, "");

function explainWrite(line: string, path: string | undefined, { sealed }: Confinement, home: string) {
  if (path === undefined)
    return "The sandbox keeps what is outside the worktree read-only. sandboxWritable opens more.";
  const holdsHome = (folder: string) => isIn([folder], home) || folder === "";
  if (isIn(sealed, path) || holdsHome(path))
    return `${WRITE_DENIED} to ${path}. Only RAILYARD_SANDBOX=off allows that.`;
  const folder = /mkdir|directory/i.test(line) ? path : path.slice(0, path.lastIndexOf("/"));
  // The home holds files that run outside the sandbox, such as a shell's and git's configuration.
  const remedy = holdsHome(folder)
    ? `create that file, and ${allow("sandboxWritable", path)}`
    : allow("sandboxWritable", folder);
  return `${WRITE_DENIED} to ${path}. If that is needed, ${remedy}.`;
}

function explainAbsence(line: string, path: string, { hidden, readable, writable, sockets }: Confinement) {
  if (isIn([...sockets, ...writable], path)) return undefined;
  if (SOCKET.test(line))
    return `The sandbox closes the machine's sockets. If ${path} is needed, ${allow("sandboxSockets", path)}.`;
  if (isIn(readable, path)) return undefined;
  if (KEYS.test(path) || isIn(hidden, path))
    return `The sandbox hides ${path}. If it is needed, ${allow("sandboxReadable", path)}.`;
  return isIn(["/tmp"], path)
    ? `The sandbox has a /tmp of its own. If the machine's ${path} is needed, ${allow("sandboxReadable", path)}.`
    : undefined;
}

/**
 * Whether a line of output looks like the sandbox's doing, and if so which setting lifts that. The kernel tells a program
 * only that something is read-only or absent, so this is a reading of its words and no record.
 */
export function explainDenial(line: string, confinement: Confinement, home: string) {
  if (READ_ONLY.test(line)) return explainWrite(line, lastPathIn(line), confinement, home);
  const unmade = NO_PARENT.test(line) && lastPathIn(line);
  if (unmade && !isIn(confinement.writable, unmade) && (isIn([home], unmade) || !isIn(["/tmp"], unmade)))
    return explainWrite(line, unmade, confinement, home);
  const sideEffect = SIDE_EFFECTS.find(([pattern]) => pattern.test(line));
  if (sideEffect) return `${sideEffect[1]} RAILYARD_SANDBOX=off lifts that.`;
  if (REGISTRY_LOGIN.test(line))
    return `The sandbox leaves the logins out of ~/.npmrc. To pass them on, ${allow("sandboxReadable", "~/.npmrc")}.`;
  const refused = confinement.tool.name === "Seatbelt" && NOT_PERMITTED.test(line);
  const path = refused || ABSENT.test(line) ? lastPathIn(line) : undefined;
  const absence = path && explainAbsence(line, path, confinement);
  if (absence) return absence;
  if (!confinement.network && UNREACHABLE.test(line))
    return "The sandbox gives this command no network. `railyard config set sandboxNetwork open` lifts that.";
  return refused && path ? explainWrite(line, path, confinement, home) : undefined;
}

const MAX_DENIALS = 3;
const MAX_LINE_CHARACTERS = 2000;

/** Gathers the first few explanations from a program's output. */
export function denialsUnder(confinement: Confinement | undefined, { HOME: home = "/" }: Variables = {}) {
  const found = new Set<string>();
  return {
    push(text: string) {
      if (!confinement) return;
      for (const line of text.split("\n")) {
        const denial = found.size < MAX_DENIALS && explainDenial(line.slice(0, MAX_LINE_CHARACTERS), confinement, home);
        if (denial) found.add(denial);
      }
    },
    list: () => [...found],
  };
}
