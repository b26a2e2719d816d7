import type { Ports } from "../ports.ts";
import type { Attempt } from "../runs/attempt.ts";
import { workspaceOf } from "../runs/executor.ts";
import type { Frozen } from "../runs/frozen.ts";
import type { Run } from "../runs/run.ts";
import { type Enclosure, enclosureOf } from "../sandbox/enclosure.ts";
import type { Variables } from "../settings/environment.ts";
import { slotFor } from "./place.ts";
import type { Workspace } from "./workspace.ts";

/** A stopped run's worktree on this machine, with all that a program needs in order to run there. */
export interface Workplace {
  run: Run;
  frozen: Frozen;
  attempts: Attempt[];
  env: Variables;
  workspace: Workspace;
  slot: number;
  enclosure: Enclosure | null;
}

/** For a run on the coordinator. */
export function workplaceOf(
  ports: Pick<Ports, "store" | "workspaces" | "providers">,
  { run, frozen, env }: Pick<Workplace, "run" | "frozen" | "env">,
): Workplace {
  const { read } = ports.store;
  return {
    run,
    frozen,
    env,
    attempts: read.attempts.of(run.id),
    workspace: workspaceOf(ports, { run, frozen, env }),
    slot: slotFor(run, read.runs.unfinished()),
    enclosure: enclosureOf(read, ports.providers, { run, frozen, env }),
  };
}
