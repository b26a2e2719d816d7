import * as Effect from "effect/Effect";
import { type DeliveryContext, deliveryContext } from "../delivery/context.ts";
import type { Delivery, Move } from "../delivery/delivery.ts";
import type { Desk } from "../delivery/desk.ts";
import { readComments } from "../delivery/feedback.ts";
import { observe } from "../delivery/observe.ts";
import { settingsFor } from "../delivery/settings.ts";
import { refuse } from "../errors.ts";
import { openSiblings } from "../joint/siblings.ts";
import { continueDelivery } from "../launch/continue.ts";
import { owner } from "../operations/operation.ts";
import { promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Variables } from "../settings/environment.ts";
import { type Autopilot, entryOf } from "./autopilot.ts";
import type { Task } from "./plan.ts";
import { markOf } from "./survey.ts";

/** A forge takes a moment to start the checks of a push. */
const CHECKS_APPEAR_SECONDS = 30;
const MAX_CHECKS_SECONDS = 2 * 3600;

const isOn = ({ store }: Ports, { id }: Autopilot) => store.read.autopilots.get(id)?.state === "on";

export const update = (ports: Ports, autopilot: Autopilot, deliveryId: string, env: Variables) =>
  continueDelivery(ports, {
    projectId: autopilot.projectId,
    deliveryId,
    kind: "update",
    brief: {},
    options: { env },
    isWanted: () => isOn(ports, autopilot),
  });

const isBehind = ({ history, current }: DeliveryContext, remote: string) =>
  promised(async (signal) => {
    const { baseBranch, head } = current();
    const base = await history.fetch(remote, baseBranch, signal);
    return base !== null && head !== null && !(await history.contains(head.commit, base));
  });

/** How long the pull request's own checks are still to be given. */
function waitForChecks({ ports, current }: DeliveryContext, since = ports.clock.now()) {
  const delivery = current();
  const { watchIntervalSeconds: seconds } = settingsFor(ports.store.read, delivery);
  const age = (Date.parse(ports.clock.now()) - Date.parse(since)) / 1000;
  const checks = delivery.pullRequest?.checks;
  if (checks === "pending" && age > MAX_CHECKS_SECONDS)
    return Effect.fail(refuse("merge_failed", "The pull request's checks have not ended in two hours."));
  const left = checks === "pending" ? seconds : checks === "none" ? Math.min(seconds, CHECKS_APPEAR_SECONDS) - age : 0;
  return Effect.succeed(left > 0 ? { message: "It waits for the pull request's checks.", seconds: left } : undefined);
}

/**
 * Takes a verified delivery one move nearer to its base, or says how long to wait. Of work in several repositories, none
 * is merged until all are up to date and their pull requests' checks have passed.
 */
export const land = Effect.fnUntraced(function* (
  ports: Ports,
  desk: Desk,
  autopilot: Autopilot,
  { specId, deliveryId, mark }: Extract<Task, { deliveryId: string }>,
  env: Variables,
) {
  const own = yield* deliveryContext(ports, deliveryId, env);
  const siblings = openSiblings(ports.store.read, own.current()).filter(({ head }) => head);
  const parts = [own, ...(yield* Effect.forEach(siblings, ({ id }) => deliveryContext(ports, id, env)))];
  for (const part of parts) yield* observe(part, { unlessChanged: true });
  if (markOf(ports.store.read, own.current()) !== mark) return undefined;

  const seen = parts.map((context) => {
    const delivery = context.current();
    const { repositoryId, pullRequest, remote } = delivery;
    return { context, delivery, remote: autopilot.bases[repositoryId]?.remote ?? (pullRequest && remote.name) };
  });

  const move = Effect.fnUntraced(function* ({ projectId, id, decision, head }: Delivery, name: Move) {
    if (!isOn(ports, autopilot)) return undefined;
    const request = { projectId, deliveryId: id, expected: decision, expectedCommit: head?.commit, env };
    const after = yield* desk.move(name, request, owner);
    return after.failure ? yield* Effect.fail(refuse("gh_failed", after.failure.message)) : undefined;
  });
  const delivery = own.current();
  if (!delivery.head) return yield* move(delivery, "acknowledge-no-changes");

  for (const { context, delivery: part, remote } of seen)
    if (part.failure?.code.startsWith("merge_") || (remote && (yield* isBehind(context, remote))))
      return yield* Effect.as(update(ports, autopilot, part.id, env), undefined);
  const onForges = seen.filter(({ remote }) => remote);
  const unready = onForges.find((part) => part.delivery.decision !== "pr_ready")?.delivery;
  if (unready) return yield* move(unready, unready.decision === "pr_draft" ? "publish" : "create-pr");
  const { setback } = entryOf(autopilot, specId);
  for (const { context } of onForges) {
    const pause = yield* waitForChecks(context, setback?.mark === mark ? setback.since : undefined);
    if (pause) return pause;
  }
  // The watcher may not have looked since a reviewer wrote.
  for (const { context } of onForges) yield* readComments(context);
  if (parts.some(({ current }) => current().watch.openComments.length > 0)) return undefined;
  return yield* move(delivery, seen[0]?.remote ? "merge-pr" : "merge-local");
});
