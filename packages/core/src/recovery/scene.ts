import { refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { latestSnapshot } from "../runs/attempt.ts";
import { variablesOf } from "../runs/coordinator.ts";
import { launchedAs } from "../runs/family.ts";
import { isAtRest, type Run } from "../runs/run.ts";
import { pickVariables, type Variables } from "../settings/environment.ts";
import { codeIn } from "../steps/code.ts";
import type { Reader } from "../storage/store.ts";
import { isAdrift } from "../workers/assignment.ts";
import { reachOf } from "../workers/reach.ts";

export function recordOf(reader: Reader, run: Run) {
  return {
    run,
    frozen: reader.runs.frozen(run.id),
    attempts: reader.attempts.of(run.id),
    receipts: reader.receipts.of(run.id),
    messageCount: reader.messages.of(run.id).length,
  };
}
export type RunRecord = ReturnType<typeof recordOf>;

/**
 * A stopped run and its worktree. What the launch brought holds for as long as this server remembers it, because another
 * shell must not change who pays. After that, the caller's variables stand in for those that were never stored.
 */
export function sceneOf(
  ports: Pick<Ports, "store" | "vault" | "host" | "workspaces" | "fleet">,
  run: Run,
  given?: Variables,
) {
  const record = recordOf(ports.store.read, run);
  const known = variablesOf(ports, run.id, record.frozen).env;
  const remembered = ports.vault.get(launchedAs(run.id, record.frozen)) !== undefined;
  const env = remembered ? known : { ...known, ...pickVariables(given ?? ports.host.env, run.variables) };
  const workspace = reachOf(ports, { ...record, env });
  return { ...record, env, remembered, workspace, isAdrift: isAdrift(ports, run, record.frozen) };
}
export type Scene = ReturnType<typeof sceneOf>;

export interface Files {
  tree: string;
  fingerprint: string;
  /** The paths that differ from how the run's last step left them. */
  edited: string[];
}

/** The worktree as it stands. Null if there is none, or if a step may be writing to it. */
export async function filesOf({ run, frozen, attempts, workspace }: Scene): Promise<Files | null> {
  if (!isAtRest(run) || !(await workspace.exists())) return null;
  const { tree } = await workspace.inspect();
  const { fingerprint } = await codeIn({ job: { run, frozen, history: attempts }, workspace }, tree);
  // After a restore, a step can be open: what has changed is then its own work.
  const left = (attempts.at(-1)?.result && latestSnapshot(attempts)?.tree) || tree;
  const edits = left === tree ? [] : await workspace.changes(left, tree);
  return { tree, fingerprint, edited: edits.map(({ path }) => path) };
}

/** For a run whose worktree does not exist. Nothing is lost if it never had one. */
export function refuseLostWorktree({ run, attempts, workspace, ...scene }: Scene) {
  const snapshot = latestSnapshot(attempts);
  if (snapshot && scene.isAdrift)
    return refuse(
      "worker_away",
      `The worker that had ${run.id} is lost. Start it again, or resume the run, which then goes on elsewhere from ${snapshot.ref}.`,
    );
  return snapshot
    ? refuse(
        "runtime_scope_unavailable",
        `The worktree of ${run.id}, ${workspace.path}, is gone. Its last recorded state is in ${snapshot.ref}, and ` +
          `\`railyard evidence ${run.id}\` has its record. Unless its work has been merged, put the folder back or run the spec again.`,
      )
    : undefined;
}
