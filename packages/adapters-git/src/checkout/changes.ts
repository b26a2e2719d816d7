import { type FileChange, refuse } from "@railyard/core";
import { explain, type Git } from "../git.ts";
import { literally } from "./finding.ts";

const HISTORY_MS = 1500;
const STATUSES: Record<string, FileChange["status"]> = { A: "added", D: "removed", R: "renamed" };

/** Null if git no longer has an object. */
async function compare(git: Git, ...args: string[]) {
  const { ok, stdout, stderr } = await git.attempt(["diff-tree", "-r", "--find-renames", ...args]);
  if (ok) return stdout;
  if (/bad object|unable to read|could not read/i.test(stderr)) return null;
  throw refuse("git_failed", `git diff-tree failed: ${explain(stderr)}`);
}

export const patchOf = (git: Git, from: string, to: string, paths: readonly string[]) =>
  compare(git, "--patch", from, to, "--", ...literally(paths));

/** Git gives each file's status and names, and then the counts in the same order. */
export async function changesBetween(git: Git, from: string, to: string) {
  const fields = (await compare(git, "-z", "--raw", "--numstat", from, to, "--"))?.split("\0");
  if (!fields) return null;
  let at = 0;
  const next = () => fields[at++] ?? "";
  const named: Pick<FileChange, "status" | "path" | "oldPath">[] = [];
  while (fields[at]?.startsWith(":")) {
    const status = STATUSES[next().split(" ")[4]?.[0] ?? ""] ?? "modified";
    named.push({ status, oldPath: status === "renamed" ? next() : null, path: next() });
  }
  const changes = named.map((file): FileChange => {
    const [added, removed] = next().split("\t");
    if (file.oldPath !== null) at += 2;
    return { ...file, binary: added === "-", added: Number(added) || 0, removed: Number(removed) || 0 };
  });
  // Names that are not UTF-8 may read the same.
  return [...new Map(changes.map((change) => [change.path, change])).values()];
}

export async function earlierNames(git: Git, path: string, signal: AbortSignal) {
  const flags = ["--follow", "--diff-filter=R", "--name-status", "-z", "--format=%ct", "--no-show-signature"];
  const options = { signal, timeoutMs: HISTORY_MS, env: { GIT_FLUSH: "1" } };
  const { stdout, timedOut } = await git.attempt(["log", ...flags, "--no-color", "--", ...literally([path])], options);
  // oxlint-disable-next-line no-control-regex -- git ends each field with a zero
  const names = [...stdout.matchAll(/(\d+)\0\nR\d+\0([^\0]+)\0[^\0]+\0/g)].map(([, seconds, name = ""]) => ({
    path: name,
    until: new Date((Number(seconds) + 1) * 1000).toISOString(),
  }));
  return { names, complete: !timedOut };
}
