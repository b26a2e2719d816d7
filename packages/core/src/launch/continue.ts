import * as Effect from "effect/Effect";
import { type DeliveryContext, deliveryContext } from "../delivery/context.ts";
import { excusedFor } from "../delivery/findings.ts";
import type { Delivery } from "../delivery/delivery.ts";
import { branchName, commitMessage, withoutSpec } from "../delivery/names.ts";
import { observe } from "../delivery/observe.ts";
import { findDelivery, lineageRuns, refuseOrphaned, saveDelivery, targetOf } from "../delivery/record.ts";
import { canContinue, refuseLeased } from "../delivery/table.ts";
import { refuse } from "../errors.ts";
import { revisionLoop, updateLoop } from "../loops/built-in.ts";
import type { Loop } from "../loops/loop.ts";
import type { Caller } from "../operations/operation.ts";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { playersIn } from "../profiles/casting.ts";
import { membersOf, rebilled } from "../providers/cast.ts";
import type { Brief } from "../runs/brief.ts";
import type { Settings } from "../settings/settings.ts";
import type { Reader } from "../storage/store.ts";
import { clip, clipStart, firstLine } from "../text/clip.ts";
import { paragraphs } from "../text/markdown.ts";
import { insertRun, refuseInFlight, refuseNameless } from "./admit.ts";
import { dispatch } from "./dispatch.ts";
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

/** The merge that an update starts from: with what others pushed, if that is in the way, else with the base. */
const mergeFor = Effect.fnUntraced(function* (context: DeliveryContext, fetchedBase: string) {
  const { history, ports } = context;
  const delivery = context.current();
  const { commit: ours } = yield* context.head;
  const { branch } = targetOf(ports.store.read, delivery);
  const diverged = delivery.failure?.code === "branch_diverged" ? delivery.remote.commit : null;
  // Only a failed local merge calls for the local base, which may hold commits that the user has not pushed.
  const local = delivery.failure?.code.startsWith("merge_") ? yield* promised(() => history.tip(branch)) : null;
  const theirs = diverged ?? local ?? fetchedBase;
  const name = diverged ? delivery.remote.branch : branch;
  if (yield* promised(() => history.contains(ours, theirs)))
    return yield* Effect.fail(
      refuse("already_up_to_date", `${delivery.id} already holds all of ${name}. There is nothing to update.`),
    );

  const { tree, conflicts } = yield* promised(() => history.merge(ours, theirs));
  const parents = [ours, theirs];
  const start = yield* promised(() =>
    history.commit({ tree, parents, message: "A merge that is not yet resolved or verified\n" }),
  );
  return { start, name, merge: { parents, conflicts }, newBase: diverged ? undefined : theirs };
});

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

const subjectOf = ({ note, failures = [] }: Brief) =>
  note
    ? clip(firstLine(note), 60)
    : failures.length > 0
      ? `Fix the failing ${clip(failures[0]?.name ?? "", 40)} check`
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
  const named = specs.length > 0 ? specs : [standIn];
  yield* rule(() => refuseOrphaned(store.read, old));
  const { local, waitsFor } = targetOf(store.read, old);
  const inherited = {
    flags: old.flags,
    profile,
    base: { branch: local, explicit: waitsFor !== null },
    loop: (settings: Settings) => (kind === "update" ? updateLoop(settings) : revisionLoop(settings, reviewed)),
  };
  const prepared = yield* prepareLaunch(
    ports,
    context.project,
    context.repository,
    { ...options, env: options.env ?? context.env, sandbox: options.sandbox ?? context.frozen.sandbox.mode },
    inherited,
  );
  if (repair && rebilled(membersOf(context.frozen.cast), [...membersOf(prepared.cast), ...playersIn(prepared.profile)]))
    return yield* Effect.fail(
      refuse(
        "provider_unavailable",
        "The key that it was launched with did not outlast a restart. Run `railyard revise` yourself.",
      ),
    );
  const update = kind === "update" ? yield* mergeFor(context, prepared.base.commit) : undefined;

  return yield* dispatch(
    ports,
    (tx) => {
      const now = clock.now();
      const current = context.current();
      if (current.decision !== old.decision || current.head?.commit !== (repair?.commit ?? old.head?.commit))
        return refuse(
          "pr_delivery_generation_conflict",
          `${old.id} has changed meanwhile, and is ${current.decision}. Look at it again.`,
        );
      const refusal = refuseLeased(current) ?? refuseInFlight(tx.runs.unfinished(), specs);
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
          ...current,
          id: ids.next("dlv"),
          generation: current.generation + 1,
          supersedesId: current.id,
          restoredFromId: null,
          decision: "building",
          priorDecision: current.decision,
          continuation: current.pullRequest !== null,
          specIds: specs.map(({ id }) => id),
          flags: prepared.flags,
          untidy: false,
          warnings: [],
          watch,
          createdAt: now,
        },
        now,
      );

      const id = ids.next("run");
      const { conventional, settings } = prepared;
      const title = update ? `Merge ${update.name}` : subjectOf(brief);
      const message = update
        ? `Merge branch '${update.name}' into ${current.remote.branch}\n\nRailyard-Run: ${id}\n`
        : commitMessage(
            named.slice(0, 1).map((spec) => ({ ...spec, title })),
            { template: settings.commitTemplate, conventional },
            id,
          );
      return [
        insertRun(tx, ports, {
          id,
          delivery,
          specs,
          title,
          branch,
          baseCommit: update?.start ?? current.head?.commit ?? current.baseCommit,
          newBase: update?.newBase,
          prepared,
          task: {
            brief: { ...brief, earlierReport },
            merge: update?.merge ?? null,
            reviewFrom: current.baseCommit,
            excused: excusedFor(tx, current),
            commitMessage: message,
            conventional,
          },
        }),
      ];
    },
    () => prepared.env,
  );
});
