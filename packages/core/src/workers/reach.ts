import { isRefusal, refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { workspaceOf } from "../runs/executor.ts";
import type { Frozen } from "../runs/frozen.ts";
import type { Run } from "../runs/run.ts";
import type { Variables } from "../settings/environment.ts";
import type { Workspace } from "../workspaces/workspace.ts";
import { isAdrift } from "./assignment.ts";
import type { Requests } from "./requests.ts";

/** What can be done with a stopped run's worktree, on whichever machine it is. */
export type Reach = Pick<
  Workspace,
  "path" | "exists" | "inspect" | "changes" | "diff" | "snapshot" | "scoped" | "release" | "detach" | "localSettings"
> & { members: readonly Pick<Workspace, "path">[] };

/** Asks the worker that has the run. */
export const askAbout =
  ({ fleet }: Pick<Ports, "fleet">, { id: runId, worker }: Run) =>
  async <Name extends keyof Requests>(name: Name, input: Requests[Name][0], signal?: AbortSignal) => {
    if (worker === null) throw refuse("worker_away", `${runId} is on no worker. Resume it, and it gets one.`);
    return fleet.ask(worker, { runId, name, input }, signal);
  };

export const ifAway =
  <Value>(instead: () => Value) =>
  (error: unknown) => {
    if (isRefusal(error) && error.code === "worker_away") return instead();
    throw error;
  };

export function reachOf(
  ports: Pick<Ports, "workspaces" | "fleet">,
  record: { run: Run; frozen: Frozen; env: Variables },
): Reach {
  const { run, frozen } = record;
  if (!frozen.onWorkers) return workspaceOf(ports, record);
  const ask = askAbout(ports, run);
  const path = run.worktree ?? "";
  return {
    path,
    members: run.shares.map(({ name }) => ({ path: `${path}/${name}` })),
    exists: async () => run.worktree !== null && !isAdrift(ports, run, frozen) && ask("exists", {}),
    inspect: () => ask("inspect", {}),
    changes: (from, to) => ask("changes", { from, to }),
    diff: (from, tree, excluded, below) => ask("diff", { from, tree, excluded, below }),
    snapshot: (name, tree) => ask("snapshot", { name, tree }),
    scoped: {
      list: (file) => ask("list", { path: file }),
      read: (file) => ask("read", { path: file }),
      replace: async (file, hash, text) => {
        await ask("replace", { path: file, hash, text });
      },
    },
    // A worker that returns clears away what is no longer its own, and first saves what is unsaved.
    release: ({ tree, folder, force }) =>
      ask("release", { tree, force, keepsFiles: folder !== null }).catch(
        ifAway(() => ({ removed: true, reason: null, refs: [], keptFiles: false, trimmed: [] })),
      ),
    detach: async () => {
      await ask("detach", {}).catch(ifAway(() => null));
    },
    // They never leave the worker, which masks their secrets in all that it sends.
    localSettings: async () => [],
  };
}

/** A terminal is the coordinator's. */
export const refuseRemote = ({ id, worker, worktree }: Run, { onWorkers }: Frozen) =>
  onWorkers
    ? refuse(
        "runtime_scope_unavailable",
        `${id} works on ${worker ?? "a worker"}, where Railyard opens no terminal. Use \`railyard repair ${id}\`` +
          `${worktree === null ? "" : `, or edit ${worktree} on that machine while the run is stopped`}.`,
      )
    : undefined;
