import type { Confinement } from "./sandbox.ts";

export const WRITE_DENIED = "The sandbox refused a write";

const READ_ONLY = /read-only file system/i;
/** Seatbelt gives one error for all that it refuses. */
const NOT_PERMITTED = /operation not permitted/i;
const ABSENT =
  /no such file|\bENOENT\b|not found|cannot find|permission denied|\bEACCES\b|connection refused|\bECONNREFUSED\b/i;
const SOCKET = /\.sock(?:et)?\b|\.s\.PGSQL\.|docker daemon/i;
const UNREACHABLE =
  /network is unreachable|\bENETUNREACH\b|\bEAI_AGAIN\b|\bECONNREFUSED\b|could not resolve|name resolution|connection refused/i;
const KEYS = /\/\.(?:ssh|gnupg|aws|azure|kube|docker|netrc|pypirc|git-credentials|config\/(?:gh|gcloud))\b/;
const REGISTRY_LOGIN = /\bcode (?:E401|ENEEDAUTH)\b|ERR_PNPM_FETCH_401/;
const PATH = /(?<![\w.:/~-])\/[\w.@+/-]+/g;

const isWithin = (folder: string, path: string) => path === folder || path.startsWith(`${folder}/`);
const lift = (setting: string, value: string) => `\`railyard config set ${setting} ${value}\``;
const allow = (setting: string, path: string) => `add it to ${setting}, as in ${lift(setting, `'["${path}"]'`)}`;

/**
 * Whether a line of output looks like the sandbox's doing, and if so which setting lifts that. The kernel tells a program
 * only that something is read-only or absent, so this is a reading of its words and no record.
 */
export function explainDenial(line: string, confinement: Confinement): string | undefined {
  const { tool, network, hidden, readable, writable, sockets } = confinement;
  const refused = tool.name === "Seatbelt" && NOT_PERMITTED.test(line);
  if (!network && UNREACHABLE.test(line))
    return `The sandbox gives this command no network. ${lift("sandboxNetwork", "open")} lifts that.`;
  if (REGISTRY_LOGIN.test(line))
    return `The sandbox leaves the logins out of ~/.npmrc. To pass them on, ${allow("sandboxReadable", "~/.npmrc")}.`;
  const isWrite = READ_ONLY.test(line);
  if (!isWrite && !refused && !ABSENT.test(line) && !SOCKET.test(line)) return undefined;

  // A shell's complaint begins with its own path.
  const path = line
    .replace(/^\/\S+: (?=.*\/)/, "")
    .match(PATH)
    ?.at(-1)
    ?.replace(/\.+$/, "");
  if (path === undefined) return undefined;
  const isIn = (folders: string[]) => folders.some((folder) => isWithin(folder, path));
  if (SOCKET.test(line) && !isWrite)
    return (refused || ABSENT.test(line) || /cannot connect/i.test(line)) && !isIn([...sockets, ...writable])
      ? `The sandbox closes the machine's sockets. If ${path} is needed, ${allow("sandboxSockets", path)}.`
      : undefined;
  if (isWrite || refused) return `${WRITE_DENIED} to ${path}. If that is needed, ${allow("sandboxWritable", path)}.`;
  const isHidden =
    KEYS.test(path) || isIn(hidden) || hidden.some((one) => one[0] === "~" && path.includes(one.slice(1)));
  if (isIn([...readable, ...writable])) return undefined;
  if (isHidden) return `The sandbox hides ${path}. If it is needed, ${allow("sandboxReadable", path)}.`;
  return isWithin("/tmp", path)
    ? `The sandbox has a /tmp of its own. If the machine's ${path} is needed, ${allow("sandboxReadable", path)}.`
    : undefined;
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
