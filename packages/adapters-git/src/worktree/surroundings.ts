import { lstatSync } from "node:fs";
import { join } from "node:path";
import { listSome, type Warning } from "@railyard/core";
import { linesOf } from "../git.ts";
import { betweenMerges } from "../merging.ts";
import { readRefs } from "./head.ts";
import { type Checkout, isWithin, type Site } from "./site.ts";

/** What a program without a sandbox can change beside its worktree. */
export interface Surroundings extends Checkout {
  /** The commit of each branch and tag. Null for the branch of a run that has a worktree on it. */
  refs: Record<string, string | null>;
}

/** How many fields come before the path, by the first letter of an entry of `status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { "1": 8, u: 10, "?": 1 };

async function readCheckout(site: Site): Promise<Checkout> {
  const flags = [
    "--branch",
    "--no-ahead-behind",
    "--no-renames",
    "--untracked-files=normal",
    "--ignore-submodules=all",
  ];
  const entries = (await site.userGit.ask(["status", "--porcelain=v2", "-z", ...flags]))?.split("\0") ?? [];
  const header = (name: string) => entries.find((entry) => entry.startsWith(`# branch.${name} `))?.split(" ")[2] ?? "";
  const files = entries.flatMap((entry) => {
    const skipped = FIELDS_BEFORE_PATH[entry.charAt(0)];
    if (skipped === undefined) return [];
    const path = entry.split(" ").slice(skipped).join(" ");
    return [[path, stampOf(join(site.repository.path, path))] as const];
  });
  return { head: { branch: header("head"), commit: header("oid") }, files: Object.fromEntries(files) };
}

function stampOf(path: string) {
  try {
    const { size, mtimeMs } = lstatSync(path);
    return `${size} ${mtimeMs}`;
  } catch {
    return "gone";
  }
}

export async function readSurroundings(site: Site, reading = readRefs(site)): Promise<Surroundings> {
  const [rows, checkout] = await betweenMerges(site.repository.gitDir, (isFirst) =>
    Promise.all([
      isFirst ? reading : readRefs(site),
      site.shareCheckout(site.repository.path, () => readCheckout(site)),
    ]),
  );
  const refs = rows
    .filter(({ ref }) => /^refs\/(heads|tags)\//.test(ref))
    .map(({ ref, commit, holder }) => [ref, isWithin(site.folders.worktrees, holder) ? null : commit] as const);
  return { refs: Object.fromEntries(refs), ...checkout };
}

const differing = <Value>(before: Record<string, Value>, now: Record<string, Value>) =>
  Object.keys({ ...before, ...now }).filter((key) => before[key] !== now[key]);

/** Other runs and deliveries go on meanwhile: they merge, and make and delete branches of their own. */
async function isRailyardsDoing({ git }: Site, ref: string, from: string | undefined, to: string | undefined) {
  if (!ref.startsWith("refs/heads/")) return false;
  const show = (...args: string[]) => git.ask(["log", "--no-show-signature", ...args, "--"]);
  if (from && to) {
    const moves = linesOf(await show("--walk-reflogs", "--max-count=100", "--format=%H %gs", ref));
    const since = moves.findIndex((move) => move.startsWith(from));
    return since > 0 && moves.slice(0, since).every((move) => move.includes(" railyard: "));
  }
  const commit = from ?? to ?? "";
  if (/^Railyard-(Run|Start): /m.test((await show("--max-count=1", "--format=%B", commit)) ?? "")) return true;
  // The branch of a run that committed nothing holds nothing of its own.
  const holders = await git.ask(["for-each-ref", "--count=2", "--format=%(refname)", "--contains", commit]);
  return linesOf(holders).some((holder) => holder !== ref);
}

const MAYBE =
  "That may have been you. If not, a program of the run reached outside its worktree, and nothing was undone.";

/** Never more than a warning: a person's work in their own checkout looks just the same. */
export async function surroundingsWarnings(site: Site, before: Surroundings, now: Surroundings): Promise<Warning[]> {
  const [refs, ours] = [[] as string[], [] as string[]];
  for (const ref of differing(before.refs, now.refs)) {
    const [from, to] = [before.refs[ref], now.refs[ref]];
    if (from === null || to === null || ref === `refs/heads/${site.branch}`) continue;
    const name = ref.replace(/^refs\/(heads|tags)\//, "");
    if (await isRailyardsDoing(site, ref, from, to)) ours.push(name);
    else refs.push(`${name} (${from ? `${to ? "moved from" : "deleted at"} ${from.slice(0, 10)}` : "new"})`);
  }
  const { branch, commit } = now.head;
  const moved = branch !== before.head.branch || (commit !== before.head.commit && !ours.includes(branch));
  const changes = [...(moved ? ["HEAD"] : []), ...differing(before.files, now.files)];
  const found = [
    { code: "checkout_changed", what: "Your checkout", names: changes },
    { code: "refs_changed", what: "Branches or tags", names: refs },
  ];
  return found
    .filter(({ names }) => names.length > 0)
    .map(({ code, what, names }) => ({
      code,
      message: `${what} changed during the run: ${listSome(names)}. ${MAYBE}`,
    }));
}
