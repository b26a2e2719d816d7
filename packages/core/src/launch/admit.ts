import type { Delivery } from "../delivery/delivery.ts";
import { branchName, numberedSlug } from "../delivery/names.ts";
import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Ports } from "../ports.ts";
import { toMicroUsd } from "../pricing/cost.ts";
import type { Project } from "../projects/project.ts";
import { ENGINE_FORMAT } from "../runs/frozen.ts";
import type { Run } from "../runs/run.ts";
import { moveRun } from "../runs/transitions.ts";
import { plainVariables } from "../settings/environment.ts";
import { saveSpec } from "../specs/backlog.ts";
import type { Spec } from "../specs/spec.ts";
import { claimedBy } from "../specs/status.ts";
import type { Transaction } from "../storage/store.ts";
import { freeSlot } from "../workspaces/place.ts";
import type { Prepared } from "./prepare.ts";

export function refuseInFlight(unfinished: readonly Run[], specs: readonly Spec[]) {
  const runs = unfinished.filter((run) =>
    specs.some(({ id, projectId }) => run.specId === id && run.projectId === projectId),
  );
  const [first] = runs;
  return (
    first &&
    refuse(
      "tickets_in_flight",
      `Spec ${first.specId} is already in ${first.id}. Wait for it, or run \`railyard cancel ${first.id}\`.`,
      { specIds: runs.map((run) => run.specId) },
    )
  );
}

export interface Admission {
  project: Project;
  railIndex: number;
  origin: Delivery["origin"];
  units: { spec: Spec; prepared: Prepared }[];
}

/** Stores one delivery with a queued run for each spec, and freezes what each will work from. */
export function admit(tx: Transaction, { clock, ids }: Pick<Ports, "clock" | "ids">, admission: Admission) {
  const { project, railIndex, origin, units } = admission;
  const unfinished = tx.runs.unfinished();
  const inFlight = refuseInFlight(
    unfinished,
    units.map(({ spec }) => spec),
  );
  if (inFlight) return inFlight;

  const now = clock.now();
  const projectId = project.id;
  const deliveryId = ids.next("dlv");
  const decision = "building";
  tx.deliveries.put({ id: deliveryId, projectId, railIndex, decision, origin, createdAt: now, updatedAt: now });
  tx.events.append(event("delivery.updated", now, { projectId }, { deliveryId, decision }));

  const admitted: { run: Run; prepared: Prepared }[] = [];
  for (const { spec, prepared } of units) {
    const { repository, base, settings, loop, billing } = prepared;
    const branch = branchName(spec, project.name, prepared.branches);
    if (branch === undefined)
      return refuse("isolation_failed", `Every branch name for spec ${spec.id} is taken. Delete its old branches.`);
    const run: Run = {
      id: ids.next("run"),
      projectId,
      deliveryId,
      repositoryId: repository.id,
      specId: spec.id,
      title: spec.title,
      priority: spec.priority,
      loop: loop.id,
      provider: settings.provider,
      status: "queued",
      problem: null,
      fence: 0,
      cancelRequested: false,
      slot: freeSlot(unfinished.map(({ slot }) => slot)),
      maxMicroUsd: settings.maxCostUsd === null ? null : toMicroUsd(settings.maxCostUsd),
      variables: prepared.variables,
      baseBranch: base.branch,
      baseCommit: base.commit,
      branch,
      worktree: null,
      commit: null,
      verifiedTree: null,
      warnings: base.warnings,
      createdAt: now,
      endedAt: null,
    };
    unfinished.push(moveRun(tx, run, now));
    const env = plainVariables(prepared.env);
    tx.runs.freeze(run.id, {
      format: ENGINE_FORMAT,
      spec,
      loop,
      settings,
      billing,
      repository,
      // The run's id keeps it apart from the changes that the repository already has, archived or not.
      change: prepared.usesOpenSpec ? `spec-${numberedSlug(spec)}-${run.id.slice(-4)}` : null,
      env,
      hasSecrets: Object.keys(prepared.env).length > Object.keys(env).length,
    });
    saveSpec(tx, claimedBy(spec, run.id), now);
    admitted.push({ run, prepared });
  }
  return admitted;
}
