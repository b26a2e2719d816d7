import type { Delivery } from "../delivery/delivery.ts";
import { branchName, commitMessage, type Named, numberedSlug, withoutSpec } from "../delivery/names.ts";
import { refuseHeld, saveDelivery, workOf } from "../delivery/record.ts";
import { isRefusal, type RailyardError, refuse } from "../errors.ts";
import { joinIds } from "../joint/ids.ts";
import { admitParts, jointOf, lowerOf, refuseStackedJointly } from "../joint/launch.ts";
import type { Ports } from "../ports.ts";
import type { Project } from "../projects/project.ts";
import type { Run } from "../runs/run.ts";
import { prerequisiteWarnings } from "../specs/prerequisites.ts";
import type { Spec } from "../specs/spec.ts";
import { refuseUnready } from "../specs/status.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { withKeys } from "../trackers/keys.ts";
import { insertRun } from "./insert-run.ts";
import { refuseMismatch } from "./loop-choice.ts";
import type { LaunchOptions } from "./operations.ts";
import type { Prepared } from "./prepare.ts";

type Stamps = Pick<Ports, "clock" | "ids">;

export function refuseInFlight(unfinished: readonly Run[], specs: readonly Pick<Spec, "id" | "projectId">[]) {
  const isIn = (run: Run) =>
    specs.filter(({ id, projectId }) => run.specIds.includes(id) && run.projectId === projectId);
  const run = unfinished.find((one) => one.purpose === "work" && isIn(one).length > 0);
  const specIds = run ? isIn(run).map(({ id }) => id) : [];
  return (
    run &&
    refuse(
      "tickets_in_flight",
      `Spec ${specIds[0]} is already in ${run.id}. Wait for it, or run \`railyard cancel ${run.id}\`.`,
      {
        specIds,
      },
    )
  );
}

export const refuseNameless = ([first]: readonly Named[]) =>
  refuse(
    "isolation_failed",
    `Every branch name for ${first?.id ? `spec ${first.id}` : first?.title} is taken. Delete its old branches.`,
  );

export interface Admission {
  project: Project;
  railIndex: number;
  origin: Delivery["origin"];
  specs: Spec[];
  prepared: Prepared;
}

/** Stores one delivery with a run for each spec. They run in turn, each on the commit of the one before. */
export function admit(tx: Transaction, stamps: Stamps, { project, railIndex, origin, specs, prepared }: Admission) {
  const { repository, base, settings, conventional, target, brief } = prepared;
  const unfinished = tx.runs.unfinished();
  const undecided = tx.deliveries.undecided(project.id);
  const refusal =
    refuseStackedJointly(undecided, prepared.members) ??
    refuseMismatch(prepared, specs.length) ??
    specs.map(refuseUnready).find(isRefusal) ??
    refuseHeld(tx, project.id, target?.pullRequest.url) ??
    refuseInFlight(unfinished, specs);
  if (refusal) return refusal;

  const nameFor = (some: Named[]) =>
    branchName(settings.branchTemplate, some, project.name, [
      ...prepared.branches,
      ...undecided.map(({ remote }) => remote.branch),
    ]);
  const named = specs.length > 0 ? withKeys(tx, project.id, specs) : [withoutSpec(prepared.loopName)];
  const remoteBranch = nameFor(named);
  if (remoteBranch === undefined) return refuseNameless(named);
  const now = stamps.clock.now();
  const id = stamps.ids.next("dlv");
  const delivery = saveDelivery(
    tx,
    {
      id,
      projectId: project.id,
      repositoryId: repository.id,
      railIndex,
      decision: "building",
      priorDecision: null,
      version: 0,
      rootId: id,
      generation: 1,
      supersedesId: null,
      restoredFromId: null,
      stackedOnId: lowerOf(undecided, prepared),
      jointRootIds: [],
      continuation: target !== null,
      specIds: specs.map((spec) => spec.id),
      baseBranch: base.branch,
      baseCommit: target?.commit ?? base.commit,
      head: null,
      remote: target?.remote ?? { name: null, branch: remoteBranch, commit: null },
      pullRequest: target?.pullRequest ?? null,
      failure: null,
      lease: null,
      request: null,
      untidy: false,
      warnings: [],
      flags: prepared.flags,
      watch: {
        nextAt: null,
        strikes: 0,
        error: null,
        repaired: [],
        repairs: 0,
        seenComments: [],
        triedComments: [],
        autoMerge: false,
        published: null,
        openComments: [],
      },
      origin,
      createdAt: now,
      updatedAt: now,
    },
    now,
  );

  const parts = admitParts(tx, stamps, delivery, prepared.members);
  const runs: Run[] = [];
  for (const spec of named) {
    const own = specs.filter(({ id: specId }) => specId === spec.id);
    const branch = nameFor([spec]);
    if (branch === undefined) return refuseNameless([spec]);
    const runId = stamps.ids.next("run");
    const task = {
      brief,
      conventional,
      commitMessage: commitMessage([spec], { template: settings.commitTemplate, conventional }, runId),
      // The run's id keeps it apart from the changes that the repository already has, archived or not.
      change: prepared.usesOpenSpec ? `spec-${numberedSlug(spec)}-${runId.slice(-4)}` : null,
    };
    const baseCommit = joinIds((parts.length > 0 ? parts : [delivery]).map((part) => part.baseCommit));
    const joint = jointOf(prepared.members, parts, (member) =>
      commitMessage([spec], { template: member.settings.commitTemplate, conventional: member.conventional }, runId),
    );
    runs.push(
      insertRun(tx, stamps, {
        id: runId,
        delivery,
        specs: own,
        title: spec.title,
        branch,
        baseCommit,
        prepared,
        task,
        joint,
        warnings: own.flatMap((one) =>
          prerequisiteWarnings(
            tx,
            one,
            runs.flatMap(({ specIds }) => specIds),
          ),
        ),
      }),
    );
  }
  return runs;
}

export const originOf = ({ originSurface, originConversationId }: LaunchOptions) => ({
  originSurface,
  originConversationId,
});

/** It failed before it had a worktree, so it holds nothing to decide on. */
export const neverStarted = (reader: Reader, { id, decision, continuation }: Delivery) =>
  decision === "implementation_failed" && !continuation && workOf(reader, id).every((run) => !run.hasBranch);

/** Runs in the transaction that admits a launch's runs. Its refusal undoes the launch. */
export type OnAdmitted = (tx: Transaction, runs: readonly Run[]) => RailyardError | undefined;
