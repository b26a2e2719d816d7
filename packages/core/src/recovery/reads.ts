import { refuse } from "../errors.ts";
import { viewStep } from "../runs/view.ts";
import { savedChecks } from "./check.ts";
import { isProtected, refusePath } from "./paths.ts";
import { type Repair, viewRepair } from "./repair.ts";
import { MAX_READ_LINES, type RequestFor } from "./request.ts";
import { filesOf, type Scene } from "./scene.ts";

const MAX_READ_BYTES = 48 * 1024;
const FILES_PER_PAGE = 500;
const REPAIRS_PER_PAGE = 20;

function page<Item>(items: readonly Item[], offset: number, size: number) {
  return { items: items.slice(offset, offset + size), nextOffset: offset + size < items.length ? offset + size : null };
}

/** Whole lines from `offset`, within both limits. A single line that is too long is cut. */
function linesOf(text: string, offset: number, most = MAX_READ_LINES) {
  const all = text.split(/(?<=\n)/).filter(Boolean);
  const encoder = new TextEncoder();
  const room = new Uint8Array(MAX_READ_BYTES);
  const wanted = all.slice(offset, offset + Math.min(most, MAX_READ_LINES)).join("");
  const fitting = wanted.slice(0, encoder.encodeInto(wanted, room).read);
  const whole = fitting === wanted ? wanted : fitting.slice(0, fitting.lastIndexOf("\n") + 1);
  const end = offset + (whole || fitting).split(/(?<=\n)/).filter(Boolean).length;
  return { text: whole || fitting, cut: fitting !== wanted && !whole, end, total: all.length };
}

function allowed(path = "") {
  const refusal = path !== "" && refusePath(path, "read");
  if (refusal) throw refusal;
  return path;
}

export async function inspect(scene: Scene) {
  const { run, frozen, attempts, workspace } = scene;
  const files = await filesOf(scene);
  return {
    action: "inspect" as const,
    status: run.status,
    reason: run.problem?.code ?? null,
    repositories: (run.shares.length > 0 ? run.shares : [run]).map(({ repositoryId }, index) => ({
      repositoryId,
      worktree: files && (workspace.members[index] ?? workspace).path,
    })),
    editedFiles: files?.edited.filter((path) => !isProtected(path)).slice(0, FILES_PER_PAGE) ?? [],
    checks: savedChecks(frozen),
    attempts: attempts.slice(-10).map(viewStep),
  };
}

export async function listFiles({ workspace }: Scene, { path, offset = 0 }: RequestFor<"list_files">) {
  const entries = (await workspace.scoped.list(allowed(path))).filter((entry) => !isProtected(entry.path));
  const sorted = entries.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const { items, nextOffset } = page(sorted, offset, FILES_PER_PAGE);
  return { action: "list_files" as const, entries: items, nextOffset };
}

export async function readFile(
  { workspace }: Scene,
  { path, startLine = 1, endLine = Infinity }: RequestFor<"read_file">,
) {
  const { text: whole, hash } = await workspace.scoped.read(allowed(path));
  const { text, cut, end, total } = linesOf(whole, startLine - 1, endLine - startLine + 1);
  if (startLine > Math.max(total, 1))
    throw refuse("runtime_recovery_blocked", `${path} ends at line ${total}. Start before that.`);
  return { action: "read_file" as const, path, hash, text, startLine, endLine: end, totalLines: total, cut };
}

/** All that differs from the run's base, whether or not it was committed or staged. */
export async function diff({ run, workspace }: Scene, { path, offset = 0 }: RequestFor<"diff">) {
  const below = allowed(path);
  const { tree } = await workspace.inspect();
  const hidden = (await workspace.changes(run.baseCommit, tree)).map((change) => change.path).filter(isProtected);
  const patch = await workspace.diff(run.baseCommit, tree, hidden, below || undefined);
  const { text, cut, end, total } = linesOf(patch, offset);
  return { action: "diff" as const, text, cut, nextOffset: end < total ? end : null };
}

export function history(repairs: readonly Repair[], { offset = 0 }: RequestFor<"history">) {
  const { items, nextOffset } = page(repairs.toReversed(), offset, REPAIRS_PER_PAGE);
  return { action: "history" as const, repairs: items.map(viewRepair), nextOffset };
}
