import { priorities } from "../specs/spec.ts";
import { digest } from "../text/digest.ts";
import type { Worker } from "../workers/worker.ts";
import type { Frozen } from "./frozen.ts";
import type { Run } from "./run.ts";
import type { StepRef } from "./scheduler.ts";

interface Need {
  pool: "agents" | "checks" | undefined;
  alone?: boolean;
  /** Its programs are already running, or a person is waiting for it. */
  first?: boolean;
  worker?: Worker;
}

/** The lowest goes first. */
export const orderOf = (run: Run, first = false) =>
  `${first ? "!" : priorities.indexOf(run.priority)} ${run.createdAt} ${String(run.slot).padStart(6, "0")}`;

/** A step's host, its slot, and its place in the queue. */
export function placeStep(run: Run, { settings, repository }: Frozen, stepId: string, need: Need): StepRef {
  const { pool: kind, alone = false, first, worker } = need;
  const slots = {
    agents: { pool: "agents", limit: worker?.offer?.slots ?? settings.agentSlots },
    checks: { pool: `checks ${digest(repository.gitDir).slice(0, 12)}`, limit: settings.checkSlots },
  };
  return {
    runId: run.id,
    stepId,
    host: worker?.name ?? null,
    slot: kind ? { kind, alone, ...slots[kind] } : null,
    order: orderOf(run, first),
  };
}
