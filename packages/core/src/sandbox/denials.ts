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
const KEYS = /\/\.(?:ssh|gnupg|aws|azure|kube|docker|netrc|pypirc|git-credentials|config\/(?:gh|gcloud))\b/;
const REGISTRY_LOGIN = /\bcode (?:E401|ENEEDAUTH)\b|ERR_PNPM_FETCH_401/;
const PATH = /(?:(?<![\w.:/~-])|(?<=unix:\/\/))\/[\p{L}\p{N}_.@+/-]+/gu;

/** The home folder is not known here, so `~/a` stands for any `/a`. */
const isIn = (folders: readonly string[], path: string) =>
  folders.some((folder) =>
    folder.startsWith("~") ? `${path}/`.includes(`${folder.slice(1)}/`) : `${path}/`.startsWith(`${folder}/`),
  );

const allow = (setting: string, path: string) => `add to ${setting}: \`railyard config set ${setting} '["${path}"]'\``;

/** A shell's complaint begins with its own path. */
const lastPathIn = (line: string) =>
  line
    .replace(/^\/\S+: /, "")
    .match(PATH)
    ?.at(-1)
    ?.replace(/\.+$/, "");

function explainWrite(line: string, path: string | undefined, { sealed }: Confinement) {
  if (path === undefined)
    return "The sandbox keeps what is outside the worktree read-only. sandboxWritable opens more.";
  if (isIn(sealed, path)) return `${WRITE_DENIED} to ${path}. Only RAILYARD_SANDBOX=off allows that.`;
  const folder = /mkdir|directory/i.test(line) ? path : path.slice(0, path.lastIndexOf("/")) || path;
  return `${WRITE_DENIED} to ${path}. If that is needed, ${allow("sandboxWritable", folder)}.`;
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
export function explainDenial(line: string, confinement: Confinement) {
  if (READ_ONLY.test(line)) return explainWrite(line, lastPathIn(line), confinement);
  if (REGISTRY_LOGIN.test(line))
    return `The sandbox leaves the logins out of ~/.npmrc. To pass them on, ${allow("sandboxReadable", "~/.npmrc")}.`;
  const refused = confinement.tool.name === "Seatbelt" && NOT_PERMITTED.test(line);
  const path = refused || ABSENT.test(line) ? lastPathIn(line) : undefined;
  const absence = path && explainAbsence(line, path, confinement);
  if (absence) return absence;
  if (!confinement.network && UNREACHABLE.test(line))
    return "The sandbox gives this command no network. `railyard config set sandboxNetwork open` lifts that.";
  return refused && path ? explainWrite(line, path, confinement) : undefined;
}

const MAX_DENIALS = 3;
const MAX_LINE_CHARACTERS = 2000;

/** Gathers the first few explanations from a program's output. */
export function denialsUnder(confinement: Confinement | undefined) {
  const found = new Set<string>();
  return {
    push(text: string) {
      if (!confinement) return;
      for (const line of text.split("\n")) {
        const denial = found.size < MAX_DENIALS && explainDenial(line.slice(0, MAX_LINE_CHARACTERS), confinement);
        if (denial) found.add(denial);
      }
    },
    list: () => [...found],
  };
}
