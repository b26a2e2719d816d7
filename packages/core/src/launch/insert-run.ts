import { limitsFrom } from "../budgets/run-limits.ts";
import type { Delivery } from "../delivery/delivery.ts";
import { isRefusal } from "../errors.ts";
import { jointOf } from "../joint/launch.ts";
import type { Ports } from "../ports.ts";
import { routed } from "../profiles/casting.ts";
import { ENGINE_FORMAT, type Frozen } from "../runs/frozen.ts";
import type { Run } from "../runs/run.ts";
import { moveRun } from "../runs/transitions.ts";
import { fingerprintSecrets, plainVariables } from "../settings/environment.ts";
import { claimAddenda } from "../specs/addenda.ts";
import { saveSpec } from "../specs/backlog.ts";
import type { Spec } from "../specs/spec.ts";
import { claimedBy } from "../specs/status.ts";
import type { Transaction } from "../storage/store.ts";
import { freeSlot } from "../workspaces/place.ts";
import type { Prepared } from "./prepare.ts";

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
  { clock }: Pick<Ports, "clock">,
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
