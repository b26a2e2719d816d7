import { limitsFrom } from "../budgets/run-limits.ts";
import type { Delivery } from "../delivery/delivery.ts";
import { branchName, commitMessage, type Named, numberedSlug, withoutSpec } from "../delivery/names.ts";
import { refuseHeld, saveDelivery } from "../delivery/record.ts";
import { isRefusal, refuse } from "../errors.ts";
import { joinIds } from "../joint/ids.ts";
import { admitParts, jointOf, lowerOf, refuseStackedJointly } from "../joint/launch.ts";
import type { Ports } from "../ports.ts";
import { routed } from "../profiles/casting.ts";
import type { Project } from "../projects/project.ts";
import { ENGINE_FORMAT, type Frozen } from "../runs/frozen.ts";
import type { Run } from "../runs/run.ts";
import { moveRun } from "../runs/transitions.ts";
import { fingerprintSecrets, plainVariables } from "../settings/environment.ts";
import { claimAddenda } from "../specs/addenda.ts";
import { saveSpec } from "../specs/backlog.ts";
import { prerequisiteWarnings } from "../specs/prerequisites.ts";
import type { Spec } from "../specs/spec.ts";
import { claimedBy, refuseUnready } from "../specs/status.ts";
import type { Transaction } from "../storage/store.ts";
import { freeSlot } from "../workspaces/place.ts";
import { withKeys } from "../trackers/keys.ts";
import { refuseMismatch } from "./loop-choice.ts";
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

export interface NewRun {
  id: string;
  delivery: Delivery;
  specs: Spec[];
  title: string;
  /** Null for a run that only verifies. */
  branch: string | null;
  baseCommit: string;
  newBase?: string;
  warnings?: Run["warnings"];
  /** For a run over several repositories. */
  joint?: ReturnType<typeof jointOf>;
  prepared: Pick<
    Prepared,
    "repository" | "settings" | "loop" | "cast" | "sandbox" | "onWorkers" | "env" | "variables" | "needs" | "base"
  > &
    Partial<Pick<Prepared, "profile">>;
  task: Partial<
    Pick<Frozen, "brief" | "change" | "merge" | "proves" | "commitMessage" | "conventional" | "reviewFrom" | "excused">
  >;
}

/** Stores a queued run, and freezes what it will work from. Throws the refusal of a route that its specs cannot take. */
export function insertRun(
  tx: Transaction,
  { clock }: Stamps,
  { id, delivery, specs, prepared, task, ...place }: NewRun,
) {
  const { repository, settings, loop, base } = prepared;
  const casting = routed(
    prepared,
    specs.flatMap(({ labels }) => labels),
  );
  if (isRefusal(casting)) throw casting;
  const { cast, profile } = casting;
  const now = clock.now();
  const purpose = task.proves ? "proof" : "work";
  const run: Run = {
    id,
    projectId: delivery.projectId,
    deliveryId: delivery.id,
    repositoryId: repository.id,
    shares: place.joint?.shares ?? [],
    purpose,
    parentId: null,
    part: null,
    specIds: specs.map((spec) => spec.id),
    title: place.title,
    // Someone is waiting for a proof.
    priority: purpose === "proof" ? "critical" : (specs[0]?.priority ?? "medium"),
    loop: loop.id,
    profile: profile?.name ?? null,
    provider: settings.provider,
    status: "queued",
    problem: null,
    resumeAt: null,
    dismissed: false,
    fence: 0,
    cancelRequested: false,
    takenOverAt: null,
    slot: freeSlot(tx.runs.unfinished().map(({ slot }) => slot)),
    ...limitsFrom(settings),
    variables: prepared.variables,
    baseBranch: delivery.baseBranch,
    baseCommit: place.baseCommit,
    newBase: place.newBase ?? null,
    branch: place.branch,
    hasBranch: false,
    worker: null,
    worktree: null,
    commit: null,
    verifiedTree: null,
    overridden: false,
    warnings: [...base.warnings, ...(place.warnings ?? [])],
    createdAt: now,
    endedAt: null,
  };
  moveRun(tx, run, now);
  const takesAddenda = purpose === "work" && !task.merge;
  tx.runs.freeze(id, {
    format: ENGINE_FORMAT,
    specs,
    addenda: takesAddenda ? specs.flatMap((spec) => claimAddenda(tx, spec, id)) : [],
    attachments: [...new Set(specs.flatMap((spec) => spec.attachmentIds))].flatMap(
      (one) => tx.attachments.get(one) ?? [],
    ),
    brief: {},
    change: null,
    merge: null,
    fork: null,
    proves: null,
    reviewFrom: null,
    excused: [],
    commitMessage: "",
    conventional: false,
    ...task,
    loop,
    settings,
    cast,
    profile,
    onWorkers: prepared.onWorkers,
    sandbox: prepared.sandbox,
    repository,
    members: place.joint?.members ?? [],
    env: plainVariables(prepared.env),
    secrets: fingerprintSecrets(prepared.env, prepared.needs, id),
  });
  if (purpose === "work")
    for (const stored of specs.flatMap((spec) => tx.specs.get(spec.projectId, spec.id) ?? []))
      saveSpec(tx, claimedBy(stored, id), now);
  return run;
}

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
