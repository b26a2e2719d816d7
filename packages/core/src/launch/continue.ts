import * as Effect from "effect/Effect";
import { deliveryContext } from "../delivery/context.ts";
import { excusedFor } from "../delivery/findings.ts";
import type { Delivery } from "../delivery/delivery.ts";
import { branchName, commitMessage, withoutSpec } from "../delivery/names.ts";
import { observe } from "../delivery/observe.ts";
import { findDelivery, lineageRuns, nextGeneration, saveDelivery } from "../delivery/record.ts";
import { refuseOrphaned, stackBelow, targetOf } from "../delivery/stack.ts";
import { canContinue, refuseLeased } from "../delivery/table.ts";
import { refuse } from "../errors.ts";
import { continueJointly, partsToContinue } from "../joint/continue.ts";
import { revisionLoop, updateLoop } from "../loops/built-in.ts";
import type { Loop } from "../loops/loop.ts";
import type { Caller } from "../operations/operation.ts";
import { rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { playersIn } from "../profiles/casting.ts";
import { membersOf, rebilled } from "../providers/cast.ts";
import type { Brief } from "../runs/brief.ts";
import type { Warning } from "../runs/problem.ts";
import type { Settings } from "../settings/settings.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { refuseHeldWork } from "../terminals/hold.ts";
import { clip, clipStart, firstLine } from "../text/clip.ts";
import { paragraphs } from "../text/markdown.ts";
import { withKeys } from "../trackers/keys.ts";
import { refuseInFlight, refuseNameless } from "./admit.ts";
import { dispatch } from "./dispatch.ts";
import { insertRun } from "./insert-run.ts";
import { mergeFor } from "./merge-start.ts";
import type { LaunchOptions } from "./operations.ts";
import { prepareLaunch } from "./prepare.ts";

export interface Continuation {
  projectId: string;
  deliveryId: string;
  /** A revision changes the work as asked. An update merges newer work into it. */
  kind: "revision" | "update";
  brief: Brief;
  options: LaunchOptions;
  /** Absent for the watcher. */
  caller?: Caller;
  /** Set when the watcher starts it: the commit that it saw, and the failures that this run answers. */
  repair?: { commit: string; keys: string[] };
  /** Asked again as the run is stored, since preparing it takes a while. */
  isWanted?: () => boolean;
  /** Set when a person hands back a run that had succeeded. Its hold is lifted in the transaction that stores the new one. */
  handBack?: { warnings: Warning[]; lift(tx: Transaction): void };
}

function refuseContinuing(delivery: Delivery, { kind, caller }: Continuation) {
  const { id, decision, head } = delivery;
  if (caller?.agent && delivery.pullRequest)
    return refuse(
      "person_required",
      `${id} has a pull request, to which the ${kind} would be pushed. Ask the user to start it; an addendum can say what should change.`,
    );
  if (canContinue(delivery) && (head || kind === "revision")) return refuseLeased(delivery);
  const instead = {
    implementation_failed: "Resume its run instead.",
    pr_closed: "Reopen it first.",
    building: "Wait for it.",
  };
  const remedy = new Map(Object.entries(instead)).get(decision) ?? "`railyard deliveries` lists those that can.";
  return refuse("invalid_revision_target", `${id} is ${decision}, so it can take no ${kind}. ${remedy}`, {
    current: decision,
  });
}

const hasReview = ({ steps, forks = [] }: Loop): boolean =>
  steps.some(({ kind }) => kind === "review") || forks.some(({ loop }) => hasReview(loop));

function earlierWork(reader: Reader, delivery: Delivery) {
  const runs = lineageRuns(reader, delivery).filter(({ purpose }) => purpose === "work");
  const originals = runs.filter(({ deliveryId }) => deliveryId === delivery.rootId);
  const wanted = delivery.head?.specIds ?? delivery.specIds;
  const reports = runs
    .filter(({ status }) => status === "succeeded")
    .flatMap(({ id }) => reader.attempts.of(id).map(({ result }) => result?.facts?.report));
  return {
    specs: originals.flatMap(({ id }) => reader.runs.frozen(id).specs).filter(({ id }) => wanted.includes(id)),
    profile: runs.slice(-1).map(({ id }) => reader.runs.frozen(id).profile)[0] ?? null,
    earlierReport: clipStart(paragraphs(...reports), 8000),
    reviewed: originals.some(({ id }) => hasReview(reader.runs.frozen(id).loop)),
    /** What its branches and commits are named for. */
    standIn: withoutSpec(originals[0]?.title ?? ""),
  };
}

const subjectOf = ({ note, failures = [], handedBack }: Brief) =>
  note
    ? clip(firstLine(note), 60)
    : failures.length > 0
      ? `Fix the failing ${clip(failures[0]?.name ?? "", 40)} check`
      : handedBack
        ? "Changes made by hand"
        : "Address review comments";

/** Supersedes a delivery with a new generation that starts from its commit, and inherits its pull request. */
export const continueDelivery = Effect.fnUntraced(function* (ports: Ports, request: Continuation) {
  const { store, clock, ids } = ports;
  const { kind, brief, options, repair } = request;
  const found = yield* rule(() => findDelivery(store.read, request));
  yield* rule(() => refuseContinuing(found, request));
  const context = yield* deliveryContext(ports, found.id, options.env);
  // Others may have pushed, or merged it.
  if (!repair) yield* observe(context, { unlessChanged: true });
  const old = context.current();
  yield* rule(() => refuseContinuing(old, request));

  const { specs, earlierReport, reviewed, standIn, profile } = earlierWork(store.read, old);
  const named = specs.length > 0 ? withKeys(store.read, old.projectId, specs) : [standIn];
  yield* rule(() => refuseOrphaned(store.read, old));
  const { local, waitsFor } = targetOf(store.read, old);
  // Work that was merged locally is in no remote's branch yet.
  const bottom = stackBelow(store.read, old).at(-1);
  const explicit = waitsFor !== null || bottom?.pullRequest === null;
  const inherited = {
    flags: old.flags,
    profile,
    base: { branch: local, explicit },
    loop: (settings: Settings) =>
      kind === "update"
        ? updateLoop(settings)
        : revisionLoop(settings, reviewed, !brief.handedBack || brief.note !== undefined),
  };
  const parts = yield* partsToContinue(context, request);
  const prepared = yield* prepareLaunch(
    ports,
    context.project,
    context.repository,
    { ...options, env: options.env ?? context.env, sandbox: options.sandbox ?? context.frozen.sandbox.mode },
    inherited,
    parts,
  );
  if (repair && rebilled(membersOf(context.frozen.cast), [...membersOf(prepared.cast), ...playersIn(prepared.profile)]))
    return yield* Effect.fail(
      refuse(
        "provider_unavailable",
        "The key that it was launched with did not outlast a restart. Run `railyard revise` yourself.",
      ),
    );
  const joint = yield* continueJointly(parts, prepared.members, kind === "update" ? mergeFor : undefined);
  const update = joint?.update ?? (kind === "update" ? yield* mergeFor(context, prepared.base.commit) : undefined);

  return yield* dispatch(
    ports,
    (tx) => {
      const now = clock.now();
      if (request.isWanted?.() === false) return refuse("stale_decision", `The ${kind} was called off.`);
      const current = context.current();
      if (current.decision !== old.decision || current.head?.commit !== (repair?.commit ?? old.head?.commit))
        return refuse(
          "pr_delivery_generation_conflict",
          `${old.id} has changed meanwhile, and is ${current.decision}. Look at it again.`,
        );
      request.handBack?.lift(tx);
      const refusal =
        refuseLeased(current) ?? refuseHeldWork(tx, current) ?? refuseInFlight(tx.runs.unfinished(), specs);
      if (refusal) return refusal;
      const branch = branchName(prepared.settings.branchTemplate, named, context.project.name, prepared.branches);
      if (branch === undefined) return refuseNameless(named);

      const watch = {
        ...current.watch,
        triedComments: [
          ...current.watch.triedComments,
          ...(brief.followUp?.comments.flatMap(({ id }) => id ?? []) ?? []),
        ],
        ...(repair && { repairs: current.watch.repairs + 1, repaired: [...current.watch.repaired, ...repair.keys] }),
      };
      saveDelivery(tx, { ...current, decision: "superseded" }, now);
      const delivery = saveDelivery(
        tx,
        {
          ...nextGeneration(current, ids.next("dlv"), now),
          specIds: specs.map(({ id }) => id),
          flags: prepared.flags,
          watch,
        },
        now,
      );

      const id = ids.next("run");
      const title = update ? `${update.merge.replaces ? "Replay on" : "Merge"} ${update.name}` : subjectOf(brief);
      const subjects = update ? named : named.slice(0, 1).map((spec) => ({ ...spec, title }));
      const messageFor = ({ conventional, settings }: Pick<typeof prepared, "conventional" | "settings">) =>
        update && !update.merge.replaces
          ? `Merge branch '${update.name}' into ${current.remote.branch}\n\nRailyard-Run: ${id}\n`
          : commitMessage(subjects, { template: settings.commitTemplate, conventional }, id);
      const run = {
        id,
        delivery,
        specs,
        title,
        branch,
        baseCommit: update?.start ?? current.head?.commit ?? current.baseCommit,
        newBase: update?.newBase,
        warnings: request.handBack?.warnings,
        prepared,
        task: {
          brief: { ...brief, earlierReport },
          merge: update?.merge ?? null,
          reviewFrom: current.baseCommit,
          excused: excusedFor(tx, current),
          commitMessage: messageFor(prepared),
          conventional: prepared.conventional,
        },
      };
      return [insertRun(tx, ports, joint?.widen(tx, run, () => ids.next("dlv"), messageFor) ?? run)];
    },
    () => prepared.env,
  );
});
